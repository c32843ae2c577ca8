package history

import (
	"errors"
	"regexp"
	"slices"
	"strings"
)

// Subject is a resource type, or the data source of that name.
type Subject struct {
	Type string
	Data bool
}

var (
	typeName      = regexp.MustCompile(`^[a-z0-9]{1,40}_[a-z0-9][a-z0-9_]{0,150}$`)
	attributePath = regexp.MustCompile(`^[a-z0-9_][a-z0-9_.]{0,300}$`)
)

// Name is the type without its provider's prefix.
func (s Subject) Name() string { return s.Type[strings.IndexByte(s.Type, '_')+1:] }

// Name is a checked name of a resource or data source, or of one's attribute.
type Name struct {
	subject   Subject
	attribute string
}

// Parts returns the type, whether it is a data source, and the attribute, which may be empty.
func (n Name) Parts() (typ string, data bool, attribute string) {
	return n.subject.Type, n.subject.Data, n.attribute
}

// ParseName reads "[data.]TYPE[.ATTRIBUTE]". An attribute is a dotted path, or
// the last name in one.
func ParseName(text string) (Name, error) {
	var name Name
	text, name.subject.Data = strings.CutPrefix(strings.ToLower(strings.Trim(text, "` \t\r\n\ufeff")), "data.")
	// Indexes, as in rule[0].port or rule.0.port, are not part of an attribute's name.
	words := strings.FieldsFunc(text, func(r rune) bool { return r == '.' || r == '[' || r == ']' })
	words = slices.DeleteFunc(words, func(word string) bool { return strings.Trim(word, "0123456789*") == "" })
	if len(words) > 0 {
		name.subject.Type, name.attribute = words[0], strings.Join(words[1:], ".")
	}
	if !typeName.MatchString(name.subject.Type) || name.attribute != "" && !attributePath.MatchString(name.attribute) {
		return Name{}, errors.New("expected a resource type and perhaps an attribute, such as acme_dns_record.ttl")
	}
	return name, nil
}
