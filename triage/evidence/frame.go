package evidence

import (
	"strconv"
	"strings"
)

// maxFrames bounds the frames that are kept of one trace.
const maxFrames = 8

// frameFinder follows a trace word by word, so that lost line breaks do not matter.
type frameFinder struct {
	owns   func(path string) bool
	frames []Frame
	// awaitsFile tells that the last call read is the last of frames.
	awaitsFile bool
}

func (f *frameFinder) read(text string) {
	for word := range strings.FieldsSeq(text) {
		if len(f.frames) >= maxFrames && !f.awaitsFile {
			return
		}
		if file, position, isFile := strings.Cut(word, ".go:"); isFile {
			f.readFile(file+".go", position)
		} else if strings.Contains(word, "(") && strings.Contains(word, ".") || isCutCall(word) {
			f.readCall(word)
		}
	}
}

func (f *frameFinder) readCall(call string) {
	f.awaitsFile = false
	if len(f.frames) < maxFrames && f.owns(call) {
		if name := functionName(call); name != "" {
			f.frames, f.awaitsFile = append(f.frames, Frame{Function: name}), true
		}
	}
}

func (f *frameFinder) readFile(file, position string) {
	called := f.awaitsFile
	f.awaitsFile = false
	switch {
	case called && !isProviderCode(file) && containsAny(file, "/pkg/mod/", "@v"):
		f.frames = f.frames[:len(f.frames)-1] // a dependency after all
		return
	case !called && !isProviderCode(file):
		return
	case !called:
		f.frames = append(f.frames, Frame{})
	}
	frame := &f.frames[len(f.frames)-1]
	frame.File = relativeFile(file)
	frame.Line, _ = strconv.Atoi(head(leading(position, isDigit), 7))
}

// isCutCall recognises a call of the provider's that has lost its arguments, or more:
// host/terraform-provider-acme/internal/dns.flattenZ
func isCutCall(word string) bool {
	name := strings.TrimRight(after(word[strings.LastIndexByte(word, '/')+1:], "."), ".…`")
	return strings.Contains(word, "/") && len(name) > 2 && !fileEndings[name] && !containsAny(word, "://", "@") && !strings.Contains(name, ":") &&
		isLower(word[0]) && isLetter(name[0]) && name != lower(name) && isProviderCode(word)
}

// completeFrom takes the function from the title, where the trace has no name or only its beginning.
func (f *Frame) completeFrom(title string) {
	if f.Function == "" {
		f.Function = functionInTitle(title)
		return
	}
	for _, word := range tokens(head(title, maxKey), isWord) {
		if strings.HasPrefix(word, f.Function) && word != lower(word) && readable(word) {
			f.Function = strings.Clone(word)
		}
	}
}

// functionInTitle returns the function that the title of a crash names as Go does:
// "flattenZone" for "panic: nil pointer (dns.flattenZone)".
func functionInTitle(title string) string {
	for word := range strings.FieldsSeq(head(title, maxKey)) {
		word = strings.TrimRight(strings.TrimLeft(word, "(`["), ")`],.:")
		pkg, name, _ := strings.Cut(word[strings.LastIndexByte(word, '/')+1:], ".")
		// A failed conversion names types in the same way: "is nil, not *schema.Set".
		if isSnakeCase(pkg) && name != lower(name) && (!isUpper(name[0]) || !strings.Contains(title, "interface")) && !libraryPackages[pkg] {
			return functionName(word)
		}
	}
	return ""
}

// libraryPackages are those whose functions and types a panic's own message names.
var libraryPackages = wordSet("runtime reflect schema pluginsdk cty tftypes types basetypes plugin plugin6 grpc sync strings")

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
	name = strings.TrimRight(strings.ReplaceAll(name, "[...]", ""), ".…`")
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
