package store

import (
	"bytes"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"testing"
)

func TestReviseStoresNothingWithoutRoom(t *testing.T) {
	s, err := Open(t.Context(), Options{Dir: t.TempDir(), Log: slog.New(slog.DiscardHandler)})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	full := errors.New("full")
	s.Guard(func() error { return full })
	err = s.Revise(t.Context(), "players", func([]byte) ([]byte, error) { return []byte("Tom"), nil })
	if _, missing := s.Secret(t.Context(), "players"); !errors.Is(err, full) || !errors.Is(missing, ErrNotFound) {
		t.Errorf("revising gave %v, and reading %v", err, missing)
	}
}

func TestOpenFinishesAnErasure(t *testing.T) {
	options := Options{Dir: t.TempDir(), Log: slog.New(slog.DiscardHandler)}
	onDisk := func() bool {
		block, err := os.ReadFile(filepath.Join(options.Dir, "jetstream", "ledgers", "streams", secretsStream, "msgs", "1.blk"))
		if err != nil {
			t.Fatal(err)
		}
		return bytes.Contains(block, []byte("Philippa"))
	}
	s, err := Open(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	// This is as far as Revise gets, if its server dies.
	for _, names := range []string{"Philippa and Tom", "Tom"} {
		if _, err := s.secrets.PutString(t.Context(), "players", names); err != nil {
			t.Fatal(err)
		}
	}
	if s.Close(); !onDisk() {
		t.Fatal("the old value was never on disk")
	}
	if s, err = Open(t.Context(), options); err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	if value, err := s.Secret(t.Context(), "players"); string(value) != "Tom" || onDisk() {
		t.Errorf("got %q, %v, want Tom with the old value gone from the disk", value, err)
	}
}
