package approval

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/tftriage/tftriage/internal/backlog"
	"github.com/tftriage/tftriage/internal/command"
	"github.com/tftriage/tftriage/internal/ghdata"
)

// maxSize leaves room for tens of thousands of rows.
const maxSize = 32 << 20

var (
	// ErrForeign is a file that the review page did not save.
	ErrForeign = errors.New(`not a file of approvals: make a page with "backlog --format html", and download them from it`)
	// ErrEdited is a file of approvals that is no longer as it was saved.
	ErrEdited = errors.New("the file was edited or damaged: make your changes on the review page, and download it again")
)

// Read reads a whole file, and refuses it unless every row is as the page saved it.
func Read(r io.Reader) (File, error) {
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(unicode.UTF8.NewDecoder())), maxSize+1))
	switch {
	case err != nil:
		return File{}, err
	case len(text) > maxSize:
		return File{}, fmt.Errorf("larger than %d MB, so %w", maxSize>>20, ErrForeign)
	case !bytes.Contains(text, []byte(`"tftriage-approvals`)):
		return File{}, ErrForeign
	}
	file, err := decode(text)
	if file.Format != format && file.Format != "" {
		return File{}, fmt.Errorf("its format is %.40q, but this version of tftriage reads %q", file.Format, format)
	}
	if err == nil {
		err = file.check()
	}
	switch {
	case err == nil:
		return file, nil
	case bytes.HasPrefix(text, []byte("<")): // The page itself holds the format's name too.
		return File{}, ErrForeign
	}
	return File{}, fmt.Errorf("%w; %w", err, ErrEdited)
}

func decode(text []byte) (File, error) {
	var file File
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(&file)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		err = fmt.Errorf("line %d: %w", 1+bytes.Count(text[:syntax.Offset], []byte("\n")), err)
	} else if err == nil && len(bytes.TrimSpace(text[decoder.InputOffset():])) > 0 {
		err = errors.New("more text follows the approvals")
	}
	return file, err
}

func (f File) check() error {
	switch {
	case f.Format != format:
		return errors.New("it names no format")
	case !ghdata.IsFullName(f.Repo):
		return errors.New("it names no repository")
	case f.Count != len(f.Rows):
		return fmt.Errorf("the number of rows is %d, but %d were approved", len(f.Rows), f.Count)
	}
	seen := map[int]bool{}
	for _, row := range f.Rows {
		problem := ""
		switch {
		case row.Checksum != f.checksum(row):
			problem = "is not as it was approved, or is from another review or repository"
		case seen[row.Number]:
			problem = "is there twice"
		case !row.isComplete():
			problem = "is incomplete"
		case command.Present(row.Comment):
			// The App would obey it, since a maintainer posts it.
			problem = "holds a /triage command"
		}
		if problem != "" {
			return fmt.Errorf("the row for #%d %s", row.Number, problem)
		}
		seen[row.Number] = true
	}
	return nil
}

func (r Row) isComplete() bool {
	return r.Number > 0 && r.Comment != "" && slices.Contains(backlog.Findings, r.Finding) &&
		(r.Finding != backlog.Duplicate || r.Keep > 0 && r.Keep != r.Number)
}
