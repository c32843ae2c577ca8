package history

import "slices"

// FunctionScope holds one declaration, which is in a file at a position. It follows the
// file through its later moves, and its earlier ones.
func (q *Query) FunctionScope(file, function string, position int) *Scope {
	for position < q.tip {
		revisions := q.revisions[file]
		i := slices.IndexFunc(revisions, func(r revision) bool { return r.position > position && r.position <= q.tip && r.blob == "" })
		if i < 0 {
			position = q.tip
			break
		}
		moved := revisions[i].position
		successor := q.successor(file, function, moved)
		if successor == "" {
			position = moved - 1
			break
		}
		file, position = successor, moved
	}
	only := &part{closeness: Helper, lineage: q.lineageOf(file, position), used: map[string]bool{function: true}}
	return &Scope{position: position, parts: []*part{only}}
}

// successor finds the new file to which a commit moved a function, or nothing.
func (q *Query) successor(file, function string, position int) string {
	for _, edit := range q.Commits[position].Edits {
		if edit.Old == "" && overlap(pathWords(edit.Path), pathWords(file)) > 0.7 && q.file(edit.New).Find(function) != nil {
			return edit.Path
		}
	}
	return ""
}
