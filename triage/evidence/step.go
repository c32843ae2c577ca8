package evidence

import (
	"slices"
	"strings"
)

// stepWord is a word, or the start of one, that tells a step of a run.
type stepWord struct{ word, step string }

var (
	messageWords = []stepWord{
		{"creat", "create"}, {"updat", "update"}, {"modify", "update"}, {"delet", "delete"}, {"destroy", "delete"},
		{"read", "read"}, {"retriev", "read"}, {"refresh", "read"}, {"import", "import"},
	}
	// A function that both creates and updates tells nothing.
	functionWords = []stepWord{
		{"upgrade", "upgrade"}, {"migrat", "upgrade"}, {"createupdate", ""}, {"createorupdate", ""},
		{"create", "create"}, {"update", "update"}, {"delete", "delete"}, {"read", "read"},
		{"import", "import"}, {"diff", "plan"}, {"modifyplan", "plan"}, {"configure", "configure"},
	}
	// callWords are the plugin protocol's calls, as a crash report names them.
	callWords = []stepWord{
		{".upgraderesourcestate", "upgrade"}, {".importresourcestate", "import"}, {".readresource", "read"},
		{".readdatasource", "read"}, {".planresourcechange", "plan"}, {".validateresource", "plan"}, {".configureprovider", "configure"},
	}
)

// failedStep asks the surest source first. A create ends with a read, so progress lines
// outrank the error's own words. text is the whole issue in lower case.
func (f Facts) failedStep(d Diagnostic, text string) string {
	switch {
	case d.InProviderBlock:
		return "configure"
	case len(f.Panics) > 0 || strings.HasPrefix(d.Summary, "Plugin did not respond"):
		if step := f.crashedStep(text); step != "" {
			return step
		}
	}
	if step := f.Operation(d.Resource); step != "" {
		return step
	}
	if isConsistencyError(d.Summary) && !strings.HasPrefix(d.Summary, invalidPlanSummary) {
		return stepInTitle(lower(f.Title))
	}
	if step := stepInMessage(lower(head(d.Summary+" "+d.Detail, 120))); step != "" {
		return step
	}
	ran := func(command string) bool {
		return containsAny(text, "terraform "+command, "tofu "+command, "terragrunt "+command)
	}
	if containsAny(text, "planning failed") || ran("plan") && !containsAny(text, "apply", "applied", "destroy") {
		return "plan"
	}
	return ""
}

func (f Facts) crashedStep(text string) string {
	if !containsAny(text, "applyresourcechange") {
		if i := slices.IndexFunc(callWords, func(w stepWord) bool { return containsAny(text, w.word) }); i >= 0 {
			return callWords[i].step
		}
	}
	if len(f.Panics) == 0 {
		return ""
	}
	frames := []Frame{f.Panics[0].Frame}
	if callers := f.Panics[0].Callers; callers != nil {
		frames = append(frames, callers.Frames...)
	}
	for _, frame := range slices.Backward(frames) {
		name := lower(frame.Function)
		if i := slices.IndexFunc(functionWords, func(w stepWord) bool { return strings.Contains(name, w.word) }); i >= 0 {
			return functionWords[i].step
		}
	}
	return ""
}

// stepInTitle takes a title's word only if it names one of the two steps that apply a plan.
func stepInTitle(title string) string {
	creates := strings.Contains(strings.ReplaceAll(title, "recreat", ""), "creat")
	updates := containsAny(title, "updat", "changing", "modifying", "renaming", "editing") && !containsAny(title, "updating to", "update to", "updating provider")
	switch {
	case creates && !updates:
		return "create"
	case updates && !creates:
		return "update"
	}
	return ""
}

// stepInMessage takes the first verb, but for a read that follows a create.
func stepInMessage(message string) string {
	if containsAny(message, "after creat", "newly created") {
		return "create"
	}
	for _, word := range tokens(message, isWord) {
		for _, w := range messageWords {
			if ending, found := strings.CutPrefix(word, w.word); found && slices.Contains([]string{"", "e", "ing", "ion"}, ending) {
				return w.step
			}
		}
	}
	return ""
}
