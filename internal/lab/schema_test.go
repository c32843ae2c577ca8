package lab

import (
	"bytes"
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/tftriage/tftriage/internal/lab/provider"
)

// flags are what both the tool and tftriage report of an attribute. A block has none.
type flags struct {
	Required, Optional, Computed, Sensitive, Deprecated bool
}

// toolBlock is a block in the output of `providers schema -json`.
type toolBlock struct {
	Attributes map[string]flags
	BlockTypes map[string]struct{ Block toolBlock } `json:"block_types"`
}

func (b toolBlock) flatten(prefix string, into map[string]flags) map[string]flags {
	for name, attribute := range b.Attributes {
		into[prefix+name] = attribute
	}
	for name, nested := range b.BlockTypes {
		into[prefix+name] = flags{}
		nested.Block.flatten(prefix+name+".", into)
	}
	return into
}

// readType is a line of `tftriage schema --format json`.
type readType struct {
	Type, Timeouts string
	Complete       bool
	Attributes     []struct {
		flags
		Path  string
		Block bool
	}
}

// TestSchemaFromSource compares what tftriage reads in the provider's source with what the built provider says of itself.
func TestSchemaFromSource(t *testing.T) {
	withEachTool(t, func(t *testing.T, tool tool) {
		var output struct {
			Providers map[string]struct {
				Resources map[string]struct{ Block toolBlock } `json:"resource_schemas"`
			} `json:"provider_schemas"`
		}
		w := newWorkspace(t, tool, string(provider.Current), "")
		check(t, json.Unmarshal([]byte(w.succeed("providers", "schema", "-json")), &output))
		built, read := slices.Collect(maps.Values(output.Providers))[0].Resources, schemaFromSource(t)
		if want, got := slices.Sorted(maps.Keys(built)), slices.Sorted(maps.Keys(read)); !slices.Equal(want, got) {
			t.Fatalf("read the types %v, want %v", got, want)
		}
		incomplete := 0
		for name, resource := range built {
			if _, has := resource.Block.BlockTypes["timeouts"]; has != (read[name].Timeouts == "yes") {
				t.Errorf("%s: timeouts are %q", name, read[name].Timeouts)
			}
			delete(resource.Block.BlockTypes, "timeouts")
			want, got := resource.Block.flatten("", map[string]flags{}), map[string]flags{}
			for _, a := range read[name].Attributes {
				if got[a.Path] = a.flags; a.Block {
					got[a.Path] = flags{}
				}
			}
			// The SDK adds an id of its own.
			delete(want, "id")
			delete(got, "id")
			// A type that depends on the release, which the source does not tell, is read with the arguments of all.
			if !read[name].Complete {
				incomplete++
				maps.DeleteFunc(got, func(path string, _ flags) bool { _, exists := want[path]; return !exists })
			}
			if !maps.Equal(want, got) {
				t.Errorf("%s: read %+v, want %+v", name, got, want)
			}
		}
		if incomplete > len(built)/10 {
			t.Errorf("%d of %d types are incomplete", incomplete, len(built))
		}
	})
}

func schemaFromSource(t *testing.T) map[string]readType {
	t.Helper()
	dir := t.TempDir()
	check(t, os.CopyFS(filepath.Join(dir, "provider"), os.DirFS("provider")))
	run := func(name string, args ...string) []byte {
		cmd := exec.CommandContext(t.Context(), name, args...)
		cmd.Dir, cmd.Env, cmd.Stderr = dir, []string{"PATH=" + os.Getenv("PATH")}, t.Output()
		output, err := cmd.Output()
		check(t, err)
		return output
	}
	run("git", "init", "--initial-branch=main")
	run("git", "add", ".")
	run("git", "-c", "user.name=Lab", "-c", "user.email=lab@acme.example", "commit", "-m", "Add the provider")
	bot, err := botBinary()
	check(t, err)
	types := map[string]readType{}
	for line := range bytes.Lines(run(bot, "schema", "--format", "json")) {
		var read readType
		check(t, json.Unmarshal(line, &read))
		types[read.Type] = read
	}
	return types
}
