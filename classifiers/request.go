package classifiers

import (
	"slices"
	"strings"

	"github.com/tftriage/tftriage/triage/evidence"
)

// request asks for the first needed fact that the issue lacks.
func request(needs []string, facts evidence.Facts) string {
	tool := toolCommand(facts)
	asText := "."
	if facts.LinksOutput {
		asText = "; screenshots and links cannot be searched."
	}
	for _, need := range needs {
		switch {
		case need == needsVersions && len(facts.Versions.Provider)+len(facts.Versions.Module) == 0:
			return "Please add the output of `" + tool + " version`, which lists the provider versions too."
		case need == needsError && !showsFailure(facts) && !showsRun(facts.Output):
			return "Please paste the output of the run, with any error, as text" + asText
		case need == needsPlan && len(facts.Changes) == 0:
			return "Please paste this resource's part of `" + tool + " plan` as text" + asText
		case need == needsStackTrace && !slices.ContainsFunc(facts.Panics, hasFrame):
			if tool == "tofu" {
				asText += " OpenTofu may print it only with `TF_LOG=error`."
			}
			return "Please paste the stack trace, from the `panic:` line on, as text" + asText
		case need == needsConfiguration && len(facts.Config) == 0:
			return "Please add the smallest configuration that shows this, without secrets."
		}
	}
	return ""
}

func hasFrame(crash evidence.Panic) bool { return crash.Frame != evidence.Frame{} }

// versionLines start the lines that the version command prints.
var versionLines = []string{"Terraform v", "OpenTofu v", "on ", "+ provider", "Your version of", "is ", "$", "#"}

// showsRun reports whether output holds more than a list of versions.
func showsRun(output string) bool {
	for line := range strings.Lines(output) {
		line = strings.TrimSpace(line)
		isVersion := slices.ContainsFunc(versionLines, func(start string) bool { return strings.HasPrefix(line, start) })
		if !isVersion && strings.Count(line, " ") > 2 {
			return true
		}
	}
	return false
}
