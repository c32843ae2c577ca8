package lookup

import (
	"slices"

	"github.com/tftriage/tftriage/internal/history/record"
	"github.com/tftriage/tftriage/internal/rule"
	"github.com/tftriage/tftriage/triage"
)

// addition is a target with the release that brought it.
type addition struct {
	target
	boundary
}

// findLaterAddition looks for a refused name after a release that lacks it. Of several paths
// that the name can mean it takes the newest that is released, whose release has the others too.
func (c *nameCheck) findLaterAddition(targets []target, lacking *record.Release) bool {
	var found []addition
	for _, t := range targets[:min(len(targets), maxPaths)] {
		if b, ok := c.timelineOf(t).addedAfter(lacking); ok && c.confirmsAbsence(t, b.before.Commit, c.commitOf(b.after)) {
			found = append(found, addition{t, b})
		}
	}
	if released := slices.DeleteFunc(slices.Clone(found), func(a addition) bool { return a.after == nil }); len(released) > 0 {
		found = released
	}
	if len(found) == 1 && !c.unconfirmed && c.findRemovalBefore(found[0], lacking) {
		return true
	}
	return c.keepNewest(found)
}

// laterPaths lists where later releases have a name, in blocks that an earlier one has without it.
func (c *nameCheck) laterPaths(t target, lacking *record.Release) []target {
	var later []target
	for _, commit := range laterCommits(c.Query, lacking) {
		schema := c.schemaOf(t, commit)
		if schema == nil {
			continue
		}
		for _, a := range schema.Ending(t.path) {
			if p := t.at(a.Path); !slices.Contains(later, p) && !c.defines(p, lacking.Commit) && c.defines(t.at(parentPath(a.Path)), lacking.Commit) {
				later = append(later, p)
			}
		}
	}
	return later
}

// findEarlierAddition handles a refused name that the newest possible release has, so that the
// reporter must be on an older one. Unless it is known to be in the right block, something
// that was added long ago is more likely misplaced than missing.
func (c *nameCheck) findEarlierAddition(targets []target, having *record.Release, wellPlaced bool) bool {
	opened := c.reading.Issue.CreatedAt
	if opened.IsZero() || opened.After(c.at) {
		opened = c.at
	}
	var found []addition
	for _, t := range targets[:min(len(targets), maxPaths)] {
		b := c.timelineOf(t).addedBy(having)
		// What came with its block or its type was never refused on its own.
		if b.before == nil || t.path != "" && !c.defines(t.at(parentPath(t.path)), b.before.Commit) {
			continue
		}
		plausible := c.oldest.Before(b.after) && (len(c.stated) > 0 || b.after.Time.After(opened.AddDate(-2, 0, 0)))
		if (wellPlaced || plausible) && c.confirmsAbsence(t, b.before.Commit, b.after.Commit) {
			found = append(found, addition{t, b})
		}
	}
	return c.keepNewest(found)
}

func (c *nameCheck) keepNewest(found []addition) bool {
	if len(found) == 0 {
		return false
	}
	if newest := slices.MaxFunc(found, func(a, b addition) int { return compareReleases(a.after, b.after) }); !slices.Contains(c.additions, newest) {
		c.additions = append(c.additions, newest)
	}
	return true
}

// reportAdditions leads with the newest, since that release has them all.
func (c *nameCheck) reportAdditions() {
	if len(c.additions) == 0 {
		return
	}
	slices.SortStableFunc(c.additions, func(a, b addition) int { return compareReleases(b.after, a.after) })
	lead := c.additions[0]
	finding := triage.Finding{Rule: rule.NameAdded, Links: c.linkTo(lead.target, lead.after)}
	switch {
	case lead.after == nil:
		finding.Claim, finding.Detail = lead.name()+" is merged, but not yet released", lead.in()+"."
	case len(c.stated) > 0 && !c.oldest.Before(lead.after):
		finding.Rule, finding.Claim = rule.OlderProvider, lead.name()+" was added in "+c.version(lead.after)
		finding.Detail = lead.to() + ", and " + c.oldest.Version + " has it. An older provider probably ran: check `terraform version` where the error occurs."
	default:
		finding.Claim, finding.Detail, finding.Effect = lead.name()+" was added in "+c.version(lead.after), lead.to(), c.answers()
		for _, a := range c.additions[1:] {
			if finding.Detail += ", and " + a.name(); a.after == lead.after {
				finding.Detail += " with it"
			} else {
				finding.Detail += " in " + a.after.Version
			}
		}
		if c.unconfirmed {
			finding.Detail, finding.Effect = finding.Detail+", which is later than the version that you give.", ""
		} else {
			finding.Detail += ": upgrade the provider."
		}
		finding.Detail += c.youAreOn(lead.after)
	}
	c.say(trimmed(finding))
	c.result.Missing = true
	for i, a := range c.additions {
		position, _ := c.definition(a.target, c.commitOf(a.after))
		commit := c.timelineOf(a.target).commitAt(a.boundary, true, position.File)
		if commit == nil && i == 0 {
			return // the others would name a release that is too old
		}
		if commit != nil {
			c.addPull(pullOf(commit, a.boundary, finding.Rule, "added "+a.name(), c.source.Upstream), a.name())
		}
	}
}

func (a addition) to() string {
	if a.path == "" {
		return ""
	}
	return " to " + a.owner()
}

// trimmed moves the punctuation that a detail starts with to the end of the claim.
func trimmed(f triage.Finding) triage.Finding {
	if f.Detail != "" && f.Detail[0] != ' ' {
		f.Claim, f.Detail = f.Claim+f.Detail[:1], f.Detail[1:]
	}
	f.Detail = f.Detail[min(1, len(f.Detail)):]
	return f
}

// addPull lists a pull request once, with all the names that it changed.
func (c *nameCheck) addPull(pull triage.Pull, name string) {
	for i, known := range c.result.Pulls {
		if known.Number == pull.Number && known.Hash == pull.Hash && known.Rule == pull.Rule {
			c.result.Pulls[i].Reason += " and " + name
			return
		}
	}
	c.result.Pulls = append(c.result.Pulls, pull)
}
