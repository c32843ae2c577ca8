package apply

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"github.com/gofrs/flock"
)

// event is a step on one issue. Those that end in "ing" are logged before their request is sent.
type event string

const (
	commenting event = "commenting"
	commented  event = "commented"
	closing    event = "closing"
	closed     event = "closed"
)

// subject is an issue, and the approval.Row.CommentID of what is said on it.
type subject struct {
	URL string `json:"url"`
	ID  string `json:"id"`
}

// entry is one line of the log.
type entry struct {
	Time  time.Time `json:"time"`
	Event event     `json:"event"`
	subject
	Comment int64  `json:"comment_id,omitempty"`
	Reason  string `json:"reason,omitempty"`
}

type step struct {
	subject
	event event
}

// log is a file of entries that every run adds to.
type log struct {
	// file and lock are nil for a plan.
	file *os.File
	lock *flock.Flock
	// err is the failure to add an entry.
	err error

	steps map[step]bool
	// sent holds the time of every write, oldest first.
	sent []time.Time
	// unanswered is the time of the last write, if the log ends without its result.
	unanswered time.Time
}

// openLog reads a log, if there is one. For writing it creates it, and keeps other runs out.
func openLog(path string, forWriting bool) (*log, error) {
	l := &log{steps: map[step]bool{}}
	var err error
	if forWriting {
		err = l.take(path)
	}
	if err == nil {
		err = l.read(path)
	}
	if err != nil {
		l.close()
		return nil, fmt.Errorf("the log: %w", err)
	}
	return l, nil
}

func (l *log) take(path string) (err error) {
	if l.file, err = os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o644); err != nil {
		return err
	}
	l.lock = flock.New(path)
	locked, err := l.lock.TryLock()
	if err == nil && !locked {
		return fmt.Errorf("another run is writing to %s", path)
	}
	return err
}

func (l *log) read(path string) error {
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for decoder := json.NewDecoder(bytes.NewReader(text)); decoder.More(); {
		var e entry
		line := decoder.InputOffset()
		if decoder.Decode(&e) != nil || e.Event == "" || e.URL == "" {
			return fmt.Errorf("line %d of %s is no entry of ours: remove it, or name another file with --log", 1+bytes.Count(text[:line], []byte("\n")), path)
		}
		l.note(e)
	}
	return err
}

func (l *log) note(e entry) {
	l.steps[step{e.subject, e.Event}], l.unanswered = true, time.Time{}
	if e.Event == commenting || e.Event == closing {
		l.sent, l.unanswered = append(l.sent, e.Time), e.Time
	}
}

func (l *log) has(s subject, e event) bool { return l.steps[step{s, e}] }

// add returns once the entry is on disk. For a plan it does nothing.
func (l *log) add(e entry) error {
	if l.file == nil {
		return nil
	}
	e.Time = time.Now().UTC()
	l.note(e)
	if err := errors.Join(json.NewEncoder(l.file).Encode(e), l.file.Sync()); err != nil {
		l.err = fmt.Errorf("the log: %w", err)
	}
	return l.err
}

func (l *log) close() {
	if l.file != nil {
		l.file.Close()
		l.lock.Close()
	}
}
