package provider

// Type returns a resource or a data source, or nil if none of that name was found.
func (r *Release) Type(_ string, _ bool) *Type { return nil }

// TypeNames lists the resources or the data sources that are cheap to find, sorted.
func (r *Release) TypeNames(_ bool) []string { return nil }

// Config returns the schema of the provider's own block, or nil if it was not found.
func (r *Release) Config() *Type { return nil }
