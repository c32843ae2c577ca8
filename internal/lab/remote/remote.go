// Package remote is the "cloud" behind the lab's provider: one JSON file for
// each object, in a directory. Tests open the same directory to change objects
// behind Terraform's back, and to see what survived a workaround.
package remote

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// DirVariable is the environment variable that gives the provider its directory.
const DirVariable = "ACME_REMOTE"

// The API's refusals, worded as an HTTP client would report them.
var (
	ErrNotFound = errors.New("unexpected status 404 Not Found: ResourceNotFound: the resource was not found")
	ErrExists   = errors.New("unexpected status 409 Conflict: AlreadyExists: a resource with this name already exists")
)

// Fields is an object's JSON document. Its shape depends on the kind of object.
type Fields map[string]any

// Object is one remote object.
type Object struct {
	// Serial is drawn at creation, so it tells an object from a recreated namesake.
	Serial string
	Fields Fields
}

// API reads and writes the objects in a directory. Names ignore letter case.
type API struct {
	Dir string
}

// Create makes an object, or fails with ErrExists.
func (a API) Create(kind, name string, fields Fields) error {
	if _, err := a.Read(kind, name); err == nil {
		return ErrExists
	}
	return a.write(kind, name, Object{Serial: rand.Text(), Fields: fields})
}

// Read returns an object, or ErrNotFound.
func (a API) Read(kind, name string) (Object, error) {
	return read(a.path(kind, name))
}

// Update replaces an object's fields.
func (a API) Update(kind, name string, fields Fields) error {
	object, err := a.Read(kind, name)
	if err != nil {
		return err
	}
	object.Fields = fields
	return a.write(kind, name, object)
}

// Delete removes an object.
func (a API) Delete(kind, name string) error {
	return os.Remove(a.path(kind, name))
}

// List returns the objects of one kind, or of all for "*", keyed by "kind.name".
func (a API) List(kind string) (map[string]Object, error) {
	paths, err := fs.Glob(os.DirFS(a.Dir), kind+".*.json")
	if err != nil {
		return nil, err
	}
	objects := map[string]Object{}
	for _, path := range paths {
		if objects[strings.TrimSuffix(path, ".json")], err = read(filepath.Join(a.Dir, path)); err != nil {
			return nil, err
		}
	}
	return objects, nil
}

func (a API) path(kind, name string) string {
	return filepath.Join(a.Dir, kind+"."+strings.ToLower(name)+".json")
}

func read(path string) (Object, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return Object{}, ErrNotFound
	} else if err != nil {
		return Object{}, err
	}
	var object Object
	err = json.Unmarshal(data, &object)
	return object, err
}

// write renames a finished file into place, since Terraform works on several
// resources at once and none may read half an object.
func (a API) write(kind, name string, object Object) error {
	data, err := json.Marshal(object)
	if err != nil {
		return err
	}
	draft := filepath.Join(a.Dir, rand.Text())
	if err := os.WriteFile(draft, data, 0o600); err != nil {
		return err
	}
	return os.Rename(draft, a.path(kind, name))
}
