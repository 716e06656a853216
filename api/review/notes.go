package review

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"larpledger/events"
	"larpledger/projections/problem"
)

// The names of an audit's working notes. They are stored, so they must never change.
const (
	ChecksNote     = "checks"
	ComplaintsNote = "complaints" // those that are not answered yet
)

// notePath returns where a note on a ledger is kept. A later export under the same name has notes of its own.
func (f folder) notePath(head events.Receipt, name string) string {
	return filepath.Join(f.dir, fmt.Sprintf("%s.%x.%s.json", f.stem, head.Hash[:4], name))
}

func (f folder) readNote(head events.Receipt, name string) ([]byte, error) {
	content, err := os.ReadFile(f.notePath(head, name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return content, err
}

// Note returns one of the reviewers' working notes, which are JSON files beside the ledger. It returns nil if there is no such note.
func (s *Session) Note(_ context.Context, name string) ([]byte, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.note(name)
}

func (s *Session) note(name string) ([]byte, error) {
	if unsaved, found := s.unsavedNotes[name]; found || s.folder.dir == "" {
		return unsaved, nil
	}
	return s.folder.readNote(s.Head(), name)
}

// ErrUnsaved says that a note has changed, but only for as long as its session lasts.
var ErrUnsaved error = problem.Conflict("not_kept", "That could not be saved beside the ledger, so it lasts only until larpledger is stopped.")

// ReviseNote replaces a note with what change returns. It may return [ErrUnsaved].
func (s *Session) ReviseNote(ctx context.Context, name string, change func(old []byte) ([]byte, error)) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	content, err := s.note(name)
	if err == nil {
		content, err = change(content)
	}
	if err != nil {
		return err
	}
	if s.cannotSave != nil || saveShared(ctx, s.folder.notePath(s.Head(), name), content) != nil {
		s.unsavedNotes[name] = content
		return ErrUnsaved
	}
	delete(s.unsavedNotes, name)
	return nil
}
