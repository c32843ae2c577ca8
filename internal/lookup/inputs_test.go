package lookup_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tftriage/tftriage/internal/gittest"
)

// declaring is a variables file. Each input's description is its name.
func declaring(names string) string {
	var text strings.Builder
	for name := range strings.FieldsSeq(names) {
		fmt.Fprintf(&text, "variable %q {\n  description = %[1]q\n}\n", name)
	}
	return text.String()
}

// refusedInputs is a report whose errors refuse inputs of one directory of the module.
func refusedInputs(dir, version string, names ...string) string {
	if dir != "" {
		dir = "//" + dir
	}
	block, errors := fmt.Sprintf("```hcl\nmodule \"files\" {\n  source = \"acme/storage/acme%s\"\n", dir), ""
	if version != "" {
		block += fmt.Sprintf("  version = %q # ours\n", version)
	}
	for _, name := range names {
		block, errors = block+"  "+name+" = 1\n", errors+inputError(name)
	}
	return block + "}\n```\n\n" + errors
}

func inputError(name string) string {
	return fmt.Sprintf("```\nError: Unsupported argument\n\n  on main.tf line 4, in module \"files\":\n   4:   %s = 1\n\n"+
		"An argument named %[1]q is not expected here.\n```\n", name)
}

const guideInParts = `# Upgrading

- With 'fast_path', a zone is no longer chosen for you.

## Variables and outputs

1. Removed variables:
   - 'fast_path' - it is always on
   - 'make_role'
   - Cold shelves:
     - 'make_role' has been replaced with 'create'
     - 'depth'
   - The former tape sub-module
     - 'spool' was replaced by 'create'
2. Renamed variables:
   - Those with a prefix:
     - 'old_size' -> 'size'
   - 'cold-shelves' sub-module
     - 'old_size' -> 'capacity'
   - 'span' -> 'size'
3. Removed outputs:
   - 'secret' - use 'size'

## Also

These were removed:

- 'tint'

## Cold shelves module

'shade' was renamed to 'size'.
`

func TestAGuidesItemAppliesToThePartThatItIsListedUnder(t *testing.T) {
	const root, shelves, old, kept = "", "modules/cold-shelves", "fast_path make_role depth spool old_size span secret tint shade", "create size capacity"
	m := gittest.New(t)
	m.Commit("Start", gittest.Files{"variables.tf": declaring(old), shelves + "/variables.tf": declaring(old)})
	m.Tag("v1.0.0")
	m.Commit("Break", gittest.Files{
		"variables.tf": declaring(kept), shelves + "/variables.tf": declaring(kept), "UPGRADE-2.0.md": strings.NewReplacer("'", "`", "\n", "\r\n").Replace(guideInParts),
	})
	m.Tag("v2.0.0")
	for _, c := range []struct {
		dir, name, use string
		line           int // of the guide, or zero
	}{
		{root, "fast_path", "", 8}, {root, "make_role", "", 9}, {shelves, "make_role", "create", 11},
		{root, "depth", "", 0}, {shelves, "depth", "", 12}, {root, "spool", "", 0}, {shelves, "spool", "", 0},
		{root, "old_size", "size", 17}, {shelves, "old_size", "capacity", 19}, {root, "span", "size", 20}, {shelves, "span", "", 0},
		{root, "secret", "", 0}, {root, "tint", "", 28}, {shelves, "tint", "", 28}, {root, "shade", "", 0}, {shelves, "shade", "size", 32},
	} {
		findings := lookUpModule(t, m, nil, refusedInputs(c.dir, "2.0.0", c.name)).Findings
		if len(findings) != 1 || len(findings[0].Links) != 1 {
			t.Fatalf("%+v: got %+v", c, findings)
		}
		_, use, _ := strings.Cut(findings[0].Detail, "use `")
		use, _, _ = strings.Cut(use, "`")
		line := 0
		if link := findings[0].Links[0]; link.File == "UPGRADE-2.0.md" {
			line = link.Line
		}
		if use != c.use || line != c.line {
			t.Errorf("%+v: got %q from line %d", c, use, line)
		}
	}
}

func TestAnInputAcrossReleases(t *testing.T) {
	m := gittest.New(t)
	release := func(tag, names string) {
		m.Commit("Release", gittest.Files{"variables.tf": declaring("storage_class " + names)})
		m.Tag(tag)
	}
	release("v1.0.0", "old_size guard")
	release("v2.0.0", "old_size pause")
	release("v2.1.0", "old_size old_mode")
	release("v2.2.0", "old_size old_mode pause")
	m.Commit("Guide", gittest.Files{"docs/UPGRADE-3.0.md": "- `old_size` -> `size`\n- `old_mode` -> `mode`\n"})
	release("v3.0.0", "size mode guard pause")
	const (
		modeAdded   = "The input `old_mode` was added in 2.1.0: upgrade the module. [variable v2.1.0] answers"
		modeRenamed = "The input `old_mode` was renamed in 3.0.0: use `mode`. [upgrade guide v3.0.0] answers"
	)
	for name, c := range map[string]struct{ body, want string }{
		"a constraint below the renaming":      {refusedInputs("", "~> 2.0", "old_mode"), modeAdded},
		"a constraint above it":                {refusedInputs("", ">= 2.1", "old_mode"), modeRenamed},
		"a constraint across it":               {refusedInputs("", ">= 2.0, < 4", "old_mode"), ""},
		"a constraint that nothing meets":      {refusedInputs("", "~> 9.0", "old_mode"), ""},
		"a constraint outranks a version":      {"Module version: 3.0.0\n\n" + refusedInputs("", "~> 2.0", "old_mode"), modeAdded},
		"no version, and two answers":          {refusedInputs("", "", "old_mode"), ""},
		"no version, and the newest has it":    {refusedInputs("", "", "size"), ""},
		"no version, and one answer":           {refusedInputs("", "", "old_size"), "The input `old_size` was renamed in 3.0.0: use `size`. [upgrade guide v3.0.0] answers"},
		"back in the next major version":       {refusedInputs("", "2.0.0", "guard"), "The input `guard` was removed in 2.0.0. The name is back in 3.0.0. You are on 2.0.0. [variable in 1.0.0 v1.0.0] answers"},
		"back in the same major version":       {refusedInputs("", "2.1.0", "pause"), "The input `pause` was added in 2.2.0: upgrade the module. You are on 2.1.0. [variable v2.2.0] answers"},
		"later names":                          {refusedInputs("", "2.1.0", "size", "mode"), "On your version, the input `size` is `old_size`: it was renamed in 3.0.0. `mode` is `old_mode` before 3.0.0. You are on 2.1.0. [upgrade guide v3.0.0] answers"},
		"the earlier name is too new as well":  {refusedInputs("", "2.0.0", "mode"), "The input `mode` was added in 3.0.0: upgrade the module. You are on 2.0.0. [variable v3.0.0] answers"},
		"the earlier name is in some releases": {refusedInputs("", "~> 2.0", "mode"), ""},
		"misspelt":                             {refusedInputs("", "2.0.0", "storage_calss"), "Did you mean `storage_class`? The module has no input `storage_calss`. You are on 2.0.0. [variable v2.0.0] answers"},
		"misspelt, in an unknown module":       {inputError("storage_calss"), ""},
	} {
		t.Run(name, func(t *testing.T) {
			var want []string
			if c.want != "" {
				want = append(want, c.want)
			}
			expectSaid(t, lookUpModule(t, m, nil, c.body), want...)
		})
	}

	// Without a version, releases that were outdated years ago do not count.
	m.Now = m.Now.AddDate(3, 0, 0)
	expectSaid(t, lookUpModule(t, m, nil, refusedInputs("", "", "old_mode")), modeRenamed)
}
