package labels

import "github.com/tftriage/tftriage/triage/evidence"

var kindsByMeaning = map[string]evidence.Kind{
	"bug": evidence.Bug, "enhancement": evidence.Feature, "question": evidence.Question, "documentation": evidence.Docs,
}

// Kind returns the kind of issue that labels name, or "" if they name none or several.
func Kind(labels []string) evidence.Kind {
	var named evidence.Kind
	for _, label := range labels {
		if kind, ok := kindsByMeaning[meaning(label)]; ok && named != "" && kind != named {
			return ""
		} else if ok {
			named = kind
		}
	}
	return named
}
