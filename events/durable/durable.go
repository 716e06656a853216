// Package durable writes, renames and removes files so that a crash or a power
// cut leaves either the old state or the new one, and never half a file.
//
// A change is on disk when its call returns. The exception is a system that
// cannot sync a folder, such as Windows: there a power cut may undo the last
// rename or removal.
//
// Windows refuses to rename or remove a file that another program has open, as a
// virus scanner often does. So on Windows every rename and removal is tried again
// for five seconds, or until its context ends.
package durable

import (
	"context"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"larpledger/events/host"
)

// DraftSuffix ends the name under which [Folder.Write] keeps a file until the file is complete.
const DraftSuffix = ".new"

const (
	heldFileWait = 5 * time.Second
	retryPause   = 200 * time.Millisecond
)

// A Folder is a folder in which larpledger alone writes. The names that its methods take are relative to it.
type Folder struct {
	files fileSystem
	wait  time.Duration // how long a rename or removal is tried again
}

// At returns the folder that has a path. It looks the path up again for each change.
func At(dir string) Folder { return newFolder(byPath(dir)) }

// In returns a folder that is already open. Its changes go to that very folder,
// even if another USB stick has since taken over the folder's path.
func In(root *os.Root) Folder { return newFolder(root) }

func newFolder(files fileSystem) Folder {
	if runtime.GOOS == "windows" {
		return Folder{files, heldFileWait}
	}
	return Folder{files: files}
}

// Write creates or replaces a file that only its owner can read, with what write produces.
// After an error the file is as it was. A crash may leave a draft, whose name is the
// file's with [DraftSuffix] added; the next write reuses the draft. So two
// writes to one file must not run at the same time.
func (f Folder) Write(ctx context.Context, name string, write func(io.Writer) error) error {
	return f.replace(ctx, name, name+DraftSuffix, func(draft *os.File) error { return write(draft) })
}

// WriteFile is [Folder.Write] for content that is in memory.
func (f Folder) WriteFile(ctx context.Context, name string, content []byte) error {
	return f.Write(ctx, name, Bytes(content))
}

// Bytes returns a function that writes content, for [Folder.Write] or [Save].
func Bytes(content []byte) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	}
}

// Save is [Folder.Write] for a file in a folder of the user's, where other programs
// may write too. Its draft has a hidden, random name, so it overwrites no other file.
func Save(ctx context.Context, path string, perm fs.FileMode, write func(io.Writer) error) error {
	dir, name := filepath.Split(path)
	return At(dir).replace(ctx, name, ".larpledger-draft-"+rand.Text(), func(draft *os.File) error {
		_ = draft.Chmod(perm) // a USB stick has no permissions to set
		return write(draft)
	})
}

func (f Folder) replace(ctx context.Context, name, draftName string, write func(*os.File) error) error {
	draft, err := f.files.OpenFile(draftName, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	if err = errors.Join(write(draft), draft.Sync(), draft.Close()); err == nil {
		err = f.Rename(ctx, draftName, name)
	}
	if err != nil {
		return errors.Join(err, f.Remove(ctx, draftName))
	}
	return nil
}

// Rename renames a file or a folder. Both names must be in the same folder.
func (f Folder) Rename(ctx context.Context, from, to string) error {
	return f.change(ctx, to, func() error { return f.files.Rename(from, to) })
}

// Remove removes a file or an empty folder. It returns [fs.ErrNotExist] if there is none.
func (f Folder) Remove(ctx context.Context, name string) error {
	return f.change(ctx, name, func() error { return f.files.Remove(name) })
}

// RemoveAll removes files, and folders with all that is in them. A name that does not exist is no error.
func (f Folder) RemoveAll(ctx context.Context, names ...string) (err error) {
	for _, name := range names {
		err = errors.Join(err, f.change(ctx, name, func() error { return f.files.RemoveAll(name) }))
	}
	return err
}

// SyncName makes the name of a new file or folder survive a power cut, by syncing the folder that lists the name.
func (f Folder) SyncName(name string) {
	if parent, err := f.files.OpenFile(filepath.Dir(name), os.O_RDONLY, 0); err == nil {
		_ = parent.Sync() // Windows cannot, and nor can some file systems
		parent.Close()
	}
}

// Remove is [Folder.Remove] for a path.
func Remove(ctx context.Context, path string) error { return At("").Remove(ctx, path) }

// RemoveAll is [Folder.RemoveAll] for a path.
func RemoveAll(ctx context.Context, path string) error { return At("").RemoveAll(ctx, path) }

// SyncName is [Folder.SyncName] for a path.
func SyncName(path string) { At("").SyncName(path) }

// change renames or removes a name, waiting for a file that is held, and then syncs the name.
func (f Folder) change(ctx context.Context, name string, try func() error) error {
	for giveUp := time.Now().Add(f.wait); ; {
		err := try()
		if err == nil {
			f.SyncName(name)
			return nil
		}
		if errors.Is(err, fs.ErrNotExist) || !time.Now().Before(giveUp) || !host.Pause(ctx, retryPause) {
			return err
		}
	}
}

// A fileSystem is the part of [os.Root] that a [Folder] needs.
type fileSystem interface {
	OpenFile(name string, flag int, perm fs.FileMode) (*os.File, error)
	Rename(from, to string) error
	Remove(name string) error
	RemoveAll(name string) error
}

// byPath is a fileSystem that holds no folder open.
type byPath string

func (dir byPath) path(name string) string { return filepath.Join(string(dir), name) }

func (dir byPath) OpenFile(name string, flag int, perm fs.FileMode) (*os.File, error) {
	return os.OpenFile(dir.path(name), flag, perm)
}

func (dir byPath) Rename(from, to string) error { return os.Rename(dir.path(from), dir.path(to)) }
func (dir byPath) Remove(name string) error     { return os.Remove(dir.path(name)) }
func (dir byPath) RemoveAll(name string) error  { return os.RemoveAll(dir.path(name)) }
