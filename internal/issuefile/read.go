// Package issuefile reads and writes files of issues: JSON Lines or JSON arrays,
// in the shape of the REST API or of `gh issue list --json`. What it writes is
// the REST shape, with each issue's comments in place of their count.
package issuefile

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/tftriage/tftriage/triage"
)

// File is the content of a file of issues.
type File struct {
	// Repo is OWNER/NAME where the issues' links tell, else empty.
	Repo string
	// WebURL is the address of the GitHub host where the issues' links tell, else empty.
	WebURL string
	// Issues are oldest first, without pull requests.
	Issues []triage.Issue
	// CommentsUnknown holds the issues whose comments the file lacks.
	CommentsUnknown map[int]bool
	// Undated counts the closed issues that lack a time of closing, and so count as open.
	Undated int
	// ClosedBy holds the pull requests that GitHub links as closing each issue, merged or not. Only gh gives them.
	ClosedBy map[int][]int
}

// Labels returns the names of the labels in use, sorted.
func (f File) Labels() []string {
	names := map[string]bool{}
	for _, issue := range f.Issues {
		for _, name := range issue.Labels {
			names[name] = true
		}
	}
	return slices.Sorted(maps.Keys(names))
}

// Read reads a whole file. Where an issue repeats, as it can across pages of the
// API, the last copy counts.
func Read(r io.Reader) (File, error) {
	limiter := &entryLimiter{reader: decodeText(r), left: maxEntry}
	in := reader{limiter: limiter, decoder: json.NewDecoder(limiter), issues: map[int]entry{}}
	if err := in.readAll(); err != nil {
		return File{}, fmt.Errorf("line %d: %w", limiter.line(), err)
	}
	markBareBots(in.issues)
	file := File{Repo: in.repo, WebURL: in.webURL, CommentsUnknown: map[int]bool{}}
	for number, entry := range in.issues {
		file.Issues = append(file.Issues, entry.issue)
		if entry.commentsUnknown {
			file.CommentsUnknown[number] = true
		}
		if len(entry.closers) > 0 {
			if file.ClosedBy == nil {
				file.ClosedBy = map[int][]int{}
			}
			file.ClosedBy[number] = entry.closers
		}
		if entry.undated {
			file.Undated++
		}
	}
	slices.SortFunc(file.Issues, func(a, b triage.Issue) int { return cmp.Or(a.CreatedAt.Compare(b.CreatedAt), a.Number-b.Number) })
	return file, nil
}

func decodeText(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(unicode.UTF8.NewDecoder()))
}

type reader struct {
	decoder   *json.Decoder
	limiter   *entryLimiter
	readAhead bytes.Buffer
	repo      string
	webURL    string
	issues    map[int]entry
}

// entry is an issue, with what the file left out of it.
type entry struct {
	issue                            triage.Issue
	closers                          []int
	commentsUnknown, undated, fromGH bool
}

// readAll takes any run of issues and arrays of issues, since `gh api --paginate`
// prints one array a page. It holds one entry in memory at a time.
func (in *reader) readAll() error {
	for in.more() {
		read := in.readEntry
		if bytes.HasPrefix(in.readAhead.Bytes(), []byte("[")) {
			read = in.readArray
		}
		if err := read(); err != nil {
			return err
		}
	}
	if _, err := in.decoder.Token(); !errors.Is(err, io.EOF) {
		return explainJSON(err)
	}
	return nil
}

// more reports whether another entry or array follows, and starts the limit anew.
func (in *reader) more() bool {
	more := in.decoder.More()
	in.readAhead.Reset()
	_, _ = in.readAhead.ReadFrom(in.decoder.Buffered()) // It reads from memory.
	in.limiter.startEntry(bytes.TrimLeft(in.readAhead.Bytes(), ", \t\r\n"))
	return more
}

func (in *reader) readArray() error {
	if _, err := in.decoder.Token(); err != nil {
		return explainJSON(err)
	}
	for in.more() {
		if err := in.readEntry(); err != nil {
			return err
		}
	}
	_, err := in.decoder.Token()
	return explainJSON(err)
}

var issueLink = regexp.MustCompile(`/([\w.-]+/[\w.-]+)/(issues|pull)/\d+$`)

// webLink matches the link to an issue's page, and not that of the API.
var webLink = regexp.MustCompile(`^(https?://[\w.:-]+)/[\w.-]+/[\w.-]+/issues/\d+$`)

func (in *reader) readEntry() error {
	var record issueRecord
	if err := in.decoder.Decode(&record); err != nil {
		return explainJSON(err)
	}
	link := issueLink.FindStringSubmatch(record.link())
	switch {
	case record.PullRequest != nil || link != nil && link[2] == "pull":
		return nil
	case record.Number <= 0:
		return errors.New(`the entry has no "number"; with gh, ask for --json ` + ghFields)
	case record.created().IsZero():
		return fmt.Errorf(`issue %d has no "created_at"; with gh, ask for --json %s`, record.Number, ghFields)
	case record.longestText() > maxText:
		return fmt.Errorf("issue %d: %w", record.Number, errTooLong)
	case link != nil && in.repo != "" && !strings.EqualFold(link[1], in.repo):
		return fmt.Errorf("issue %d is from %s, and earlier ones from %s; a file holds one repository", record.Number, link[1], in.repo)
	case link != nil:
		in.repo = link[1]
	}
	if page := webLink.FindStringSubmatch(record.link()); page != nil {
		in.webURL = page[1]
	}
	issue := record.issue()
	in.issues[record.Number] = entry{
		issue: issue, closers: record.closers(), fromGH: !record.GHCreatedAt.IsZero(),
		// The REST API counts the comments, and gh leaves them out unless asked.
		commentsUnknown: record.Comments.count > 0 || record.Comments.list == nil && !record.GHCreatedAt.IsZero(),
		undated:         strings.EqualFold(record.State, "closed") && issue.Closure == nil,
	}
	return nil
}

const ghFields = "number,title,body,author,createdAt,closedAt,state,stateReason,labels,comments,url"

func explainJSON(err error) error {
	var wrongType *json.UnmarshalTypeError
	var syntax *json.SyntaxError
	switch {
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return errors.New("the file is cut off in the middle of an entry")
	case errors.As(err, &wrongType) && wrongType.Field == "":
		return fmt.Errorf("expected an issue, found a JSON %s", wrongType.Value)
	case errors.As(err, &wrongType):
		return fmt.Errorf("%q cannot be a JSON %s", strings.ReplaceAll(wrongType.Field, "post.", ""), wrongType.Value)
	case errors.As(err, &syntax):
		return fmt.Errorf("not JSON Lines or a JSON array: %w", err)
	}
	return err
}
