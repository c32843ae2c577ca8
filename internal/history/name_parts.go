package history

// Parts returns the type, whether it is a data source, and the attribute, which may be empty.
func (n Name) Parts() (typ string, data bool, attribute string) {
	return n.subject.typ, n.subject.data, n.attribute
}
