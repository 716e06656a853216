package review

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"larpledger/api/commands/decide"
	"larpledger/api/commands/imports"
	"larpledger/api/commands/spreadsheet"
	"larpledger/events/durable"
	"larpledger/projections/problem"
)

const (
	// A findings file has nameMarker in its name, and ends in .json. A mail program may add " (1)" between the two.
	nameMarker = ".findings"

	maxFile = spreadsheet.MaxFileSize // the most that a game would import
	maxStem = 100                     // how many bytes of the ledger's name start a findings file's name; short enough for any system
)

// A File is one findings file.
type File struct {
	Path     string
	Reviewer string
	Count    int
	Skipped  []problem.Fault // findings on the reviewer's own acts
	Fault    string          // why the file is left out, or ""
}

// Name returns the file's name without its folder.
func (f File) Name() string { return filepath.Base(f.Path) }

// A loadedFile is a file as it was last read.
type loadedFile struct {
	File
	besideLedger bool // the file is in the ledger's folder, so findings may be added to it
	bytes        []byte
	unreadable   string
	content      imports.FindingsFile
}

// same reports whether a file is unchanged. It compares the content, since a stick keeps a file's time only to two seconds.
func (s loadedFile) same(other loadedFile) bool {
	return s.Path == other.Path && s.unreadable == other.unreadable && bytes.Equal(s.bytes, other.bytes)
}

// A folder is where findings files are.
type folder struct {
	dir, stem string // the ledger's folder, and its name without the ending; empty if the ledger is not a file
	others    []string
}

// folderOf returns the folder of a ledger. Its error says why no findings can be saved there; the folder can be read all the same.
func folderOf(ledger string, others []string) (folder, error) {
	f := folder{others: others}
	path, err := filepath.Abs(ledger)
	if info, statErr := os.Stat(ledger); err != nil || statErr != nil || !info.Mode().IsRegular() {
		return f, problem.Conflict("not_kept", "Findings cannot be kept, because the ledger was not opened as a file. Save it in a folder, and review it there.")
	}
	f.dir, f.stem = filepath.Dir(path), shorten(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)), maxStem)
	probe, err := os.CreateTemp(f.dir, ".larpledger-probe-")
	if err == nil {
		err = errors.Join(probe.Close(), durable.Remove(context.Background(), probe.Name()))
	}
	if err != nil {
		return f, problem.Conflict("not_kept", "Findings cannot be kept, because the ledger’s folder cannot be written to. Copy the ledger to one that can, and review it there.")
	}
	return f, nil
}

// shorten cuts a name to a number of bytes, and never inside a character.
func shorten(name string, most int) string {
	return strings.ToValidUTF8(name[:min(len(name), most)], "")
}

// read returns every findings file, each once.
func (f folder) read() (files []loadedFile) {
	if f.dir != "" {
		entries, err := os.ReadDir(f.dir)
		if err != nil {
			files = append(files, unreadable(f.dir, err))
		}
		for _, entry := range entries {
			// A Mac leaves a “._” file beside each file on a stick.
			if name := strings.ToLower(entry.Name()); strings.Contains(name, nameMarker) && strings.HasSuffix(name, ".json") && !strings.HasPrefix(name, "._") {
				file := readFile(filepath.Join(f.dir, entry.Name()))
				file.besideLedger = true
				files = append(files, file)
			}
		}
	}
	for _, other := range f.others {
		if path, _ := filepath.Abs(other); !slices.ContainsFunc(files, func(s loadedFile) bool { return s.Path == path }) {
			files = append(files, readFile(other))
		}
	}
	return files
}

func readFile(path string) loadedFile {
	switch info, err := os.Stat(path); {
	case err != nil:
		return unreadable(path, err)
	case !info.Mode().IsRegular() || info.Size() > maxFile:
		return unreadable(path, fmt.Errorf("it is not a file of up to %d MiB", maxFile>>20))
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return unreadable(path, err)
	}
	return loadedFile{File: File{Path: path}, bytes: content}
}

func unreadable(path string, err error) loadedFile {
	fault := withoutPath(err).Error()
	return loadedFile{File: File{Path: path, Fault: fault}, unreadable: fault}
}

// withoutPath returns only why something failed on disk, for a page that may be read on another computer.
func withoutPath(err error) error {
	if failure, ok := errors.AsType[*os.PathError](err); ok {
		return failure.Err
	}
	if failure, ok := errors.AsType[*os.LinkError](err); ok {
		return failure.Err
	}
	return err
}

// faultOf says why a findings file is left out, given the problem from deciding the file as an import.
func faultOf(p *problem.Problem) string {
	switch {
	case len(p.Errors) == 0:
		return p.Detail
	case p.Errors[0].Row == 0:
		return p.Errors[0].Message
	}
	return fmt.Sprintf("in its finding %d, %s", p.Errors[0].Row, p.Errors[0].Message)
}

// freePath returns a path for a reviewer's new file, where there is nothing to overwrite.
func (f folder) freePath(reviewer string) string {
	path := func(id string) string { return filepath.Join(f.dir, f.stem+"."+id+nameMarker+".json") }
	id, _ := decide.FreeID("", reviewer, "reviewer", func(id string) bool { // FreeID fails only when it is given an id
		_, err := os.Lstat(path(id))
		return err == nil
	})
	return path(id)
}

func save(path string, file imports.FindingsFile) error {
	content, err := file.Bytes()
	if err != nil {
		return err
	}
	return saveShared(context.Background(), path, content)
}

// saveShared saves a file that anyone may read, because other reviewers may share its folder.
func saveShared(ctx context.Context, path string, content []byte) error {
	return durable.Save(ctx, path, 0o644, durable.Bytes(content))
}
