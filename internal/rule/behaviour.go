package rule

// Rules on what the schema and the docs say of a type's behaviour.
var (
	ReplacementByDesign = define("replacement-by-design", "The reporter changed an argument, and both schema and docs say that this forces a new resource.")
	ForcesReplacement   = define("forces-replacement", "The schema, or the type's plan-time code, makes the argument force a replacement.")
	ImportFormat        = define("import-format", "An import failed on its ID, and the docs give the format.")
	NoImporter          = define("no-importer", "The type cannot be imported at the reporter's release.")
	SchemaExplainsDiff  = define("schema-explains-diff", "A property of the argument's schema accounts for the pasted difference.")
	ReadDropsObject     = define("read-drops-object", "An object was absent after apply, and the type's read has lines that drop it from state.")
	SetsUnknownKey      = define("sets-unknown-key", "The provider failed to set an attribute, and the schema lacks it.")
	NoTimeouts          = define("no-timeouts", "A resource ran out of time, and takes no timeouts block at the reporter's release.")
	DocsNote            = define("docs-note", "A note in the docs covers this argument and this kind of failure.")
	ProviderSetting     = define("provider-setting", "The error, or a note on it in the docs, names a setting of the provider block.")
)
