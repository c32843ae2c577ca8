// Package rule names the rules behind the bot's claims, so that each can be measured,
// and switched off in the settings.
package rule

// Rule is one way to arrive at a claim.
type Rule struct {
	// ID is what reports and settings call it: "fix-guards-crash".
	ID string
	// Meaning is one sentence for a maintainer.
	Meaning string
}

var all []Rule

// All lists every rule.
func All() []Rule { return all }

// define adds a rule, and returns its ID.
func define(id, meaning string) string {
	all = append(all, Rule{id, meaning})
	return id
}
