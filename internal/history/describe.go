package history

import "github.com/tftriage/tftriage/internal/history/schema"

// describe says what a commit did, in its closest tie to the issue.
func (k *candidate) describe(c *clues) string {
	switch {
	case k.crash == onLine:
		return "changed the line that panics, in `" + c.crash.function + "`"
	case k.crash != untouched:
		return "changed `" + c.crash.function + "`, where the panic is"
	case len(k.schemaChanges) > 0:
		return schema.Describe(k.schemaChanges)
	case k.code != "":
		return "deals with the error `" + k.code + "`"
	case k.saysAttribute && k.isFix:
		return "is a fix for `" + k.attribute + "`"
	case k.usesAttribute:
		return "changed code that uses `" + k.attribute + "`"
	case k.saysAttribute:
		return "is about `" + k.attribute + "`"
	case k.suspect != nil && k.isFix && k.shared != 0:
		return "is a fix for " + k.shared.first() + " in `" + k.suspect.scope.typ + "`"
	case k.suspect != nil && k.isFix && len(k.effect.schema) == 0:
		return "is a fix in `" + k.suspect.scope.typ + "`"
	case k.suspect != nil && len(k.effect.schema) > 0 && k.suspect != &c.suspects[0]:
		return schema.Describe(k.effect.schema) + " in `" + k.suspect.scope.typ + "`"
	case k.suspect != nil:
		return k.effect.describe(k.suspect.scope)
	}
	return "names the resource"
}

// describeCause leaves out that a commit is a fix, which would read as the cure.
func (k *candidate) describeCause(c *clues) string {
	change := *k
	change.isFix = false
	return change.describe(c)
}
