package main

import (
	"cmp"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/tftriage/tftriage/internal/analysis"
	"github.com/tftriage/tftriage/internal/issuefile"
	"github.com/tftriage/tftriage/internal/operator"
	"github.com/tftriage/tftriage/triage"
)

// analyzerFlags are shared by the commands that triage issues.
type analyzerFlags struct {
	repo              repoName
	settings          settingsFlag
	gitDir, moduleDir string
}

func addAnalyzerFlags(cmd *cobra.Command) *analyzerFlags {
	var f analyzerFlags
	cmd.Flags().Var(&f.repo, "repo", "the repository that the issues belong to")
	f.settings = addSettingsFlag(cmd)
	cmd.Flags().StringVar(&f.gitDir, "git-dir", "", "a clone of the provider, in `DIR`, to read its source and history")
	cmd.Flags().StringVar(&f.moduleDir, "module-dir", "", "a clone of the module, in `DIR`, to read its inputs and history")
	return &f
}

// options turns the flags into an analyzer's options. inputRepo is the
// repository that the input names, if it does.
func (f *analyzerFlags) options(cmd *cobra.Command, inputRepo string) (analysis.Options, error) {
	server, err := operator.Load(os.Environ())
	if err != nil {
		return analysis.Options{}, err
	}
	o := analysis.Options{Repo: cmp.Or(string(f.repo), inputRepo), WebURL: server.GitHubWebURL}
	if o.Settings, err = f.settings.read(cmd); err != nil {
		return analysis.Options{}, err
	}
	o.Clones, err = openClones(cmd, f.gitDir, f.moduleDir, o.Repo, o.Settings)
	return o, err
}

// fileOptions is options for a file of issues, whose own links say which GitHub host it is from.
func (f *analyzerFlags) fileOptions(cmd *cobra.Command, file issuefile.File) (analysis.Options, error) {
	o, err := f.options(cmd, file.Repo)
	o.WebURL = cmp.Or(file.WebURL, o.WebURL)
	return o, err
}

// warnOfErrors prints on stderr which optional parts failed.
func warnOfErrors(cmd *cobra.Command, report triage.Report) {
	for _, err := range report.Faults {
		if report.Number != 0 {
			err = fmt.Errorf("issue %d: %w", report.Number, err)
		}
		fmt.Fprintln(cmd.ErrOrStderr(), "tftriage: warning:", err)
	}
}
