package config

import (
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/tftriage/tftriage/internal/ghdata"
	"github.com/tftriage/tftriage/internal/rule"
	"github.com/tftriage/tftriage/internal/spelling"
)

// meaning checks what a schema cannot, in settings of the right shape.
func (c *checker) meaning(settings *Settings) {
	c.atMost("upstreams", settings.Upstreams, 3)
	for i, upstream := range settings.Upstreams {
		if !ghdata.IsFullName(upstream) {
			c.reportAt(at("upstreams", i),
				"expected OWNER/NAME, such as acme/terraform-provider-acme, found %s", quote(upstream))
		}
	}
	c.atMost("history.resource_files", settings.History.ResourceFiles, 10)
	for i, pattern := range settings.History.ResourceFiles {
		_, err := path.Match(pattern, "")
		if err != nil || strings.Count(pattern, "{name}")+strings.Count(pattern, "{type}") != 1 {
			c.reportAt(at("history.resource_files", i),
				"expected a path with one {name} or {type} in it, such as internal/*/{name}_resource.go, found %s", quote(pattern))
		}
	}
	c.patterns(*settings)
	c.timezone(&settings.Digest.Timezone)
	c.classes(*settings)
	for i, id := range settings.Rules.Off {
		settings.Rules.Off[i] = strings.ToLower(id)
	}
}

// unknownRules finds the entries of rules.off that silence nothing.
func (c *checker) unknownRules(rules RuleSettings) Problems {
	var ids []string
	for _, known := range rule.All() {
		ids = append(ids, known.ID)
	}
	var problems Problems
	for i, id := range rules.Off {
		if slices.Contains(ids, id) || len(problems) == maxProblems {
			continue
		}
		advice := "if a release deleted it, remove this entry"
		if nearest, ok := spelling.Nearest(id, ids); ok {
			advice = fmt.Sprintf("did you mean %q?", nearest)
		}
		path := at("rules.off", i)
		problems = append(problems, Problem{c.lines[path], fmt.Sprintf("%s: unknown rule %s; %s", path, quote(id), advice)})
	}
	return problems
}

var (
	loginPattern    = regexp.MustCompile(`^@?[\w*\[\]-]+$`)
	resourcePattern = regexp.MustCompile(`^[\w*-]+$`)
)

// patterns finds the patterns that would match nothing, and so must be mistakes.
func (c *checker) patterns(settings Settings) {
	for i, login := range settings.Ignore.Authors {
		if !loginPattern.MatchString(login) {
			c.reportAt(at("ignore.authors", i), "expected one login, found %s; write several as [a, b]", quote(login))
		}
	}
	for _, pattern := range slices.Sorted(maps.Keys(settings.Labels.Resources)) {
		if !resourcePattern.MatchString(pattern) {
			c.reportAt(child("labels.resources", pattern), "expected a resource type, in which only * is special, such as acme_dns_*")
		}
	}
	if slices.EqualFunc(settings.Labels.Apply, []string{"true"}, strings.EqualFold) {
		c.reportAt("labels.apply", `expected a list of labels; write ["*"] for all`)
	}
}

func (c *checker) atMost(key string, list []string, limit int) {
	if len(list) > limit {
		c.reportAt(key, "expected at most %d entries, found %d", limit, len(list))
	}
}

var zoneWord = regexp.MustCompile(`[a-z]+`)

// timezone checks a zone's name, and mends its letter case where it can.
func (c *checker) timezone(name *string) {
	capitalised := zoneWord.ReplaceAllStringFunc(strings.ToLower(*name), func(word string) string {
		return strings.ToUpper(word[:1]) + word[1:]
	})
	for _, candidate := range []string{*name, capitalised, strings.ToUpper(*name)} {
		// "Local" would differ from one replica to the next.
		if _, err := time.LoadLocation(candidate); err == nil && candidate != "Local" {
			*name = candidate
			return
		}
	}
	c.reportAt("digest.timezone", "unknown time zone %s; expected an IANA name, such as Europe/Berlin or UTC", quote(*name))
}

func (c *checker) reportAt(path, format string, args ...any) {
	c.report(c.lines[path], path, format, args...)
}
