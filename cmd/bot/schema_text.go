package main

import (
	"fmt"
	"io"
	"path"
	"strings"
	"text/tabwriter"

	"github.com/tftriage/tftriage/internal/provider"
	"github.com/tftriage/tftriage/internal/terminal"
)

func typeAddress(t *provider.Type) string {
	if t.Data {
		return "data." + t.Name
	}
	return t.Name
}

func writeTypeList(w io.Writer, types []*provider.Type) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "TYPE\tATTRIBUTES\tDEFINED AT")
	for _, t := range types {
		count := fmt.Sprint(len(t.Attributes))
		if !t.Complete {
			count += " or more"
		}
		fmt.Fprintf(table, "%s\t%s\t%s:%d\n", typeAddress(t), count, terminal.Safe(t.File), t.Line)
	}
	return table.Flush()
}

func writeType(w io.Writer, t *provider.Type) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "%s, at %s:%d\nImporter: %s. Timeouts: %s.\n", terminal.Safe(typeAddress(t)), terminal.Safe(t.File), t.Line, t.Importer, t.Timeouts)
	if t.Deprecation != "" {
		fmt.Fprintf(table, "Deprecated: %s\n", oneLine(t.Deprecation))
	}
	if !t.Complete {
		fmt.Fprintln(table, "Some of its code could not be followed, so it may have more attributes.")
	}
	fmt.Fprintln(table)
	for _, a := range t.Attributes {
		fmt.Fprintf(table, "%s\t%s\t%s:%d\t%s\n", a.Path, kindText(a), terminal.Safe(path.Base(a.File)), a.Line, oneLine(strings.Join(traits(a), ", ")))
	}
	return table.Flush()
}

func oneLine(text string) string { return terminal.Safe(strings.Join(strings.Fields(text), " ")) }

func kindText(a provider.Attribute) string {
	switch {
	case a.Kind == "":
		return "unknown"
	case a.Block && a.Kind == "object":
		return "block"
	case a.Block:
		return a.Kind + " of blocks"
	case a.Element != "":
		return a.Kind + " of " + a.Element + "s"
	}
	return a.Kind
}

func traits(a provider.Attribute) []string {
	var found []string
	add := func(holds bool, text string) {
		if holds {
			found = append(found, text)
		}
	}
	add(a.Required, "required")
	add(a.Optional, "optional")
	add(a.Computed, "computed")
	add(a.Sensitive, "sensitive")
	add(a.ForceNew, "forces replacement")
	add(a.MayForceNew, "may force replacement")
	add(a.MaxItems > 0, fmt.Sprintf("at most %d", a.MaxItems))
	add(a.Default != "", "default "+a.Default)
	add(a.SuppressesDiff, "own comparison")
	add(a.OwnHash, "own hash")
	add(len(a.Allowed) > 0, fmt.Sprintf("one of %q", a.Allowed))
	add(a.IgnoresCase, "in any letter case")
	add(a.Removed, "removed")
	add(a.Partial, "not read in full")
	add(a.Deprecated, strings.TrimSuffix("deprecated: "+a.Deprecation, ": "))
	return found
}
