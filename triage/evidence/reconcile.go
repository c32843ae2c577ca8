package evidence

import (
	"slices"
	"strconv"
	"strings"
	"sync"
)

// maxMajorGap is how many major versions apart two releases of the provider in one report can be.
const maxMajorGap = 3

func (m mention) major() int {
	major, _ := strconv.Atoi(leading(m.number, isDigit))
	return major
}

// dropUnconfirmed removes the numbers without a name that the rest of the issue shows to be other
// software's, such as the server's, and those of two parts that nothing shows to be a version.
func (r *versionReader) dropUnconfirmed(config []Block) {
	configured := sync.OnceValue(func() map[string]bool { return configuredNumbers(config) })
	kept := make([]mention, 0, len(r.mentions))
	for _, m := range r.mentions {
		near := func(gap int) func(mention) bool {
			return func(o mention) bool { return o.certain && max(o.major()-m.major(), m.major()-o.major()) <= gap }
		}
		same := func(o mention) bool { return o.number == m.number }
		switch {
		case m.certain || m.owner == foreign:
		case m.owner == core:
			// A lone number in a field for both is the provider's if a log says so.
			if m.shared && r.has(provider, func(o mention) bool { return o.certain && same(o) }) {
				continue
			}
		case r.has(m.owner, func(o mention) bool { return o.certain && same(o) }):
		case m.doubtful && !r.has(m.owner, func(o mention) bool { return !o.doubtful && o.major() == m.major() }):
			continue
		case r.has(foreign, same) && (m.rank == implied || r.has(m.owner, func(o mention) bool { return o.certain })), m.rank == implied && configured()[m.number]:
			continue
		case r.about.holds == provider && r.has(provider, func(o mention) bool { return o.certain }) && !r.has(provider, near(maxMajorGap)):
			continue
		}
		kept = append(kept, m)
	}
	r.mentions = kept
}

// configuredNumbers returns the versions that resources are given, such as a database engine's.
func configuredNumbers(config []Block) map[string]bool {
	numbers := map[string]bool{}
	for _, block := range config {
		for _, argument := range block.Arguments {
			if value := strings.TrimLeft(argument.Expression, `"v`); block.Type != "" && value != "" && isDigit(value[0]) {
				numbers[versionAt(value)] = true
			}
		}
	}
	return numbers
}

// reclaimForCore gives Terraform the versions without a name that are more likely its
// own: those of a series that the issue says is Terraform's, and those from before
// providers had versions, in a report of that age that names no other.
func (r *versionReader) reclaimForCore(issue *document) {
	isOld := sync.OnceValue(func() bool {
		return r.about.holds != module && !r.has(core, func(mention) bool { return true }) && issue.predatesProviderVersions()
	})
	for i := range r.mentions {
		m := &r.mentions[i]
		if m.rank != implied || m.owner != r.about.own() {
			continue
		}
		series := m.number[:strings.LastIndexByte(m.number, '.')+1]
		inSeries := func(o mention) bool { return o.rank < implied && strings.HasPrefix(o.number, series) }
		if strings.Count(series, ".") == 2 && !r.has(m.owner, inSeries) && (r.has(core, inSeries) || seriesWithProviders[series] && isOld()) {
			m.owner = core
		}
	}
}

// seriesWithProviders are the releases of Terraform that had the providers built in.
var seriesWithProviders = wordSet("0.3. 0.4. 0.5. 0.6. 0.7. 0.8. 0.9.")

// predatesProviderVersions looks for a plan in the old form, or the note on an issue
// that was moved from Terraform's own repository.
func (d *document) predatesProviderVersions() bool {
	return slices.ContainsFunc(d.lines, func(l line) bool {
		return l.role == output && isLegacyDiff(l.trimmed()) || l.role == boilerplate && strings.Contains(l.Text, "provider split")
	})
}

// reconcile settles what the mentions of one issue say about each other.
func (r *versionReader) reconcile() {
	for i := range r.mentions {
		m := &r.mentions[i]
		major := leading(m.number, isDigit) + "."
		sameMajor := func(o mention) bool { return strings.HasPrefix(o.number, major) }
		trusted := func(o mention) bool { return o.rank < implied && !o.works }
		if m.owner == provider && !trusted(*m) && r.has(module, sameMajor) && !r.has(provider, func(o mention) bool { return trusted(o) && sameMajor(o) }) {
			m.owner = module
		}
		if m.hinted && !m.works {
			m.works = r.has(m.owner, func(o mention) bool { return !o.works && !o.hinted && r.older(m.number, o.number) }) &&
				!r.has(m.owner, func(o mention) bool { return o.number == m.number && o.rank == stated && !o.hinted })
		}
		if !m.works {
			// Where the title says which version fails, an older one in passing is not the one in use.
			m.inexact = m.inexact || m.rank == implied && !m.inTitle && !m.fails &&
				r.has(m.owner, func(o mention) bool { return o.inTitle && o.fails && r.older(m.number, o.number) })
			continue
		}
		// The version that the form gives is the one with the bug, unless a newer one is named.
		reported := r.has(m.owner, func(o mention) bool { return o.number == m.number && o.rank == stated && !o.works })
		if r.has(m.owner, func(o mention) bool { return o.number == m.number && o.fails }) ||
			reported && !r.has(m.owner, func(o mention) bool { return !o.works && r.older(m.number, o.number) }) {
			m.works = false
		}
	}
}
