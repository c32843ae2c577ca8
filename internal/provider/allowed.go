package provider

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tftriage/tftriage/internal/provider/static"
)

// valueList is what a validator accepts, if that is a fixed list.
type valueList struct {
	values      []string
	ignoresCase bool
}

// maxValidatorNesting bounds validators that wrap or combine others.
const maxValidatorNesting = 6

// findAllowed takes the first list among validators that must all pass.
func (b *builder) findAllowed(a *Attribute, validators []static.Value) {
	list := b.firstList(validators, maxValidatorNesting)
	a.Allowed, a.IgnoresCase = list.values, list.ignoresCase
}

func (b *builder) firstList(validators []static.Value, levels int) valueList {
	for _, validator := range validators {
		if list := b.listOf(static.Force(validator), levels-1); list.values != nil {
			return list
		}
	}
	return valueList{}
}

func (b *builder) listOf(validator static.Value, levels int) valueList {
	if levels == 0 || !b.eval.Spend(1) {
		return valueList{}
	}
	switch validator := validator.(type) {
	case *static.Opaque:
		return b.listOfCall(validator, levels)
	case *static.Func:
		if validator.Params() != 2 {
			break
		}
		// A function that only hands its arguments on is the validator that it calls. Others are
		// not followed, since one can lead into something as large as a table of time zones.
		if strings.Contains(validator.Text(), ")(") {
			if call, ok := b.eval.Call(validator).(*static.Opaque); ok && call.Name == "" && call.Of != nil {
				return b.listOf(call.Of, levels-1)
			}
		}
		if validator.IsClosure() {
			return b.listOfClosure(validator, levels)
		}
	}
	return valueList{}
}

// listOfCall knows the validators of the SDK and of the framework.
func (b *builder) listOfCall(call *static.Opaque, levels int) valueList {
	if len(call.Args) == 0 {
		return valueList{}
	}
	switch name := call.Name; {
	case name == "StringInSlice" || name == "IntInSlice":
		values, _ := b.eval.Strings(call.Args[0])
		return valueList{values, isTrue(static.Force(call.Args[len(call.Args)-1]))}
	case name == "IsDayOfTheWeek":
		return valueList{namesOf(time.Sunday, time.Saturday), isTrue(static.Force(call.Args[0]))}
	case name == "IsMonth":
		return valueList{namesOf(time.January, time.December), isTrue(static.Force(call.Args[0]))}
	case name == "OneOf" || name == "OneOfCaseInsensitive":
		values, _ := b.eval.Strings(call.Variadic())
		return valueList{values, name != "OneOf"}
	case name == "All" || name == "AllDiag" || name == "ToDiagFunc" || strings.HasPrefix(name, "Value") && strings.HasSuffix(name, "sAre"):
		return b.firstList(call.Variadic().Items(), levels)
	case name == "Any" || name == "AnyDiag":
		var union valueList
		for _, alternative := range call.Variadic().Items() {
			list := b.listOf(alternative, levels-1)
			if f, ok := alternative.(*static.Func); symbolName(alternative) == "StringIsEmpty" || ok && f.Decl.Name() == "StringIsEmpty" {
				list.values = []string{""}
			}
			if list.values == nil || !b.eval.Spend(len(list.values)) {
				return valueList{}
			}
			union = valueList{append(union.values, list.values...), union.ignoresCase || list.ignoresCase}
		}
		return union
	}
	return valueList{}
}

func namesOf[T time.Weekday | time.Month](first, last T) []string {
	var names []string
	for value := first; value <= last; value++ {
		names = append(names, fmt.Sprint(value))
	}
	return names
}

// listOfClosure tries a provider's own validator on the list that it was made with. That is
// its list if it accepts a member and certainly refuses something else.
func (b *builder) listOfClosure(validator *static.Func, levels int) valueList {
	captured := b.eval.Captured(validator)
	for _, value := range captured {
		values, _ := b.eval.Strings(value)
		if len(values) > 0 && b.verdict(validator, values[0]) == Yes && b.verdict(validator, "an-unlikely-value") == No {
			swapped := strings.ToUpper(values[0])
			if swapped == values[0] {
				swapped = strings.ToLower(swapped)
			}
			return valueList{values, !slices.Contains(values, swapped) && b.verdict(validator, swapped) == Yes}
		}
	}
	// An adapter from the SDK's older kind of validator to its newer one.
	if len(captured) > 0 && strings.HasSuffix(strings.ToLower(validator.Decl.Name()), "todiagfunc") {
		return b.firstList(captured, levels)
	}
	return valueList{}
}

// verdict answers whether an SDK validator accepts a string.
func (b *builder) verdict(validator *static.Func, value string) Answer {
	errs := b.eval.Call(validator, static.String(value), static.String("key"))
	if results, ok := errs.(static.Tuple); ok {
		errs = static.Force(results[len(results)-1])
	}
	list, isList := errs.(*static.List)
	switch {
	case static.IsZero(errs), isList && !list.Open && len(list.Items()) == 0:
		return Yes
	case isList && !list.Open, symbolName(errs) == "Errorf":
		return No
	}
	return Unknown
}
