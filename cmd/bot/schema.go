package main

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tftriage/tftriage/internal/git"
	"github.com/tftriage/tftriage/internal/history"
	"github.com/tftriage/tftriage/internal/history/record"
	"github.com/tftriage/tftriage/internal/jsonline"
	"github.com/tftriage/tftriage/internal/provider"
	"github.com/tftriage/tftriage/internal/spelling"
)

// schemaCacheSize is large enough to cache the helper files that many types share.
const schemaCacheSize = 128 << 20

func newSchemaCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "schema [TYPE[.PATH]]",
		Short: "Print a provider's schema at a release, read from its source",
		Example: "  tftriage schema acme_queue.retry --git-dir terraform-provider-acme --at 2.4.0\n" +
			"  tftriage schema data.acme_zone\n  tftriage schema provider\n  tftriage schema --format json",
		Args: cobra.MaximumNArgs(1),
	}
	gitDir := cmd.Flags().String("git-dir", ".", "a clone of the provider, in `DIR`")
	at := cmd.Flags().String("at", "", "the release to read, as a `VERSION`; by default the clone's HEAD")
	format := addFormatFlag(cmd, "text", "json")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		repo, err := git.Open(cmd.Context(), *gitDir)
		if err != nil {
			return err
		}
		commit, err := findCommit(cmd, repo, *at)
		if err != nil {
			return err
		}
		reader := provider.NewReader(cmd.Context(), repo, provider.NewCache(schemaCacheSize))
		types, notFound := selectTypes(reader.At(commit), args)
		if err := reader.Close(); err != nil {
			return err
		}
		if missing := reader.Missing(); missing > 0 {
			fmt.Fprintf(cmd.ErrOrStderr(), "tftriage: warning: files that are too large or not in the clone were not read (%d); a clone made with --filter lacks files\n", missing)
		}
		if notFound != nil {
			return notFound
		}
		return writeTypes(cmd.OutOrStdout(), types, format.value, len(args) > 0)
	}
	return cmd
}

// findCommit returns the commit of a release, or HEAD's.
func findCommit(cmd *cobra.Command, repo git.Repo, version string) (string, error) {
	if version = strings.ToLower(strings.TrimSpace(version)); version == "" || version == "head" {
		return repo.Head(cmd.Context())
	}
	tags, err := repo.Tags(cmd.Context())
	if err != nil {
		return "", err
	}
	wanted, isRelease := record.ParseVersion(version)
	for _, tag := range tags {
		if v, ok := record.ParseVersion(tag.Name); ok && isRelease && v.Equal(wanted) || strings.TrimPrefix(tag.Name, "v") == strings.TrimPrefix(version, "v") {
			return tag.Commit, nil
		}
	}
	return "", fmt.Errorf("the clone has no tag for %q; if that release exists, run `git fetch --tags` in it", version)
}

// selectTypes returns the type that the argument names, with only the attributes that it names, or all types.
func selectTypes(release *provider.Release, args []string) ([]*provider.Type, error) {
	if len(args) == 0 {
		if types := release.Types(); len(types) > 0 {
			return types, nil
		}
		return nil, errors.New("found no resource or data source; is this the clone of a provider?")
	}
	var t *provider.Type
	first, path, _ := strings.Cut(strings.ToLower(args[0]), ".")
	if first == "provider" {
		if t = release.Config(); t == nil {
			return nil, errors.New("found no schema of the provider's own block")
		}
	} else {
		name, err := history.ParseName(args[0])
		if err != nil {
			return nil, err
		}
		typ, data, attribute := name.Parts()
		if t, path = release.Type(typ, data), attribute; t == nil {
			t = release.Type(typ, true)
		}
		if t == nil {
			return nil, notFoundError(typ, "this release", release.TypeNames(data))
		}
	}
	if path == "" {
		return []*provider.Type{t}, nil
	}
	named := t.Find(path)
	if len(named) == 0 {
		var paths []string
		for _, a := range t.Attributes {
			paths = append(paths, a.Path)
		}
		return nil, notFoundError(path, t.Name, paths)
	}
	part := *t
	part.Attributes = slices.DeleteFunc(slices.Clone(t.Attributes), func(a provider.Attribute) bool {
		return !slices.ContainsFunc(named, func(n provider.Attribute) bool { return strings.HasPrefix(a.Path+".", n.Path+".") })
	})
	return []*provider.Type{&part}, nil
}

func notFoundError(name, place string, known []string) error {
	if nearest, ok := spelling.Nearest(name, known); ok && nearest != name {
		return fmt.Errorf("found no %q in %s; did you mean %q?", name, place, nearest)
	}
	return fmt.Errorf("found no %q in %s", name, place)
}

func writeTypes(w io.Writer, types []*provider.Type, format string, detailed bool) error {
	if format == "json" {
		for _, t := range types {
			if err := jsonline.Write(w, t); err != nil {
				return err
			}
		}
		return nil
	}
	if detailed {
		return writeType(w, types[0])
	}
	return writeTypeList(w, types)
}
