package git

import (
	"bytes"
	"context"
	"crypto/sha1"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// removeLeftovers deletes the locks and partial packs of a git that was killed, and the empty
// refs that a power cut leaves. Without that, either would force a new clone.
func (r Repo) removeLeftovers() error {
	return filepath.WalkDir(r.dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		if strings.HasSuffix(path, ".lock") || strings.HasPrefix(entry.Name(), "tmp_pack_") {
			return os.Remove(path)
		}
		if !strings.HasPrefix(path, filepath.Join(r.dir, "refs")) {
			return nil
		}
		info, err := entry.Info()
		if err == nil && info.Size() == 0 {
			return os.Remove(path)
		}
		return err
	})
}

// verify checks, without the network, that every pack is as git wrote it and that
// every ref leads to a whole history. It runs at each fetch, so it cannot be git
// fsck, which takes minutes on a large provider.
func (r Repo) verify(ctx context.Context) error {
	if _, err := r.output(ctx, "rev-list", "--quiet", "--all"); err != nil {
		return err
	}
	dir := filepath.Join(r.dir, "objects", "pack")
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if ext := filepath.Ext(entry.Name()); strings.HasPrefix(entry.Name(), "pack-") && (ext == ".pack" || ext == ".idx") {
			if err := verifyChecksum(filepath.Join(dir, entry.Name())); err != nil {
				return err
			}
		}
	}
	return err
}

// verifyChecksum checks a pack or its index, which ends with the SHA-1 of the rest.
func verifyChecksum(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	sum := sha1.New()
	if _, err := io.Copy(sum, io.LimitReader(file, info.Size()-sha1.Size)); err != nil {
		return err
	}
	stored, err := io.ReadAll(file)
	if err == nil && !bytes.Equal(sum.Sum(nil), stored) {
		return fmt.Errorf("%s does not match its checksum", info.Name())
	}
	return err
}
