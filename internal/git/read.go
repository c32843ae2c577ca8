package git

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strconv"
	"strings"
	"time"
)

// Tag is a tag of a commit. A lightweight tag has its commit's time.
type Tag struct {
	Name, Commit string
	Time         time.Time
}

// Commit is a commit with its committer's time.
type Commit struct {
	Hash    string
	Parents []string
	Time    time.Time
	Message string
}

// Edit is one file's change. Old and New name blobs, and are empty where the
// file does not exist.
type Edit struct {
	Path, Old, New string
}

// Head returns the commit that HEAD names.
func (r Repo) Head(ctx context.Context) (string, error) {
	head, err := r.output(ctx, "rev-parse", "--verify", "--quiet", "HEAD^{commit}")
	if exit := (*exec.ExitError)(nil); errors.As(err, &exit) && exit.ExitCode() == 1 {
		return "", errors.New("the clone has no commits")
	}
	return head, err
}

// Tags lists the tags of commits, by name.
func (r Repo) Tags(ctx context.Context) ([]Tag, error) {
	out, err := r.output(ctx, "for-each-ref",
		"--format=%(refname:strip=2) %(creatordate:unix) %(objecttype) %(objectname) %(*objecttype) %(*objectname)", "refs/tags")
	if err != nil {
		return nil, err
	}
	var tags []Tag
	for line := range strings.Lines(out) {
		if f := strings.Fields(line); len(f) >= 4 && f[len(f)-2] == "commit" {
			tags = append(tags, Tag{Name: f[0], Commit: f[len(f)-1], Time: unixTime(f[1])})
		}
	}
	return tags, nil
}

// Commits lists all that the tips reach, parents before children.
func (r Repo) Commits(ctx context.Context, tips []string) ([]Commit, error) {
	var commits []Commit
	err := r.records(ctx, tips, func(record string) {
		// rev-list puts a line of its own before each formatted commit.
		_, record, _ = strings.Cut(strings.TrimLeft(record, "\n"), "\n")
		header, message, _ := strings.Cut(record, "\n")
		if f := strings.Fields(header); len(f) >= 2 {
			commits = append(commits, Commit{Hash: f[0], Time: unixTime(f[1]), Parents: f[2:], Message: message})
		}
	}, "rev-list", "--topo-order", "--reverse", "--encoding=UTF-8", "--format=%H %ct %P%n%B%x00", "--stdin")
	return commits, err
}

// Edits compares each commit with its first parent, outside vendor/, and passes
// on the edits to the paths that keep accepts. It reads no blob.
func (r Repo) Edits(ctx context.Context, commits []Commit, keep func(path string) bool, each func(hash string, edits []Edit)) error {
	if len(commits) == 0 {
		return nil
	}
	pairs := make([]string, len(commits))
	for i, c := range commits {
		pairs[i] = c.Hash
		if len(c.Parents) > 0 {
			pairs[i] += " " + c.Parents[0]
		}
	}
	var hash string
	var edits []Edit
	var status []string // of the file whose path comes next
	err := r.records(ctx, pairs, func(record string) {
		switch {
		case status != nil:
			if len(status) == 5 && keep(record) {
				edits = append(edits, Edit{Path: record, Old: blobName(status[2]), New: blobName(status[3])})
			}
			status = nil
		case strings.HasPrefix(record, ":"):
			status = strings.Fields(record)
		default:
			if hash != "" {
				each(hash, edits)
			}
			hash, edits = record, nil
		}
	}, "diff-tree", "--stdin", "--always", "--root", "-r", "-z", "--raw", "--no-renames", "--no-abbrev", "--", ":(top,exclude)vendor")
	if err == nil {
		each(hash, edits)
	}
	return err
}

// Files maps the paths in a commit to their blobs.
func (r Repo) Files(ctx context.Context, commit string) (map[string]string, error) {
	if !isObjectName(commit) {
		return nil, fmt.Errorf("%q does not name a commit", commit)
	}
	files := map[string]string{}
	err := r.records(ctx, nil, func(record string) {
		entry, path, _ := strings.Cut(record, "\t")
		if f := strings.Fields(entry); len(f) == 3 && f[1] == "blob" {
			files[path] = f[2]
		}
	}, "ls-tree", "-r", "-z", "--full-tree", commit)
	return files, err
}

func blobName(name string) string {
	if strings.Trim(name, "0") == "" {
		return ""
	}
	return strings.Clone(name)
}

func isObjectName(s string) bool {
	return len(s) >= 40 && strings.Trim(s, "0123456789abcdef") == ""
}

func unixTime(seconds string) time.Time {
	n, _ := strconv.ParseInt(seconds, 10, 64)
	return time.Unix(n, 0).UTC()
}

// HeadAt returns the commit that HEAD's branch had reached by a moment, or nothing.
func (r Repo) HeadAt(ctx context.Context, at time.Time) (string, error) {
	return r.output(ctx, "rev-list", "--max-count=1", "--first-parent", "--min-age="+strconv.FormatInt(at.Unix(), 10), "HEAD", "--")
}

// FileAt returns a file as HEAD's branch had it at a moment, or nil if it had none. A folder's
// path, ending in a slash, gives its first file.
func (r Repo) FileAt(ctx context.Context, at time.Time, path string) ([]byte, error) {
	commit, err := r.HeadAt(ctx, at)
	if err != nil || commit == "" {
		return nil, err
	}
	entry, err := r.output(ctx, "ls-tree", "--full-tree", commit, "--", path)
	fields := strings.Fields(entry)
	if err != nil || len(fields) < 3 || fields[1] != "blob" {
		return nil, err
	}
	blobs := r.Blobs(ctx)
	defer blobs.Close()
	return blobs.Read(fields[2])
}
