package provider

import (
	"bytes"
	"path"
	"slices"
	"strings"
)

const (
	// maxFilesScanned is the size of provider beyond which no search reads all of it.
	maxFilesScanned = 5000
	// maxFilesWording is how many files may share a wording before it is too common to place.
	maxFilesWording = 40
)

func (r *Release) goFilesIn(dir string) []string {
	var files []string
	for _, e := range r.Dir(dir) {
		if isGoFile(e) {
			files = append(files, path.Join(dir, e.Name))
		}
	}
	return files
}

// filesWording returns the files that may have worded a part of a message, without
// parsing any. It returns none if they are too many to read or to tell apart.
func (r *Release) filesWording(files []string, message string) []string {
	if len(files) > maxFilesScanned {
		return nil
	}
	var found []string
	for _, file := range files {
		if slices.ContainsFunc(r.reader.wordings(r.Blob(file)), func(phrase string) bool { return strings.Contains(message, phrase) }) {
			if found = append(found, file); len(found) > maxFilesWording {
				return nil
			}
		}
	}
	return found
}

// wordings returns the longest literal of each string in a Go file that looks like an
// error's format: one on or just below a line that makes an error, or in a constant.
func (r *Reader) wordings(blob string) []string {
	return cached(r, r.cache.wordings, blob, func() ([]string, int) {
		content, _ := r.Blob(blob)
		var phrases []string
		near, cost := 0, 150
		for line := range bytes.Lines(content) {
			if near--; bytes.Contains(line, []byte("rror")) || bytes.Contains(line, []byte("Summary")) || bytes.HasPrefix(line, []byte("const ")) {
				near = 3
			}
			if near <= 0 {
				continue
			}
			if phrase := longestLiteral(line); countWords(phrase) > 1 && !slices.Contains(phrases, phrase) {
				phrases, cost = append(phrases, strings.Clone(phrase)), cost+len(phrase)+20
			}
		}
		return phrases, cost
	})
}

var escapes = strings.NewReplacer(`\n`, " ", `\t`, " ", "{{err}}", hole)

// longestLiteral reads the first string on a line as a format.
func longestLiteral(line []byte) string {
	start := bytes.IndexAny(line, "\"`")
	if start < 0 {
		return ""
	}
	end := start + 1
	for ; end < len(line) && line[end] != line[start]; end++ {
		if line[end] == '\\' {
			end++
		}
	}
	text := line[start+1 : min(end, len(line))]
	if !bytes.ContainsRune(text, ' ') {
		return ""
	}
	format := newErrorFormat(fillVerbs(escapes.Replace(string(text)), func(int) string { return hole }))
	return strings.Trim(slices.MaxFunc(format, func(a, b string) int { return len(a) - len(b) }), " :")
}
