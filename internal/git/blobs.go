package git

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strconv"
	"strings"
)

// maxBlob is the size from which a file is taken for data and not read.
const maxBlob = 4 << 20

// ErrUnavailable reports a blob that the clone lacks, or one of 4 MiB or more.
var ErrUnavailable = errors.New("the file is too large or not in the clone")

// Blobs reads blobs and trees through one git process, which starts with the first read.
// It is not safe for concurrent use.
type Blobs struct {
	repo   Repo
	ctx    context.Context
	cmd    *exec.Cmd
	in     io.WriteCloser
	out    *bufio.Reader
	stderr bytes.Buffer
	buffer []byte
}

// Blobs returns a reader, which the caller closes.
func (r Repo) Blobs(ctx context.Context) *Blobs {
	return &Blobs{repo: r, ctx: ctx}
}

// Read returns a blob's content, which is valid until the next call.
func (b *Blobs) Read(name string) ([]byte, error) {
	if !isObjectName(name) {
		return nil, fmt.Errorf("%q does not name a blob", name)
	}
	return b.request(name)
}

func (b *Blobs) request(name string) ([]byte, error) {
	content, err := b.read(name)
	if err == nil || errors.Is(err, ErrUnavailable) {
		return content, err
	}
	b.Close()
	// In a partial clone git exits instead of answering "missing".
	if b.ctx.Err() == nil && strings.Contains(b.stderr.String(), "promisor remote") {
		return nil, ErrUnavailable
	}
	return nil, failure(b.ctx, "cat-file", err, &b.stderr)
}

func (b *Blobs) read(name string) ([]byte, error) {
	if b.cmd == nil {
		if err := b.start(); err != nil {
			return nil, err
		}
	}
	if _, err := io.WriteString(b.in, name+"\n"); err != nil {
		return nil, err
	}
	header, err := b.out.ReadString('\n')
	if err != nil {
		return nil, err
	}
	fields := strings.Fields(header)
	if len(fields) != 3 {
		return nil, ErrUnavailable
	}
	size, err := strconv.Atoi(fields[2])
	if err != nil {
		return nil, err
	}
	if size >= maxBlob {
		if _, err := b.out.Discard(size + 1); err != nil {
			return nil, err
		}
		return nil, ErrUnavailable
	}
	if cap(b.buffer) <= size {
		b.buffer = make([]byte, 2*size+1)
	}
	_, err = io.ReadFull(b.out, b.buffer[:size+1])
	return b.buffer[:size], err
}

func (b *Blobs) start() error {
	cmd := b.repo.command(b.ctx, "cat-file", "--batch")
	b.stderr.Reset()
	cmd.Stderr = &b.stderr
	in, err := cmd.StdinPipe()
	if err != nil {
		return err
	}
	out, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	b.cmd, b.in, b.out = cmd, in, bufio.NewReaderSize(out, 1<<16)
	return nil
}

// Close ends the process. Every answer was checked as it was read, so its exit
// status adds nothing.
func (b *Blobs) Close() {
	if b.cmd != nil {
		_ = b.in.Close()
		_, _ = io.Copy(io.Discard, b.out)
		_ = b.cmd.Wait()
		b.cmd = nil
	}
}
