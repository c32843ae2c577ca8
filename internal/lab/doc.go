// Package lab proves the catalog's workarounds with real Terraform and OpenTofu.
//
// A scenario provokes one fault of the provider in ./provider and reports the
// output to the tftriage binary, as a user would. If the bot names the right
// class, each workaround that the scenario expects is carried out in a copy of
// the broken workspace, by the remedy with that workaround's ID. A remedy takes
// its commands, names and snippets from the bot's text, so wrong advice fails.
// The proof is a clean plan, with no remote object lost unless the text warned of it.
//
// The lab is a module of its own, which keeps the plugin SDKs out of the bot's
// dependencies. All of this package is tests; README.md says how to run them.
package lab
