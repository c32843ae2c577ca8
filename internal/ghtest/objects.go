package ghtest

import (
	"cmp"
	"hash/crc32"
	"net/url"
	"strings"
	"time"
)

// object is a JSON object. GitHub's schemas demand dozens of fields that nothing
// reads, which a map fills by a loop.
type object map[string]any

// epoch dates whatever has no date of its own.
var epoch = time.Date(2020, time.January, 1, 0, 0, 0, 0, time.UTC)

// withLinks adds a NAME_url field for each of the names.
func (o object) withLinks(base, names string) object {
	for name := range strings.FieldsSeq(names) {
		o[name+"_url"] = base + "/" + name
	}
	return o
}

// with gives each of the named fields the same value.
func (o object) with(value any, names string) object {
	for name := range strings.FieldsSeq(names) {
		o[name] = value
	}
	return o
}

// orNull gives JSON's null for a zero value.
func orNull[T comparable](value T) any {
	var zero T
	if value == zero {
		return nil
	}
	return value
}

func userID(login string) int64 { return int64(crc32.ChecksumIEEE([]byte(login))) }

// userObject takes a login that ends in "[bot]" for a bot's.
func (s *Server) userObject(login string) object {
	kind := "User"
	if strings.HasSuffix(login, "[bot]") {
		kind = "Bot"
	}
	link := s.URL + "/users/" + url.PathEscape(login)
	return object{
		"login": login, "id": userID(login), "node_id": "U", "type": kind, "site_admin": false, "gravatar_id": "", "url": link,
	}.withLinks(link, "avatar events followers following gists html organizations received_events repos starred subscriptions")
}

func association(value string) string { return cmp.Or(value, "NONE") }
