package action

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"github.com/tftriage/tftriage/internal/store"
)

// The cache folder holds these. None is needed. The store has the issues' text, with any
// secret that was pasted there.
const (
	storeDir     = "store"     // The mirror of the issues, and the open pull requests.
	historyDir   = "history"   // The git indexes.
	upstreamsDir = "upstreams" // Clones of a module's providers.
	indexFile    = "issues.index"
	manifestFile = "manifest.json"
)

type cache struct {
	dir string
	db  *store.Store
	manifest
	// scratch is the folder of a store that stands in for the cached one, if any.
	scratch string
}

// manifest is what the last refresh knew besides the store.
type manifest struct {
	// ReadAt is when it last asked for recent changes.
	ReadAt time.Time `json:"read_at"`
	// IndexSum covers the index file, the repository's name and the binary that wrote it.
	IndexSum string `json:"index_sum"`
	// App is the login of the last tftriage App that commented, and AppSeenAt when.
	App       string    `json:"app"`
	AppSeenAt time.Time `json:"app_seen_at"`
	// Links are by the number of the issue whose triage comment has one.
	Links map[int]link `json:"links"`
}

// openCache starts afresh if the store is damaged, or a later version's. Only a run that
// will save the cache replaces it.
func openCache(ctx context.Context, dir string, replace bool, log *slog.Logger) (*cache, error) {
	c := &cache{dir: dir}
	data, err := os.ReadFile(c.path(manifestFile))
	if err != nil || json.Unmarshal(data, &c.manifest) != nil {
		c.manifest = manifest{}
	}
	if err = c.openStore(ctx, c.path(storeDir)); err == nil {
		return c, nil
	}
	log.Warn("the cached issues cannot be used", "error", err)
	c.manifest = manifest{}
	if replace {
		if err := os.RemoveAll(c.path(storeDir)); err != nil {
			return nil, err
		}
		return c, c.openStore(ctx, c.path(storeDir))
	}
	if c.scratch, err = os.MkdirTemp("", "tftriage"); err != nil {
		return nil, err
	}
	return c, c.openStore(ctx, c.scratch)
}

func (c *cache) path(name string) string { return filepath.Join(c.dir, name) }

func (c *cache) openStore(ctx context.Context, dir string) (err error) {
	if c.db, err = store.Open(ctx, store.Location{DataDir: dir}); err != nil {
		return err
	}
	if err := c.db.ForgetWork(ctx); err != nil {
		return errors.Join(err, c.db.Close())
	}
	// An index is ahead of a store that has been lost.
	if repos, err := c.db.Repositories(ctx); err != nil || len(repos) == 0 {
		c.manifest = manifest{}
	}
	return nil
}

func (c *cache) close() error { return errors.Join(c.db.Close(), os.RemoveAll(c.scratch)) }

// loadIndex returns nothing unless this binary saved the index whole, for this repository.
func (c *cache) loadIndex(repo string) []byte {
	data, err := os.ReadFile(c.path(indexFile))
	if err != nil {
		return nil
	}
	if sum, err := indexSum(repo, data); err != nil || sum != c.IndexSum {
		return nil
	}
	return data
}

func (c *cache) save(repo string, index []byte) (err error) {
	if c.IndexSum, err = indexSum(repo, index); err != nil {
		return err
	}
	encoded, err := json.Marshal(c.manifest)
	return errors.Join(err, os.WriteFile(c.path(indexFile), index, 0o600), os.WriteFile(c.path(manifestFile), encoded, 0o600))
}

func indexSum(repo string, index []byte) (string, error) {
	path, err := os.Executable()
	if err != nil {
		return "", err
	}
	binary, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer binary.Close()
	sum := sha256.New()
	sum.Write(index)
	_, err = io.Copy(sum, binary)
	return fmt.Sprintf("%x %s", sum.Sum(nil), repo), err
}
