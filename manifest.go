// Package tftriage holds the GitHub App's manifest. It is here because app.yml
// belongs at the root, and Go embeds only files at or below a package's folder.
// The program is cmd/bot.
package tftriage

import _ "embed" // for go:embed

// Manifest is the text of app.yml.
//
//go:embed app.yml
var Manifest string
