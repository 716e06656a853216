// Package assets serves embedded style sheets, scripts, fonts and pictures.
// A browser caches them for ever, under a hash of their content.
package assets

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"net/http"
	"path"
	"slices"
)

// Prefix starts the path of every asset.
const Prefix = "/assets/"

// contentTypes is our own because the system's table differs between laptops.
var contentTypes = map[string]string{
	".css":   "text/css; charset=utf-8",
	".js":    "text/javascript; charset=utf-8",
	".png":   "image/png",
	".svg":   "image/svg+xml",
	".woff2": "font/woff2",
}

// A Bundle is a folder of assets. They share one hash, so that one can name
// another by a relative URL.
type Bundle struct {
	dir   string
	files map[string][]byte
}

// MustLoad is [Load] for files that are part of the program.
func MustLoad(fsys fs.FS) *Bundle {
	bundle, err := Load(fsys)
	if err != nil {
		panic(err)
	}
	return bundle
}

// Load reads the files in the folder "static". A folder inside it is served as one file, made of
// that folder's files in order of name, because on bad wifi each request is a chance to fail.
func Load(fsys fs.FS) (*Bundle, error) {
	const dir = "static"
	entries, err := fs.ReadDir(fsys, dir)
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	for _, entry := range entries {
		name := entry.Name()
		if contentTypes[path.Ext(name)] == "" {
			return nil, fmt.Errorf("asset %s is of no known type", name)
		}
		if files[name], err = join(fsys, path.Join(dir, name)); err != nil {
			return nil, err
		}
	}
	return Of(files), nil
}

// Of returns a bundle of files that the program has made, by name.
func Of(files map[string][]byte) *Bundle {
	hash := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		fmt.Fprintf(hash, "%s %d %s", name, len(files[name]), files[name])
	}
	return &Bundle{dir: fmt.Sprintf("%s%x/", Prefix, hash.Sum(nil)[:6]), files: files}
}

func join(fsys fs.FS, root string) ([]byte, error) {
	var parts [][]byte
	err := fs.WalkDir(fsys, root, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		part, err := fs.ReadFile(fsys, name)
		parts = append(parts, part)
		return err
	})
	return bytes.Join(parts, []byte("\n")), err
}

// Dir returns the path under which b is served. It ends in a slash.
func (b *Bundle) Dir() string { return b.dir }

// URL returns the path of one file, or "" if b lacks it.
func (b *Bundle) URL(name string) string {
	if _, ok := b.files[name]; !ok {
		return ""
	}
	return b.dir + name
}

// Content returns one file, or nil if b lacks it.
func (b *Bundle) Content(name string) []byte { return b.files[name] }

func (b *Bundle) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	content, ok := b.files[path.Base(r.URL.Path)]
	if !ok {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
	w.Header().Set("Content-Type", contentTypes[path.Ext(r.URL.Path)])
	_, _ = w.Write(content) // a phone that has gone cannot be told
}
