package durable

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"testing/synctest"
	"time"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// wantFiles checks all that a folder holds, by name.
func wantFiles(t *testing.T, dir string, want map[string]string) {
	t.Helper()
	files, err := os.ReadDir(dir)
	must(t, err)
	got := map[string]string{}
	for _, file := range files {
		content, _ := os.ReadFile(filepath.Join(dir, file.Name())) // a folder reads as empty
		got[file.Name()] = string(content)
	}
	if !maps.Equal(got, want) {
		t.Errorf("the folder holds %q, want %q", got, want)
	}
}

func TestAFileIsReplacedWholeOrNotAtAll(t *testing.T) {
	type writer func(ctx context.Context, name string, write func(io.Writer) error) error
	for kind, open := range map[string]func(t *testing.T, dir string) writer{
		"by path": func(_ *testing.T, dir string) writer { return At(dir).Write },
		"in a root": func(t *testing.T, dir string) writer {
			t.Helper()
			root, err := os.OpenRoot(dir)
			must(t, err)
			t.Cleanup(func() { root.Close() })
			return In(root).Write
		},
		"saved": func(_ *testing.T, dir string) writer {
			return func(ctx context.Context, name string, write func(io.Writer) error) error {
				return Save(ctx, filepath.Join(dir, name), 0o600, write)
			}
		},
	} {
		t.Run(kind, func(t *testing.T) {
			dir, cutOff := t.TempDir(), errors.New("cut off")
			write := open(t, dir)
			must(t, write(t.Context(), "names", Bytes([]byte("Philippa"))))
			err := write(t.Context(), "names", func(w io.Writer) error { return errors.Join(Bytes([]byte("T"))(w), cutOff) })
			if !errors.Is(err, cutOff) {
				t.Errorf("a write that failed returned %v", err)
			}
			wantFiles(t, dir, map[string]string{"names": "Philippa"})

			must(t, os.Mkdir(filepath.Join(dir, "folder"), 0o700))
			if write(t.Context(), "folder", Bytes([]byte("Tom"))) == nil {
				t.Error("a file replaced a folder")
			}
			must(t, write(t.Context(), "names", Bytes([]byte("Tom"))))
			wantFiles(t, dir, map[string]string{"names": "Tom", "folder": ""})
		})
	}
}

func TestOnlyWriteReusesADraft(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "names")
	must(t, os.WriteFile(path+DraftSuffix, []byte("Philippa"), 0o600))
	must(t, Save(t.Context(), path, 0o644, Bytes([]byte("Sal"))))
	wantFiles(t, dir, map[string]string{"names": "Sal", "names.new": "Philippa"})
	wantMode := func(want fs.FileMode) {
		info, err := os.Stat(path)
		if must(t, err); info.Mode() != want && runtime.GOOS != "windows" {
			t.Errorf("the file has the mode %v, want %v", info.Mode(), want)
		}
	}
	wantMode(0o644)
	must(t, At(dir).WriteFile(t.Context(), "names", []byte("Tom")))
	wantFiles(t, dir, map[string]string{"names": "Tom"})
	wantMode(0o600)
}

var errHeld = errors.New("another program has the file open")

// heldFiles refuses to rename or remove anything until a time, as Windows does.
type heldFiles struct {
	byPath
	until time.Time
}

func (h heldFiles) unlessHeld(change func(string) error, name string) error {
	if time.Now().Before(h.until) {
		return errHeld
	}
	return change(name)
}

func (h heldFiles) Remove(name string) error    { return h.unlessHeld(h.byPath.Remove, name) }
func (h heldFiles) RemoveAll(name string) error { return h.unlessHeld(h.byPath.RemoveAll, name) }
func (h heldFiles) Rename(from, to string) error {
	return h.unlessHeld(func(from string) error { return h.byPath.Rename(from, to) }, from)
}

func TestEveryChangeWaitsForAHeldFile(t *testing.T) {
	for name, change := range map[string]func(context.Context, Folder) error{
		"WriteFile": func(ctx context.Context, f Folder) error { return f.WriteFile(ctx, "held", nil) },
		"Rename":    func(ctx context.Context, f Folder) error { return f.Rename(ctx, "held", "moved") },
		"Remove":    func(ctx context.Context, f Folder) error { return f.Remove(ctx, "held") },
		"RemoveAll": func(ctx context.Context, f Folder) error { return f.RemoveAll(ctx, "absent", "held") },
	} {
		for _, c := range []struct {
			held, timeout time.Duration
			want          error
		}{
			{4 * time.Second, time.Hour, nil},
			{time.Minute, time.Hour, errHeld},
			{4 * time.Second, time.Second, errHeld},
		} {
			synctest.Test(t, func(t *testing.T) {
				dir := t.TempDir()
				must(t, os.WriteFile(filepath.Join(dir, "held"), nil, 0o600))
				ctx, cancel := context.WithTimeout(t.Context(), c.timeout)
				defer cancel()
				folder := Folder{heldFiles{byPath(dir), time.Now().Add(c.held)}, heldFileWait}
				if err := change(ctx, folder); !errors.Is(err, c.want) {
					t.Errorf("%s of a file that is held for %s, with a timeout of %s, returned %v, want %v", name, c.held, c.timeout, err, c.want)
				}
			})
		}
	}
}

func TestAMissingFileIsNotWaitedFor(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		began := time.Now() // by the test's own clock, which moves only when something waits
		err := Folder{byPath(t.TempDir()), heldFileWait}.Remove(t.Context(), "absent")
		if !errors.Is(err, fs.ErrNotExist) || time.Since(began) > 0 {
			t.Errorf("got %v after %s", err, time.Since(began))
		}
	})
}
