package evidence

import "strings"

// maxConstraintParts bounds the comma-separated parts of a version constraint.
const maxConstraintParts = 4

// operators are in the order in which to try them: the longer first.
var operators = []string{"~>", ">=", "<=", "!=", ">", "<", "="}

// constraintAt reads the version constraint that s starts with, and returns its length
// in s. The constraint is rebuilt from its operators and numbers, as in ">= 2.0, < 3.0".
// It is empty if s starts with none, or with an exact version.
func constraintAt(s string) (constraint string, length int) {
	var parts []string
	exact := false
	for rest := s; len(parts) < maxConstraintParts; {
		operator, number, remainder := cutConstraintPart(rest)
		if number == "" || operator == "=" && len(parts) > 0 {
			break
		}
		exact = exact || operator == "="
		parts, length = append(parts, operator+" "+number), len(s)-len(remainder)
		rest = strings.TrimPrefix(strings.TrimLeft(remainder, ", "), "and ")
	}
	if exact {
		return "", 0
	}
	return strings.Join(parts, ", "), length
}

// cutConstraintPart reads ">= 2.1" or "2.1.x". The number is empty if s starts with neither.
func cutConstraintPart(s string) (operator, number, rest string) {
	for _, candidate := range operators {
		if strings.HasPrefix(s, candidate) {
			operator = candidate
			break
		}
	}
	s = strings.TrimPrefix(strings.TrimLeft(s[len(operator):], " "), "v")
	digits := leading(head(s, 24), func(c byte) bool { return isDigit(c) || c == '.' })
	number, rest = strings.TrimRight(digits, "."), s[len(digits):]
	wildcard := strings.HasSuffix(digits, ".") && hasAnyPrefix(rest, "x", "*")
	if wildcard {
		rest = strings.TrimLeft(rest, "x*.")
	}
	switch {
	case number == "" || operator == "" && !wildcard:
		return "", "", s
	case versionAt(number+".0") == "" && versionAt(number) == "", rest != "" && (isLetter(rest[0]) || rest[0] == '%'):
		return "", "", s
	case wildcard && (operator == "" || operator == "~>") && strings.Count(number, ".") < 2:
		return "~>", number + ".0", rest
	case operator == "": // 2.1.0.x
		return "", "", s
	}
	return operator, number, rest
}

// noteConstraint keeps the most trusted constraint on the provider, and of equals the first.
func (r *versionReader) noteConstraint(constraint string, trust rank) {
	if constraint != "" && (r.constraint == "" || trust < r.constraintRank) {
		r.constraint, r.constraintRank = constraint, trust
	}
}

// readConstraints looks for a constraint on the provider in a line of prose or output.
func (r *versionReader) readConstraints(text string, from role, under field) {
	if from == output && !isVersionField(under) && !strings.Contains(text, "versions matching") || !containsAny(text, ">", "<", ".x", ".X", ".*") {
		return
	}
	text = lower(head(text, maxKey))
	for i := 0; i < len(text); i++ {
		if i > 0 && strings.IndexByte(" \t`\"'(:=*", text[i-1]) < 0 || strings.HasPrefix(text[i:], ">") && strings.HasSuffix(text[:i], "=") {
			continue
		}
		constraint, length := constraintAt(text[i:])
		if constraint == "" {
			continue
		}
		before, rest := strings.TrimSuffix(strings.TrimRight(text[:i], ` "`), "matching"), text[i+length:]
		i += length
		named, adjacent := r.about.ownerBefore(before)
		switch {
		case under == providerVersionField && (named == nobody || named == provider), isVersionField(under) && named == provider && adjacent:
			r.noteConstraint(constraint, stated)
		case named == provider && adjacent && from == output:
			r.noteConstraint(constraint, observed)
		case named == provider && adjacent || named == nobody && r.about.ownerAfter(rest) == provider:
			// "It works with provider < 3.0" is about versions that the reporter does not use.
			clause, _ := firstClause(rest)
			if works, _ := verdict(lastClause(before) + " " + clause); !works {
				r.noteConstraint(constraint, implied)
			}
		}
	}
}
