package evidence

import (
	"strconv"
	"strings"
)

// frameFinder follows a trace word by word, so that lost line breaks do not matter.
type frameFinder struct {
	owns  func(path string) bool
	frame Frame
	done  bool
}

func (f *frameFinder) read(text string) {
	for word := range strings.FieldsSeq(text) {
		if f.done {
			return
		}
		file, position, isFile := strings.Cut(word, ".go:")
		switch {
		case isFile && f.frame.Function != "" && !isProviderCode(file) && containsAny(file, "/pkg/mod/", "@v"):
			f.frame = Frame{} // a dependency after all
		case isFile && (f.frame.Function != "" || isProviderCode(file)):
			f.frame.Line, _ = strconv.Atoi(head(leading(position, isDigit), 7))
			f.frame.File, f.done = relativeFile(file+".go"), true
		case !isFile && strings.Contains(word, "(") && strings.Contains(word, "."):
			if f.done = f.frame.Function != ""; !f.done && f.owns(word) {
				f.frame.Function = functionName(word)
			}
		}
	}
}

// isProviderCode tells the provider's own packages from the SDK's and other libraries.
func isProviderCode(path string) bool {
	if containsAny(path, "/vendor/", "/pkg/mod/", "terraform-plugin-") {
		return false
	}
	return containsAny(path, "terraform-provider-", "/internal/provider", "/internal/service")
}

// isProgramCode is for a provider whose module has another name: it rules out Go's and Terraform's own packages.
func isProgramCode(call string) bool {
	host, _, hasPath := strings.Cut(call, "/")
	return (strings.HasPrefix(call, "main.") || hasPath && strings.Contains(host, ".") && !strings.Contains(host, "(")) &&
		!containsAny(call, "/vendor/", "golang.org/", "hashicorp/terraform", "hashicorp/go-", "hashicorp/hcl", "opentofu/opentofu", "zclconf/")
}

// functionName returns "(*ZoneResource).Read" for host/pkg.(*ZoneResource).Read(0x1, ...
func functionName(call string) string {
	name := after(call[strings.LastIndexByte(call, '/')+1:], ".")
	if open := strings.LastIndexByte(name, '('); open > 0 && !strings.HasPrefix(name[open:], "(*") {
		name = name[:open]
	}
	name = strings.ReplaceAll(name, "[...]", "")
	if len(name) > maxPath || leading(name, func(c byte) bool { return isPath(c) || c == '(' || c == ')' || c == '*' }) != name {
		return ""
	}
	return strings.Clone(name)
}

// relativeFile removes the build machine's directories from a source file's path.
func relativeFile(path string) string {
	if i := strings.LastIndex(path, "terraform-provider-"); i >= 0 && strings.Contains(path[i:], "/") {
		path = after(path[i:], "/")
		if major := leading(strings.TrimPrefix(path, "v"), isDigit); major != "" {
			path = strings.TrimPrefix(path, "v"+major+"/")
		}
	} else if i := strings.Index(path, "/internal/"); i >= 0 {
		path = path[i+1:]
	} else {
		path = path[strings.LastIndexByte(path, '/')+1:]
	}
	if len(path) > maxPath || strings.Contains(path, "..") || leading(path, func(c byte) bool { return isName(c) || c == '.' || c == '/' }) != path {
		return ""
	}
	return strings.Clone(path)
}
