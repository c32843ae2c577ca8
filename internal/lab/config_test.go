package lab

import (
	"fmt"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclwrite"

	"github.com/tftriage/tftriage/internal/lab/provider"
)

const mainFile = "main.tf"

// require sets the provider's version constraint.
func (w *workspace) require(constraint string) {
	w.write("versions.tf", fmt.Sprintf(`terraform {
  required_providers {
    acme = { source = "acme/acme", version = %q }
  }
}
`, constraint))
}

// install moves the workspace to a release.
func (w *workspace) install(release provider.Release) {
	w.require(string(release))
	w.succeed("init", "-upgrade")
}

// edit changes the configuration.
func (w *workspace) edit(change func(file *hclwrite.Body)) {
	file := w.parse(w.read(mainFile))
	change(file.Body())
	w.write(mainFile, string(file.Bytes()))
}

// editResource changes the resource at an address.
func (w *workspace) editResource(address string, change func(resource *hclwrite.Body)) {
	w.edit(func(file *hclwrite.Body) { change(w.resourceIn(file, address).Body()) })
}

func (w *workspace) removeResource(address string) {
	w.edit(func(file *hclwrite.Body) { file.RemoveBlock(w.resourceIn(file, address)) })
}

// merge writes a snippet into a resource, replacing arguments of the same name.
func (w *workspace) merge(address, snippet string) {
	addition := w.parse(snippet + "\n").Body()
	w.editResource(address, func(resource *hclwrite.Body) {
		for name, attribute := range addition.Attributes() {
			resource.SetAttributeRaw(name, attribute.Expr().BuildTokens(nil))
		}
		for _, block := range addition.Blocks() {
			resource.AppendBlock(block)
		}
	})
}

func (w *workspace) resourceIn(file *hclwrite.Body, address string) *hclwrite.Block {
	block := file.FirstMatchingBlock("resource", strings.Split(address, "."))
	if block == nil {
		w.t.Fatalf("the configuration has no %s", address)
	}
	return block
}

func (w *workspace) parse(text string) *hclwrite.File {
	file, diags := hclwrite.ParseConfig([]byte(text), mainFile, hcl.InitialPos)
	if diags.HasErrors() {
		w.t.Fatalf("%v in:\n%s", diags, text)
	}
	return file
}
