package evidence

import "strings"

// subject is what the repository holds.
type subject struct {
	// provider is the repository's provider, or its module's main one.
	provider string
	// module is the module's name, or empty.
	module string
	// holds is nobody where the repository's name does not tell.
	holds owner
	// prefixes begin the names of resource types in this text.
	prefixes names
}

// namedSubject goes by the registry's naming of repositories: terraform-provider-NAME
// and terraform-PROVIDER-NAME.
func namedSubject(repo string) subject {
	name := strings.Replace(lower(repo[strings.LastIndexByte(repo, '/')+1:]), "opentofu", "terraform", 1)
	rest, conventional := strings.CutPrefix(name, "terraform-")
	first, second, _ := strings.Cut(rest, "-")
	switch {
	case name == "terraform":
		return subject{holds: core}
	case conventional && first == "provider" && isProviderName(second):
		return subject{holds: provider, provider: second}
	case name == "" || strings.Contains(name, "provider"):
		return subject{holds: provider}
	case conventional && second != "" && isProviderName(first) && first != "plugin":
		return subject{holds: module, provider: first, module: second}
	case conventional:
		return subject{holds: module}
	}
	return subject{}
}

// findSubject adds what the text tells to what the repository's name does.
func findSubject(repo string, facts *Facts, issue *document) subject {
	about := namedSubject(repo)
	var named, seen names
	for _, d := range facts.Diagnostics {
		named.add(d.Provider)
		if (d.Provider != "" || about.provider == "") && !d.isLoose() {
			seen.add(typePrefix(d.Resource))
		}
	}
	for _, change := range facts.Changes {
		seen.add(typePrefix(change.Resource))
	}
	for i := range issue.lines {
		if l := &issue.lines[i]; about.provider == "" && l.field == resourcesField && l.role == prose {
			if word := leading(strings.TrimLeft(l.Text, "-*` "), isWord); isResourceType(word) {
				seen.add(typePrefix(word))
			}
		}
	}
	for _, block := range facts.Config {
		if isResourceType(block.Type) {
			seen.add(typePrefix(block.Type))
		}
	}
	if about.provider == "" {
		named.add(seen...)
		named.add(listedProviders(issue)...)
		if named = named.preferring(func(name string) bool { return !utilityProviders[name] }); len(named) > 0 {
			about.provider = named[0]
		}
	}
	first, _, _ := strings.Cut(about.provider, "-")
	about.prefixes.add(first, strings.ReplaceAll(about.provider, "-", ""))
	about.prefixes.add(seen...)
	return about
}

// utilityProviders appear beside any other.
var utilityProviders = wordSet("random null local template tls time archive external http terraform cloudinit")

// listedProviders returns those that a version listing, a crash or a log names.
func listedProviders(issue *document) names {
	var listed names
	for i := range issue.lines {
		l := &issue.lines[i]
		if l.Plugin != "" {
			listed.add(providerIn(l.Plugin))
		} else if containsAny(l.Text, "+ provider", "terraform-provider-") {
			listed.add(providerIn(head(l.Text, maxKey)))
		}
	}
	return listed
}

// owns reports whether a resource type is the provider's own.
func (s subject) owns(resource string) bool {
	prefix := typePrefix(resource)
	return prefix == strings.ReplaceAll(s.provider, "-", "") || strings.HasPrefix(s.provider+"-", prefix+"-")
}

// isType reports whether a word of the text is a resource type.
func (s subject) isType(word string) bool {
	return strings.Contains(word, "_") && s.prefixes.has(typePrefix(word)) && isResourceType(word)
}
