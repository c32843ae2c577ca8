package git

import (
	"bytes"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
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

// Fetch makes dir a bare clone of the remote's default branch and tags, or brings
// it up to date. The token reaches git through its environment alone, so it is in
// no argument, file or error.
func Fetch(ctx context.Context, dir string, remote Remote) error {
	address, err := url.Parse(remote.URL)
	if err != nil || address.Scheme != "https" && address.Scheme != "http" || address.User != nil {
		return errors.New("the clone's address must be HTTP or HTTPS, without credentials")
	}
	if dir, err = filepath.Abs(dir); err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(dir, "fetching"))
	if _, err := lock.TryLockContext(ctx, 100*time.Millisecond); err != nil {
		return err
	}
	defer lock.Close()
	if err := removeLeftovers(dir); err != nil {
		return err
	}
	repo := Repo{dir: dir}
	branch := "refs/heads/" + remote.Branch
	if _, err := repo.output(ctx, "check-ref-format", branch); err != nil {
		return fmt.Errorf("the default branch %q: %w", remote.Branch, err)
	}
	// The local branch has one name, so renaming the default branch changes nothing here.
	if _, err := repo.output(ctx, "init", "--quiet", "--bare", "--template=", "--initial-branch=default"); err != nil {
		return err
	}
	// A redirect would take the token with it.
	settings := [][2]string{
		{"http.followRedirects", "false"}, {"credential.helper", ""}, {"gc.autoDetach", "false"},
		{"http.lowSpeedLimit", "1"}, {"http.lowSpeedTime", "300"},
	}
	credential := base64.StdEncoding.EncodeToString([]byte("x-access-token:" + remote.Token))
	if remote.Token != "" {
		settings = append(settings, [2]string{"http.extraHeader", "Authorization: Basic " + credential})
	}
	cmd := repo.command(ctx, "fetch", "--quiet", "--prune", "--no-tags", "--no-write-fetch-head", "--",
		remote.URL, "+"+branch+":refs/heads/default", "+refs/tags/*:refs/tags/*")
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

// removeLeftovers deletes the locks and partial packs of a git that was killed, and
// the empty refs that a power cut leaves. One of either would fail every later fetch.
func removeLeftovers(dir string) error {
	return filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		if strings.HasSuffix(path, ".lock") || strings.HasPrefix(entry.Name(), "tmp_pack_") {
			return os.Remove(path)
		}
		if !strings.HasPrefix(path, filepath.Join(dir, "refs")) {
			return nil
		}
		info, err := entry.Info()
		if err == nil && info.Size() == 0 {
			return os.Remove(path)
		}
		return err
	})
}
