package review

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"larpledger/api/commands/decide"
	"larpledger/api/commands/imports"
	"larpledger/events/host"
	"larpledger/projections/problem"
)

const (
	// A findings file has this in its name, and then ends in .json: a mail program may add " (1)".
	marker = ".findings"

	maxFile = 10 << 20 // the most that a game would import
	maxStem = 100      // bytes of the ledger's name; with a reviewer's, any system takes it
)

// A File is one findings file.
type File struct {
	Path     string
	Reviewer string
	Count    int
	Skipped  []problem.Fault // findings on the reviewer's own acts
	Fault    string          // why it is left out, if it is
}

// Name returns the file's name without its folder.
func (f File) Name() string { return filepath.Base(f.Path) }

// A source is a file as it was last read.
type source struct {
	File
	beside     bool // it is in the ledger's folder, and so may be added to
	bytes      []byte
	unreadable string
	content    imports.FindingsFile
}

// same goes by content, since a stick keeps a file's time only to two seconds.
func (s source) same(other source) bool {
	return s.Path == other.Path && s.unreadable == other.unreadable && bytes.Equal(s.bytes, other.bytes)
}

// A folder is where findings files are.
type folder struct {
	dir, stem string // of the ledger; empty if it is no file
	others    []string
}

// folderOf also returns why no findings can be kept there, if so.
func folderOf(ledger string, others []string) (folder, error) {
	f := folder{others: others}
	path, err := filepath.Abs(ledger)
	if info, statErr := os.Stat(ledger); err != nil || statErr != nil || !info.Mode().IsRegular() {
		return f, problem.Conflict("not_kept", "Findings cannot be kept, because the ledger was not opened as a file. Save it in a folder, and review it there.")
	}
	f.dir, f.stem = filepath.Dir(path), strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	f.stem = strings.ToValidUTF8(f.stem[:min(len(f.stem), maxStem)], "")
	draft, err := newDraft(f.dir)
	if err == nil {
		err = errors.Join(draft.Close(), os.Remove(draft.Name()))
	}
	if err != nil {
		return f, problem.Conflict("not_kept", "Findings cannot be kept, because the ledger’s folder cannot be written to. Copy the ledger to one that can, and review it there.")
	}
	return f, nil
}

// read returns every findings file, each once.
func (f folder) read() (files []source) {
	if f.dir != "" {
		entries, err := os.ReadDir(f.dir)
		if err != nil {
			files = append(files, unreadable(f.dir, err))
		}
		for _, entry := range entries {
			// A Mac leaves a “._” file beside each one on a stick.
			if name := strings.ToLower(entry.Name()); strings.Contains(name, marker) && strings.HasSuffix(name, ".json") && !strings.HasPrefix(name, "._") {
				file := readFile(filepath.Join(f.dir, entry.Name()))
				file.beside = true
				files = append(files, file)
			}
		}
	}
	for _, other := range f.others {
		if path, _ := filepath.Abs(other); !slices.ContainsFunc(files, func(s source) bool { return s.Path == path }) {
			files = append(files, readFile(other))
		}
	}
	return files
}

func readFile(path string) source {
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
	return source{File: File{Path: path}, bytes: content}
}

func unreadable(path string, err error) source {
	fault := withoutPath(err).Error()
	return source{File: File{Path: path, Fault: fault}, unreadable: fault}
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

// faultOf words an import's refusal for a file that nobody asked to import.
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
	path := func(id string) string { return filepath.Join(f.dir, f.stem+"."+id+marker+".json") }
	id, _ := decide.FreeID("", reviewer, "reviewer", func(id string) bool { // only an id that is sent can be refused
		_, err := os.Lstat(path(id))
		return err == nil
	})
	return path(id)
}

func newDraft(dir string) (*os.File, error) { return os.CreateTemp(dir, ".larpledger-draft-") }

func save(path string, file imports.FindingsFile) error {
	content, err := file.Bytes()
	if err != nil {
		return err
	}
	if len(content) > maxFile {
		return fmt.Errorf("it would pass %d MiB", maxFile>>20)
	}
	return replace(path, content)
}

// replace writes a file by way of a draft, so that a power cut leaves the old one or the new.
func replace(path string, content []byte) error {
	draft, err := newDraft(filepath.Dir(path))
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	// The rest of the committee may share the folder. A stick has no permissions to set.
	_ = draft.Chmod(0o644)
	_, err = draft.Write(content)
	if err := errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return err
	}
	if err := os.Rename(draft.Name(), path); err != nil {
		return err
	}
	host.SyncFolder(filepath.Dir(path))
	return nil
}
