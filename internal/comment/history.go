package comment

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/go-version"

	"github.com/tftriage/tftriage/internal/attr"
	"github.com/tftriage/tftriage/triage"
)

// withoutIrrelevantHistory keeps the background that could still be the fix or the cause: a change
// near the reporter's release, or after it, that is about what they report.
func withoutIrrelevantHistory(report triage.Report) []triage.Pull {
	return slices.DeleteFunc(slices.Clone(report.Pulls), func(pull triage.Pull) bool {
		return pull.Relation == triage.Background && pull.Basis != triage.ByMaintainer &&
			(strings.HasSuffix(pull.Reason, "reverted)") || !isTimely(pull, report) || !isOnTopic(pull, report))
	})
}

// isTimely reports a change that came after the last good release, or else in the reporter's minor release or later.
func isTimely(pull triage.Pull, report triage.Report) bool {
	released, err := version.NewVersion(pull.Release)
	if err != nil {
		return !strings.HasPrefix(pull.Reason, "added ") // the reporter uses what it adds, so they are not on a release
	}
	if good, err := version.NewVersion(report.Versions.LastGood); err == nil && report.Versions.LastGoodIsModule == (report.Facts.OfModule && pull.Repo == "") {
		return released.GreaterThan(good)
	}
	inUse := cmp.Or(report.Versions.Provider...)
	if report.Facts.OfModule && pull.Repo == "" {
		inUse = cmp.Or(report.Versions.Module...)
	} else if inUse == "" && report.Releases != nil {
		inUse = report.Releases.To
	}
	reporters, err := version.NewVersion(inUse)
	return err == nil && slices.Compare(released.Segments()[:2], reporters.Segments()[:2]) >= 0
}

// isOnTopic reports a change whose title names the first attribute at issue, or that changed
// that attribute's schema. For a crash, the title must speak of one.
func isOnTopic(pull triage.Pull, report triage.Report) bool {
	subject := strings.ReplaceAll(withoutTypes(strings.ToLower(pull.Subject), cmp.Or(report.Resources...)), "_", " ")
	if len(report.Facts.Panics) > 0 {
		return strings.Contains(subject, "crash") || strings.Contains(subject, "panic") || strings.Contains(subject, " nil")
	}
	path := cmp.Or(slices.Concat(report.Lookup.Attributes, report.Attributes)...)
	leaf := attr.Leaf(path)
	changesSchema := !vagueReason.MatchString(pull.Reason) && (strings.Contains(pull.Reason, "`"+path+"`") || strings.Contains(pull.Reason, "."+path+"`"))
	return path != "" && (changesSchema || !attr.IsCommon(leaf) && strings.Contains(subject, strings.ReplaceAll(leaf, "_", " ")))
}

// withoutTypes drops the names that start as a type's does: acme_storage_account is not the argument storage_account.
func withoutTypes(text, typeName string) string {
	prefix, _, _ := strings.Cut(typeName, "_")
	return snakeName.ReplaceAllStringFunc(text, func(name string) string {
		if strings.HasPrefix(name, prefix+"_") {
			return ""
		}
		return name
	})
}

var snakeName = regexp.MustCompile(`[a-z0-9]+(?:_[a-z0-9]+)+`)
