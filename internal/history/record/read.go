package record

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/tftriage/tftriage/internal/git"
	"github.com/tftriage/tftriage/internal/history/changelog"
)

// builder reads a new record, reusing the comparisons in the last one.
type builder struct {
	*Record
	repo  git.Repo
	blobs *git.Blobs
	graph *graph
}

// Read reads a clone, comparing only the commits that known lacks. It returns known
// itself if the clone has not changed since.
func Read(ctx context.Context, repo git.Repo, known *Record, progress func(done, total int)) (*Record, error) {
	head, err := repo.Head(ctx)
	if err != nil {
		return nil, err
	}
	tags, err := repo.Tags(ctx)
	if err != nil {
		return nil, err
	}
	tags = slices.DeleteFunc(tags, func(tag git.Tag) bool { return !releaseTag.MatchString(tag.Name) })
	if known.Rules == recordRules && head == known.Head && slices.EqualFunc(tags, known.Tags, func(a, b git.Tag) bool {
		return a.Name == b.Name && a.Commit == b.Commit && a.Time.Equal(b.Time)
	}) {
		return known, nil
	}
	b := &builder{Record: &Record{Format: recordFormat, Rules: recordRules, Head: head, Tags: tags}, repo: repo, blobs: repo.Blobs(ctx)}
	defer b.blobs.Close()
	files, err := repo.Files(ctx, head)
	if err != nil {
		return nil, err
	}
	if err := b.readName(files["go.mod"]); err != nil {
		return nil, err
	}
	if b.graph, err = readGraph(ctx, repo, head, tags); err != nil {
		return nil, err
	}
	if err := b.readMessages(ctx); err != nil {
		return nil, err
	}
	if err := b.readEdits(ctx, known, progress); err != nil {
		return nil, err
	}
	b.linkReverts()
	if err := b.readReleases(); err != nil {
		return nil, err
	}
	return b.Record, b.readChangelogs(files)
}

// read returns a blob's text, or nothing for one that is unavailable.
func (b *builder) read(blob string) (string, error) {
	if blob == "" {
		return "", nil
	}
	content, err := b.blobs.Read(blob)
	if errors.Is(err, git.ErrUnavailable) {
		return "", nil
	}
	return string(content), err
}

var modulePath = regexp.MustCompile(`(?m)^\x{feff}?module\s+"?(?:[\w.-]+/([\w-]+)/)?([\w.-]+)(?:/v\d+)?"?\s*$`)

func (b *builder) readName(goMod string) error {
	text, err := b.read(goMod)
	if match := modulePath.FindStringSubmatch(text); match != nil {
		b.Owner, b.Name = match[1], match[2]
	}
	return err
}

func (b *builder) readMessages(ctx context.Context) error {
	g := b.graph
	tip := g.commits[g.main[len(g.main)-1]].Time
	var merged time.Time
	for _, i := range g.main {
		// Estimate when the commit reached the branch: no earlier than its parent. Ignore a
		// date over a month after the newest commit's, which comes from a wrong clock.
		if c := g.commits[i]; c.Time.After(merged) && !c.Time.After(tip.AddDate(0, 1, 0)) {
			merged = c.Time
		}
		b.Commits = append(b.Commits, Commit{Hash: g.commits[i].Hash, Time: merged, Message: parseMessage(g.commits[i].Message, b.Name)})
	}
	var claims []closingClaim
	for i, c := range g.commits {
		if position := g.arrival[i]; position >= 0 && g.main[position] != i {
			inner := parseMessage(c.Message, b.Name)
			if b.Commits[position].absorb(inner); len(inner.Closes) > 0 {
				claims = append(claims, closingClaim{c, position, inner.Closes})
			}
		}
	}
	for _, i := range g.side {
		c := g.commits[i]
		b.Side = append(b.Side, Commit{Hash: c.Hash, Time: c.Time, Message: parseMessage(c.Message, b.Name)})
	}
	return b.acceptClaims(ctx, claims)
}

// absorb adds the message of a commit on a merged branch to its merge.
func (c *Commit) absorb(inner Message) {
	if inner.Pull != 0 && inner.Pull != c.Pull {
		c.Inner = append(c.Inner, inner.Pull)
	}
	c.Reverts = append(c.Reverts, inner.Reverts...)
	if len(c.Body)+len(inner.Title) < maxBody {
		c.Body += "\n" + inner.Title
	}
}

func (b *builder) readEdits(ctx context.Context, known *Record, progress func(done, total int)) error {
	compared := map[string]*Commit{}
	for _, commits := range [][]Commit{known.Commits, known.Side} {
		for i := range commits {
			compared[commits[i].Hash] = &commits[i]
		}
	}
	var missing []git.Commit
	waiting := map[string]*Commit{}
	for _, commits := range [][]Commit{b.Commits, b.Side} {
		for i := range commits {
			c := &commits[i]
			if old := compared[c.Hash]; old != nil {
				c.Edits, c.Fragments = old.Edits, old.Fragments
			} else {
				waiting[c.Hash] = c
				missing = append(missing, b.graph.commits[b.graph.byHash[c.Hash]])
			}
		}
	}
	done := 0
	var readErr error
	keep := func(file string) bool { return IsProviderCode(file) || isFragment(file) }
	err := b.repo.Edits(ctx, missing, keep, func(hash string, edits []git.Edit) {
		c := waiting[hash]
		for _, edit := range edits {
			if !isFragment(edit.Path) {
				c.Edits = append(c.Edits, edit)
			} else if edit.Old == "" && readErr == nil {
				var text string
				text, readErr = b.read(edit.New)
				c.Fragments = append(c.Fragments, changelog.ParseFragment(text)...)
			}
		}
		if done++; progress != nil {
			progress(done, len(missing))
		}
	})
	return errors.Join(err, readErr)
}

func isFragment(file string) bool { return strings.HasPrefix(file, ".changelog/") }

// IsProviderCode accepts the paths whose edits a Record keeps.
func IsProviderCode(file string) bool {
	return strings.HasSuffix(file, ".go") && !strings.HasSuffix(file, "_test.go") && !strings.HasSuffix(file, "_sweeper.go") &&
		!strings.Contains(file, "/vendor/") && !strings.Contains(file, "/testdata/")
}
