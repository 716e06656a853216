package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"cmp"
	"compress/gzip"
	"fmt"
	"io/fs"
	"strings"
	"testing/fstest"
	"time"
)

// packedAt dates every file, so that one commit always gives the same archives.
var packedAt = time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)

// A file goes into an archive.
type file struct {
	path       string
	data       []byte
	executable bool
}

// collect returns the repository's files that are wanted, in order.
func collect(repo fs.FS, wanted func(path string) bool) (files []file, err error) {
	err = fs.WalkDir(repo, ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && path != "." && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case entry.IsDir() || !wanted(path):
			return nil
		}
		data, err := fs.ReadFile(repo, path)
		files = append(files, file{path: path, data: data})
		return err
	})
	return files, err
}

// pack returns an archive that unpacks into one folder: a zip for Windows, else a tarball.
func (t target) pack(version string, files []file) (name string, archive []byte, err error) {
	folder := fmt.Sprintf("larpledger-%s-%s-%s", version, strings.Replace(t.os, "darwin", "macos", 1), t.arch)
	tree := fstest.MapFS{}
	for _, f := range files {
		packed := &fstest.MapFile{Data: f.data, Mode: 0o644, ModTime: packedAt}
		if f.executable {
			packed.Mode = 0o755
		}
		tree[folder+"/"+f.path] = packed
		// Folders that MapFS makes up by itself would be read-only.
		for dir := folder + "/" + f.path; strings.Contains(dir, "/"); {
			dir = dir[:strings.LastIndex(dir, "/")]
			tree[dir] = &fstest.MapFile{Mode: fs.ModeDir | 0o755, ModTime: packedAt}
		}
	}
	var out bytes.Buffer
	if t.os == "windows" {
		w := zip.NewWriter(&out)
		err = cmp.Or(w.AddFS(tree), w.Close())
		return folder + ".zip", out.Bytes(), err
	}
	zipped := gzip.NewWriter(&out)
	w := tar.NewWriter(zipped)
	err = cmp.Or(w.AddFS(tree), w.Close(), zipped.Close())
	return folder + ".tar.gz", out.Bytes(), err
}
