package evidence

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// context is the text around a version number, in lower case.
type context struct {
	before, rest string
	// prefixed tells whether the number had a "v".
	prefixed bool
	// link is "&" and the words since the line's previous number, if that is near.
	link string
}

var (
	listLinks    = wordSet("& &and &or &and/or &/ && &-")
	upgradeLinks = []string{"&to", "&->", "&=>", "&>", "&→", "&up to", "&down to", "&back to", "&from"}

	// fillers may stand between an owner's name and its version.
	fillers = wordSet(`version versions ver v s b plugin is was at of the to from on in with using use used currently current latest release
		above below installed locked selection required upgraded upgrading updated updating`)
	// leadIns come before a version of the repository's own software.
	leadIns = wordSet(`since after before until between and or but for under than by out as both tried trying try running run upgrade update bump bumped bumping
		moved moving going went downgrade downgraded downgrading revert reverted reverting back pin pinned pinning works worked working fine broke broken
		fails failed introduced happens still also only new newest previous e.g issue problem bug error regression i we it this
		crash crashes panic including like left workaround last good bad ok`)
	foreignNames = wordSet(`terragrunt pulumi crossplane cdktf atlantis go golang python node nodejs java dotnet net php ruby kubernetes k8s eks aks gke helm chart
		postgres postgresql mysql mariadb redis engine tls ubuntu debian macos windows linux os api sdk cluster server runtime image agent docker az gcloud
		database db firmware appliance addon extension driver controller operator kernel library protocol endpoint`)
	providerAliases = map[string]string{"azure": "azurerm", "gcp": "google", "rm": "azurerm", "tpg": "google", "tpgb": "google"}
	// editions follow the name of a product.
	editions = wordSet("ve ee ce oss enterprise community")
	// products share their name with their provider, and have versions of their own.
	products = wordSet(`kubernetes helm vault consul nomad boundary gitlab proxmox vsphere keycloak docker postgresql mysql grafana rancher2
		artifactory netbox argocd airflow harbor kafka rabbitmq openstack libvirt jenkins nexus opensearch elasticsearch sonarqube`)
)

// isProvider reports whether a word names the repository's provider.
func (s subject) isProvider(word string) bool {
	word = strings.TrimSuffix(strings.TrimPrefix(word, "terraform-provider-"), "-provider")
	return word != "" && s.provider != "" &&
		(strings.TrimSuffix(word, "-beta") == strings.TrimSuffix(s.provider, "-beta") || providerAliases[word] == s.provider)
}

// own returns the owner of a version that is given without a name.
func (s subject) own() owner { return cmp.Or(s.holds, provider) }

// attribute decides whose version m is, and how far to trust it.
func (r *versionReader) attribute(m *mention, c context, from role, under field) {
	if listLinks[c.link] || slices.Contains(upgradeLinks, c.link) {
		previous := r.mentions[len(r.mentions)-1]
		m.certain, m.doubtful = previous.certain, previous.doubtful && strings.Count(m.number, ".") == 1
		if m.owner, m.rank = previous.owner, previous.rank; m.owner != core || canBeCore(m.number) && under != versionsField {
			return
		}
	}
	m.owner, m.certain, m.doubtful = nobody, false, false
	if word := c.before[strings.LastIndexByte(c.before, ' ')+1:]; from == prose && (strings.Contains(word, "://") || strings.HasPrefix(word, "/")) {
		// A link to one release's code is a weak sign. The docs are read at any version, and a path has the API's.
		page := strings.TrimSuffix(strings.TrimSuffix(word, "blob/"), "tree/")
		if named, _ := r.about.ownerBefore(page); named == provider && page != word || named == module {
			m.owner, m.rank = named, indirect
		}
		return
	}
	named, adjacent := r.about.ownerBefore(c.before)
	if trailer := r.about.ownerAfter(c.rest); trailer != nobody && from == prose && (named == nobody || !adjacent || named == foreign && trailer == provider && r.about.isProvider(trailing(strings.TrimRight(c.before, " "), isName))) {
		named, adjacent = trailer, true
	}
	m.certain = adjacent && (named == core || named == module || named == provider && (from == output || containsAny(tail(c.before, 48)+head(c.rest, 32), "provider", "/")))
	line := strings.TrimLeft(c.before, "+-*` \t")
	switch m.owner = named; {
	case strings.HasPrefix(line, "downloading ") && strings.HasPrefix(c.rest, " for "): // init fetches a module
		if m.owner, m.rank = nobody, observed; r.about.module != "" && strings.Contains(line, "/"+r.about.module+"/") {
			m.owner = module
		}
	case under == productVersionField && r.ownHeading && (named == nobody || named == provider):
		m.owner, m.rank = provider, implied
	case under == productVersionField && !strings.Contains(c.before, "provider") && named != core:
		m.owner = foreign
	case under == lastGoodField:
		if m.rank = told; named == nobody {
			m.owner = r.about.own()
		}
	case isVersionField(under):
		if m.rank = stated; named == nobody || named == foreign && !adjacent {
			m.owner, m.shared = r.ownerByField(m.number, under), under == versionsField
		}
		m.certain = m.certain || !m.shared
		if strings.Count(c.before, " ") > 8 && from == prose {
			m.rank = told
		}
	case named == foreign:
	case !adjacent && hasAnyPrefix(c.rest, " instance", " server", " cluster", " appliance"):
		m.owner = foreign
	case from == output:
		if !adjacent || named == module || named == core && !canBeCore(m.number) || containsAny(c.before, "matching", "constraint", "@") {
			m.owner = nobody
		} else if m.rank = observed; hasAnyPrefix(line, "provider", "terraform ", "opentofu ") {
			m.rank = stated
		}
	case adjacent && named != nobody && (named != core || canBeCore(m.number)):
		if m.rank = told; strings.Contains(lastClause(c.before), "also ") {
			m.rank = implied // one more that was tried, beside the reporter's own
		}
	case strings.Count(m.number, ".") == 2 && !hasAnySuffix(c.before, "/", `"`, "=", "= ", "-", "_", ":") || c.prefixed && !strings.HasSuffix(c.before, "/") || named == provider:
		if m.rank = implied; named == nobody || named == core {
			m.owner = r.about.own()
		}
	case named == nobody && (c.before == "" || hasAnySuffix(" "+strings.TrimRight(c.before, " `"), " in", " on", " with", " to", " from", " since", " version")):
		m.owner, m.rank = r.about.own(), implied
		m.doubtful = under != titleField || !namesRelease(c)
	default:
		m.owner = nobody
	}
}

// namesRelease reports whether the words around a number show it to be a release, and not a quantity.
func namesRelease(c context) bool {
	return hasAnySuffix(c.before, "since ", "upgrade to ", "upgrading to ", "regression in ") || c.before == "" && hasAnyPrefix(c.rest, " version", " release", " regression", ": ")
}

func canBeCore(number string) bool {
	return hasAnyPrefix(number, "0.", "1.") && !hasAnyPrefix(number, "0.0")
}

// highMinor matches 1.20 and later, which providers have reached and Terraform has not.
var highMinor = regexp.MustCompile(`^1\.[2-9]\d`)

// ownerByField places a bare number in a form's field. In a shared field, Terraform's comes first.
func (r *versionReader) ownerByField(number string, under field) owner {
	switch {
	case under == providerVersionField:
		return provider
	case under == moduleVersionField:
		return module
	case under == versionsField && (!canBeCore(number) || highMinor.MatchString(number)):
		return r.about.own()
	case !canBeCore(number):
		return provider
	case under == versionsField && slices.ContainsFunc(r.mentions, func(m mention) bool { return m.owner == core && m.rank == stated }):
		return r.about.own()
	}
	return core
}

// ownerBefore finds the nearest name in the sentence before a number, and tells whether only fillers lie between.
func (s subject) ownerBefore(before string) (named owner, adjacent bool) {
	if i := strings.LastIndex(before, ". "); i >= 0 {
		before = before[i+2:]
	}
	if open := strings.LastIndexByte(before, '('); open > 0 && strings.HasSuffix(strings.TrimRight(before, ": `*"), ")") && strings.Count(before[open:], " ") > 2 {
		before = before[:open] // a form's advice, between the label and the answer
	}
	if lead := strings.TrimSuffix(strings.TrimSuffix(before, " in "), " since "); s.isType(trailing(strings.TrimRight(lead, " :`-"), isWord)) {
		return nobody, false // "acme_zone: 1.2.0 fails", and "acme_api_key in 1.2.0 fails"
	}
	labelled := !hasAnySuffix(before, ", ", "; ")
	words := strings.FieldsFunc(before, func(r rune) bool { return r > 'z' || !isName(byte(r)) || r == '_' })
	adjacent = true
	for i := len(words) - 1; i >= 0 && i >= len(words)-10; i-- {
		word, previous := strings.Trim(words[i], "-"), ""
		if i > 0 {
			previous = words[i-1]
		}
		switch {
		case products[word] && word == s.provider && !containsAny(before, "provider", "/"+word):
			return foreign, adjacent && labelled
		case s.isProvider(word) && !strings.Contains(before, "modules/"):
			return provider, adjacent
		case word == "provider" || word == "providers":
			if utilityProviders[previous] && previous != "terraform" || foreignNames[previous] && !s.isProvider(previous) {
				return foreign, adjacent
			}
			return provider, adjacent
		case word == "module" && s.holds == provider && slices.ContainsFunc(words[max(0, i-2):i], s.isProvider):
			return provider, adjacent // "the acme module", said of the provider
		case word == "module" || s.module != "" && strings.HasSuffix(word, s.module) || strings.Contains(before, "modules/") && adjacent:
			return module, adjacent
		case word == "terraform" || word == "tf" || word == "opentofu" || word == "tofu" || word == "core" ||
			word == "cli" && (i == 0 || previous == "terraform" || previous == "opentofu"):
			return core, adjacent
		case foreignNames[word]:
			return foreign, adjacent
		case word == "" || fillers[word] || editions[word]:
		case adjacent && labelled && !leadIns[word] && !isDigit(word[0]) && isLabel(words[i+1:]):
			return foreign, true // some other name
		default:
			adjacent = false
		}
	}
	return nobody, false
}

// isLabel reports whether these words, between a name and a number, leave the name as the number's label.
func isLabel(words []string) bool {
	return !slices.ContainsFunc(words, func(word string) bool { return word != "version" && word != "v" && word != "plugin" })
}

// ownerAfter reads "1.2.0 of the provider" and "the 1.2.0 module".
func (s subject) ownerAfter(rest string) owner {
	rest, _, _ = strings.Cut(rest, ". ")
	rest, _, _ = strings.Cut(rest, ", ")
	for _, word := range tokens(rest, isName) {
		switch {
		case word == "module":
			return module
		case word == "provider" || s.isProvider(word):
			return provider
		case word == "terraform" && !containsAny(rest, "provider", "module") && strings.Contains(rest, "of terraform"):
			return core
		case word != "of" && word != "the" && word != "this" && word != "release" && word != "version" && word != "terraform":
			return nobody
		}
	}
	return nobody
}
