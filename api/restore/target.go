package restore

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"larpledger/events/durable"
	"larpledger/events/store"

	"github.com/gofrs/flock"
)

// markerFile is in a data folder from before the first byte of a restore until
// after the last. The store is built in place, since the folder may be a mount point.
const markerFile = "restore-unfinished"

// Finished returns an error if a restore into a data folder is running, or was cut off.
func Finished(dir string) error {
	if _, err := os.Stat(filepath.Join(dir, markerFile)); err == nil {
		return fmt.Errorf("a restore into %s has not finished: run “larpledger restore” again", dir)
	}
	return nil
}

// A target is a data folder that is being built.
type target struct {
	dir    string
	made   bool // the restore made the folder
	marker *flock.Flock
}

// prepareTarget takes a folder that is missing, empty, or left by a restore that was cut off.
func prepareTarget(ctx context.Context, dir string) (*target, error) {
	files, err := os.ReadDir(dir)
	t := &target{dir: dir, made: errors.Is(err, fs.ErrNotExist), marker: flock.New(filepath.Join(dir, markerFile))}
	if t.made {
		err = os.MkdirAll(dir, 0o700)
	}
	if err != nil {
		return nil, fmt.Errorf("making the data folder: %w", err)
	}
	if len(slices.DeleteFunc(files, madeBySystem)) > 0 && Finished(dir) == nil {
		return nil, fmt.Errorf("%s is not empty, and a restore writes over nothing: give --data a new folder", dir)
	}
	if locked, err := t.marker.TryLock(); err != nil {
		return nil, fmt.Errorf("writing to the data folder: %w", err)
	} else if !locked {
		return nil, fmt.Errorf("another restore into %s is running", dir)
	}
	_ = os.Chmod(dir, 0o700) // not every file system has permissions, and the files are private in any case
	if err := store.RemoveFiles(ctx, t.dir); err != nil {
		return nil, errors.Join(err, t.marker.Unlock())
	}
	return t, nil
}

// madeBySystem reports whether a file is one that a system puts in an empty folder.
func madeBySystem(file fs.DirEntry) bool {
	return file.Name() == "lost+found" || file.Name() == ".DS_Store"
}

func (t *target) finish(ctx context.Context) error {
	return errors.Join(t.marker.Unlock(), durable.At(t.dir).Remove(ctx, markerFile))
}

// abandon leaves the folder as it was before a restore that has failed.
func (t *target) abandon(ctx context.Context) error {
	err := store.RemoveFiles(ctx, t.dir)
	if err == nil {
		err = t.finish(ctx)
	}
	if err == nil && t.made {
		err = durable.Remove(ctx, t.dir)
	}
	return err
}
