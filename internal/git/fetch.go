package git

import (
	"bytes"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/gofrs/flock"
)

// Remote is where a clone comes from.
type Remote struct {
	// URL is an HTTP or HTTPS address without credentials.
	URL string
	// Branch is the default branch.
	Branch string
	// Token is an installation token, or empty for a public repository.
	Token string
}

// Fetch makes dir a bare clone of the remote's default branch and tags, or brings it up to
// date. The token reaches git through its environment alone, so it is in no argument, file or
// error.
//
// A damaged clone is replaced only once a new one has arrived whole, so a network error or a
// bad token loses nothing. Fetch also uses the paths dir.lock and dir.new.
func Fetch(ctx context.Context, dir string, remote Remote) error {
	address, err := url.Parse(remote.URL)
	if err != nil || address.Scheme != "https" && address.Scheme != "http" || address.User != nil {
		return errors.New("the clone's address must be HTTP or HTTPS, without credentials")
	}
	if dir, err = filepath.Abs(dir); err != nil {
		return err
	}
	if _, err := (Repo{dir: os.DevNull}).output(ctx, "check-ref-format", "refs/heads/"+remote.Branch); err != nil {
		return fmt.Errorf("the default branch %q: %w", remote.Branch, err)
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	lock := flock.New(dir + ".lock")
	if _, err := lock.TryLockContext(ctx, 100*time.Millisecond); err != nil {
		return err
	}
	defer lock.Close()
	clone, spare := Repo{dir: dir}, Repo{dir: dir + ".new"}
	if err := errors.Join(clone.removeLeftovers(), os.RemoveAll(spare.dir)); err != nil {
		return err
	}
	// The fetch's result says nothing about damage: it can succeed in a damaged clone, and
	// fail in a sound one.
	err = clone.fetch(ctx, remote)
	damage := clone.verify(ctx)
	if damage == nil || ctx.Err() != nil {
		return err
	}
	defer os.RemoveAll(spare.dir)
	if err := spare.fetch(ctx, remote); err != nil {
		return fmt.Errorf("replacing a damaged clone (%w): %w", damage, err)
	}
	if err := os.RemoveAll(dir); err != nil {
		return err
	}
	return os.Rename(spare.dir, dir)
}

func (r Repo) fetch(ctx context.Context, remote Remote) error {
	if err := os.MkdirAll(r.dir, 0o700); err != nil {
		return err
	}
	// The local branch has one name, so renaming the default branch changes nothing here.
	if _, err := r.output(ctx, "init", "--quiet", "--bare", "--template=", "--initial-branch=default"); err != nil {
		return err
	}
	settings := [][2]string{
		{"http.followRedirects", "false"}, // A redirect would take the token with it.
		{"fetch.unpackLimit", "1"},        // Every object is then in a pack, whose checksum is quick to verify.
		{"gc.bigPackThreshold", "32m"},    // Merging those must not rewrite the first, large one.
		{"credential.helper", ""}, {"gc.autoDetach", "false"}, {"gc.writeCommitGraph", "false"},
		{"http.lowSpeedLimit", "1"}, {"http.lowSpeedTime", "300"},
	}
	credential := base64.StdEncoding.EncodeToString([]byte("x-access-token:" + remote.Token))
	if remote.Token != "" {
		settings = append(settings, [2]string{"http.extraHeader", "Authorization: Basic " + credential})
	}
	cmd := r.command(ctx, "fetch", "--quiet", "--prune", "--no-tags", "--no-write-fetch-head", "--",
		remote.URL, "+refs/heads/"+remote.Branch+":refs/heads/default", "+refs/tags/*:refs/tags/*")
	cmd.Env = append(cmd.Env, "GIT_ALLOW_PROTOCOL=http:https", "GIT_CONFIG_COUNT="+strconv.Itoa(len(settings)))
	for i, setting := range settings {
		cmd.Env = append(cmd.Env, fmt.Sprintf("GIT_CONFIG_KEY_%d=%s", i, setting[0]), fmt.Sprintf("GIT_CONFIG_VALUE_%d=%s", i, setting[1]))
	}
	said, err := cmd.CombinedOutput()
	if err == nil {
		return nil
	}
	// Git repeats what a server says, and a proxy's error page can repeat the request.
	for _, secret := range []string{credential, remote.Token} {
		if remote.Token != "" {
			said = bytes.ReplaceAll(said, []byte(secret), []byte("[token]"))
		}
	}
	return failure(ctx, "fetch", err, bytes.NewBuffer(said))
}
