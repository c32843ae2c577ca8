package evidence

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Need is something that a maintainer may need from a reporter.
type Need string

// The needs, as a class's definition names them.
const (
	NeedVersions      Need = "versions"
	NeedError         Need = "error"
	NeedPlan          Need = "plan"
	NeedStackTrace    Need = "stack-trace"
	NeedConfiguration Need = "configuration"
)

// These match what people give in forms that the readers cannot use, in lower case.
var (
	versionNumber  = regexp.MustCompile(`\d+(?:\.(?:\d+|x))+`)
	versionInWords = regexp.MustCompile(`(?m)^\W*(?:latest|head|master|main)\W*$|\b(?:at|on|from|of) (?:head|master)\b|\b(?:latest|newest|current|unreleased)\b.{0,30}\b(?:version|provider|release|module|build)|` +
		`\b(?:version|provider|module)\b.{0,30}\b(?:latest|newest|main|master|head|any|all|v\d)`)
	errorLeadIn = regexp.MustCompile(`(?:error|fail(?:s|ed|ure)?(?: with)?|says|message):\s*\S|cty\.|\b[45][0-2]\d\b|` +
		`\b(?:error|message) (?:\w+ )?(?:that|is|was|about|say\w*|stat\w+|indicat\w+)\b|\b(?:complain|say)(?:s|ing) |fails (?:because|as|since|due)\b`)
	quotation  = regexp.MustCompile("\"[^\"\\n]*\"|“[^”\\n]*”|`[^`\\n]*`")
	planLine   = regexp.MustCompile(`(?m)\S (?:->|=>) \S|^\s*(?:[~+]|-/\+) \S+ +[={]|known after apply|forces replacement`)
	assignment = regexp.MustCompile(`\w\s*=\s*["\[{\w]|\b(?:resource|data|module) "`)
	stackFrame = regexp.MustCompile(`goroutine \d|\.go:\d`)
	killed     = regexp.MustCompile(`signal: killed|\boom|out of memory|memory (?:leak|spike|use|usage|consumption|limit)`)
	failure    = regexp.MustCompile(`\b(?:bug|error|fail|crash|panic|broke|breaks|regression)|(?:not|n't) work`)
	linkedLog  = regexp.MustCompile(`(?i)\]\(https?://[^\s)]+(?:\.log\)|/files/\d)|^\s*https?://\S+\.log\s*$`)
)

// These tell what kind of ticket an issue is, in lower case.
var (
	failingTest  = regexp.MustCompile(`\b(?:failing|flaky) (?:acceptance )?tests?\b|\btestacc`)
	task         = regexp.MustCompile(`^(?:update|make|refactor|rename|improve|standardi[sz]e|consider|investigate|proposal|rfc)\b`)
	mutex        = regexp.MustCompile(`\bmutex`)
	limitInWords = regexp.MustCompile(`(?:has to|must|can only) be between \d`)
	sawError     = regexp.MustCompile(`\berrors out|\b(?:gives|throws|raises|got|getting) an error|fails with an error`)
)

// Supplies reports whether an issue gives something, in any form: pasted, in prose or
// behind a link. In doubt it says yes, since asking for what is there annoys.
func (f Facts) Supplies(need Need) bool {
	if f.LinksOutput {
		return true
	}
	text := sync.OnceValue(func() string { return f.words() + "\n" + lower(head(f.Output, maxProse)) })
	switch need {
	case NeedVersions:
		return f.namesVersion() || versionInWords.MatchString(text())
	case NeedError:
		return len(f.Diagnostics)+len(f.Changes)+len(f.Panics) > 0 || showsRun(f.Output) || quotesMessage(text()) || planLine.MatchString(text())
	case NeedPlan:
		return len(f.Changes) > 0 || planLine.MatchString(text())
	case NeedStackTrace:
		// A process that was killed prints no trace.
		return slices.ContainsFunc(f.Panics, func(p Panic) bool { return p.Frame != Frame{} }) || stackFrame.MatchString(text()) || killed.MatchString(text())
	case NeedConfiguration:
		return len(f.Config) > 0 || assignment.MatchString(text()) || containsAny(f.words(), "://", "example from", "example in the")
	}
	return true
}

// ReportsFailure reports whether an issue says that something went wrong. Kind is Bug
// also for text that tells no kind.
func (f Facts) ReportsFailure() bool {
	return len(f.Diagnostics)+len(f.Panics) > 0 || failure.MatchString(f.words())
}

// Helps reports whether something that an issue lacks could bear on it. Nothing does on a
// ticket for work, or about the provider's own tests.
func (f Facts) Helps(need Need) bool {
	title, words := lower(f.Title), f.words()
	switch {
	case failingTest.MatchString(title), task.MatchString(title) && !f.ReportsFailure():
		return false
	case need == NeedStackTrace:
		return true
	case f.CitesCode(), containsAny(words, "forcenew", "diffsuppress", "validatefunc", "customizediff"), strings.Contains(title, "should"):
		return false // the reporter has read the code, or says how it ought to work
	case need != NeedVersions:
		return true
	}
	return !task.MatchString(title) && !namesDesignFlaw(words) && !namesFixedLimit(words+"\n"+lower(head(f.Output, maxProse)))
}

// namesDesignFlaw recognises a bug that the reporter has traced to how the provider is built.
func namesDesignFlaw(text string) bool {
	return containsAny(text, "race condition", "by design") || containsAny(text, "mutex") && mutex.MatchString(text)
}

func namesFixedLimit(text string) bool {
	return containsAny(text, "to be in the range (", "to be at least (", "to be at most (") || containsAny(text, " be between ") && limitInWords.MatchString(text)
}

// SawError reports whether an issue tells of an error message, whether or not it shows it.
func (f Facts) SawError() bool {
	return strings.Contains(lower(f.Title), "error") || sawError.MatchString(f.words())
}

func (f Facts) words() string { return lower(f.Title + "\n" + head(f.Prose, maxProse)) }

func (f Facts) namesVersion() bool {
	v := f.Versions
	if len(v.Provider)+len(v.Module) > 0 || v.Constraint != "" || v.LastGood != "" || slices.ContainsFunc(v.Core, bundlesProviders) {
		return true
	}
	pinned := slices.ContainsFunc(f.Config, func(b Block) bool {
		return b.Type == "" && slices.ContainsFunc(b.Arguments, func(a Argument) bool { return a.Path == "version" })
	})
	return pinned || slices.ContainsFunc(versionNumber.FindAllString(f.words(), -1), func(number string) bool {
		number = strings.TrimSuffix(number, ".x")
		isCore := slices.ContainsFunc(v.Core, func(core string) bool { return strings.HasPrefix(core, number) })
		return !isCore && strings.Count(number, ".") < 3
	})
}

// quotesMessage reports whether a text introduces an error, or quotes more words than a name or a command has.
func quotesMessage(text string) bool {
	return errorLeadIn.MatchString(text) || slices.ContainsFunc(quotation.FindAllString(text, -1), func(quoted string) bool {
		return strings.Count(quoted, " ") >= 2 && !containsAny(quoted, "`terraform ", "`tofu ")
	})
}

// bundlesProviders is true before Terraform 0.10, when providers had no versions of their own.
func bundlesProviders(core string) bool {
	minor, old := strings.CutPrefix(core, "0.")
	return old && len(leading(minor, isDigit)) == 1
}

// versionOutput starts the lines that the version command prints.
var versionOutput = []string{"Terraform v", "OpenTofu v", "on ", "+ provider", "Your version of", "is ", "$", "#"}

// showsRun reports whether output holds more than a list of versions.
func showsRun(output string) bool {
	for line := range strings.Lines(output) {
		if line = strings.TrimSpace(line); !hasAnyPrefix(line, versionOutput...) && strings.Count(line, " ") > 2 {
			return true
		}
	}
	return false
}
