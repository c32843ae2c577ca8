package eval

import (
	"fmt"
	"path"
	"strings"

	"github.com/tftriage/tftriage/internal/analysis"
	"github.com/tftriage/tftriage/internal/comment"
	"github.com/tftriage/tftriage/internal/issuefile"
)

// notes says what the input did not allow to be measured, and how to mend that.
func notes(truth TruthCount, file issuefile.File, options analysis.Options) []string {
	list := []string{}
	own := options.Clones.Own.Repo
	switch {
	case own == nil && len(options.Clones.Upstreams) > 0:
		list = append(list, "The clone is an upstream's, so fixes and causes cannot be judged. Give the repository's own with --module-dir.")
	case own == nil:
		list = append(list, "Without a clone, the rules on fixes, causes and the provider's source are not measured. Give one with --git-dir.")
	case own.FullName() != "" && options.Repo != "" && !strings.EqualFold(path.Base(own.FullName()), path.Base(options.Repo)):
		list = append(list, fmt.Sprintf("The clone's go.mod names %s, but the issues are from %s. If those are two projects, the figures on fixes and causes mean nothing.", own.FullName(), options.Repo))
	case truth.Fixed == 0:
		list = append(list, `No closed issue has a recorded fix, such as a commit's "Fixes #N" or a maintainer's "Fixed by #N", so no fix or cause can be judged.`)
	}
	if truth.Duplicates == 0 {
		list = append(list, "No duplicate mark ties two issues of the file, so the coverage of duplicates is not measured.")
	}
	if truth.Labelled == 0 {
		list = append(list, "No issue has a label, so suggested labels cannot be judged.")
	}
	if lacking := len(file.CommentsUnknown); lacking > 0 {
		list = append(list, fmt.Sprintf("The file lacks the comments of %s, and with them marks and fixes. `tftriage export` includes them.", comment.Count(lacking, "issue")))
	}
	return list
}
