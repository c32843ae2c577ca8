package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tftriage/tftriage/internal/gh"
)

// choice is a flag that takes one of a few words, the first by default.
type choice struct {
	value   string
	allowed []string
}

func addFormatFlag(cmd *cobra.Command, formats ...string) *choice {
	format := &choice{value: formats[0], allowed: formats}
	cmd.Flags().Var(format, "format", "what to print")
	return format
}

func (c *choice) String() string { return c.value }
func (c *choice) Type() string   { return strings.Join(c.allowed, "|") }

func (c *choice) Set(value string) error {
	if value = strings.ToLower(value); !slices.Contains(c.allowed, value) {
		return fmt.Errorf("choose one of %s", strings.Join(c.allowed, ", "))
	}
	c.value = value
	return nil
}

// repoName is a flag that takes OWNER/NAME.
type repoName string

func (r *repoName) String() string { return string(*r) }
func (r *repoName) Type() string   { return "OWNER/NAME" }

func (r *repoName) Set(value string) error {
	repo, err := gh.ParseRepo(value)
	*r = repoName(repo.FullName)
	return err
}
