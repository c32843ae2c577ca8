package evidence

import (
	"slices"
	"strings"
)

// resourcesInWords is the last resort, where no error, plan, field or title names a resource.
func resourcesInWords(facts *Facts, issue *document, about subject) names {
	var configured, pending names
	for _, mode := range []string{"resource", "data"} {
		if len(configured) > 0 {
			break
		}
		for _, block := range facts.Config {
			if block.Mode == mode && isResourceType(block.Type) {
				configured.add(block.Type)
			}
		}
	}
	for i := range issue.lines {
		if l := &issue.lines[i]; l.role == output && containsAny(l.Text, "ing...", " complete after ") && !strings.Contains(l.Text, "Refreshing") {
			if addr, rest, ok := parseAddress(l.Text); ok {
				pending = pending.only(func(name string) bool { return name != addr.resource })
				if !strings.Contains(rest, " complete after ") {
					pending = append(names{addr.resource}, pending[:min(len(pending), maxNames)]...)
				}
			}
		}
	}
	mentioned := about.typesIn(facts.Prose)
	mentioned = mostMentionedFirst(mentioned, head(facts.Prose, maxProse)).preferring(about.owns)
	known := append(slices.Clone(mentioned), append(configured, pending...)...)
	if best := spelledIn(facts.Title, known); best != nil {
		return best
	}
	named := configured.only(func(resource string) bool {
		return mentions(lower(head(facts.Title, maxKey)), resource[strings.LastIndexByte(resource, '_')+1:])
	})
	switch own := configured.only(about.owns); {
	case len(mentioned) > 0:
		return mentioned[:1]
	case len(pending) > 0:
		return pending[:1]
	case len(facts.Diagnostics) > 0 && isInstallError(facts.Diagnostics[0].Summary):
		return nil
	case len(own) == 1 && !strings.HasSuffix(own[0], "_resource_group"):
		return own
	case len(named) == 1: // "subnet" for acme_network_subnet
		return named
	}
	if len(facts.Diagnostics) > 0 {
		if best := spelledIn(facts.Diagnostics[0].Summary, configured); best != nil {
			return best
		}
	}
	if imported := about.typesIn(strings.Join(importCommands(issue), " ")); len(imported) > 0 {
		return imported
	}
	if addressed := addressedTypes(issue).only(about.isType); len(addressed) > 0 {
		return addressed
	}
	return configuredSuspect(facts, configured.only(about.owns))
}

// addressedTypes returns the types of the addresses that stand alone on a line of output.
func addressedTypes(issue *document) names {
	var types names
	for i := range issue.lines {
		if l := &issue.lines[i]; l.role == output && !l.Verbose {
			if addr, rest, ok := parseAddress(l.trimmed()); ok && rest == "" {
				types.add(addr.resource)
			}
		}
	}
	return types
}

// importCommands returns the lines on which the reporter imports something.
func importCommands(issue *document) []string {
	var commands []string
	for i := range issue.lines {
		if text := issue.lines[i].Text; containsAny(text, "terraform import ", "tofu import ") {
			commands = append(commands, text)
		}
	}
	return commands
}

// spelledIn returns the longest type whose name text has in plain words: "DNS records" for acme_dns_record.
func spelledIn(text string, types names) names {
	text = squeezer.Replace(lower(head(text, maxKey)))
	spelled := types.only(func(resource string) bool { return strings.Contains(text, squeezer.Replace(after(resource, "_"))) })
	if len(spelled) == 0 {
		return nil
	}
	return names{slices.MaxFunc(spelled, func(a, b string) int { return len(a) - len(b) })}
}

var squeezer = strings.NewReplacer(" ", "", "-", "", "_", "")

// mostMentionedFirst sorts types by how often a text has them.
func mostMentionedFirst(types names, text string) names {
	if len(types) < 2 {
		return types
	}
	counts := map[string]int{}
	for _, word := range tokens(text, isWord) {
		if strings.Contains(word, "_") {
			counts[word]++
		}
	}
	slices.SortStableFunc(types, func(a, b string) int { return counts[b] - counts[a] })
	return types
}

// isInstallError reports an error of terraform init, which no resource causes.
func isInstallError(summary string) bool {
	return hasAnyPrefix(summary, "Failed to query available", "Failed to resolve provider", "Failed to install provider", "Inconsistent dependency lock", "Incompatible provider version")
}

// configuredSuspect picks one of several configured types: the only one with the attribute that
// an error names, or else the only one that no other refers to. The rest are what that one needs.
func configuredSuspect(facts *Facts, types names) names {
	if len(types) < 2 {
		return nil
	}
	failed := ""
	if len(facts.Diagnostics) > 0 {
		failed = facts.Diagnostics[0].Attribute
	}
	var holders, needed names
	for _, block := range facts.Config {
		for _, argument := range block.Arguments {
			if argument.Path == failed && types.has(block.Type) {
				holders.add(block.Type)
			}
			for _, word := range tokens(argument.Expression, isWord) {
				if word != block.Type && types.has(word) && block.Mode == "resource" {
					needed.add(word)
				}
			}
		}
	}
	for _, suspects := range []names{holders, types.only(func(name string) bool { return !needed.has(name) })} {
		if len(suspects) == 1 {
			return suspects
		}
	}
	return nil
}
