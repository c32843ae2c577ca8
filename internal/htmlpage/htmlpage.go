// Package htmlpage holds what the trial report and the backlog's review page share.
// Each is one file that makes no request, with its rows as JSON that a script draws.
//
// assets/layout.html frames a page and sets its security policy. assets/common.css has
// the common styles, and assets/common.js the filters, the search and the paged list.
package htmlpage

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"html/template"
	"io"
)

var (
	//go:embed assets/layout.html
	layout string
	//go:embed assets/common.css
	commonStyle string
	//go:embed assets/common.js
	commonScript string
)

// Page is one kind of page. Its style and script follow the common ones.
type Page struct {
	// Body is the source of an html/template for the inside of <body>.
	Body          string
	Funcs         template.FuncMap
	Style, Script string
}

// Write writes the page. The template is executed with view, and the script finds data in `data`.
func (p Page) Write(w io.Writer, title string, view, data any) error {
	page := template.Must(template.New("layout").Funcs(p.Funcs).Parse(layout))
	template.Must(page.New("body").Parse(p.Body))
	script := commonScript + p.Script
	// The policy lets only the script with this hash run.
	hash := sha256.Sum256([]byte(script))
	return page.Execute(w, struct {
		Title, ScriptHash string
		Style             template.CSS
		Script            template.JS
		View, Data        any
	}{title, base64.StdEncoding.EncodeToString(hash[:]), template.CSS(commonStyle + p.Style), template.JS(script), view, data})
}
