package backup

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"sync"
	"sync/atomic"

	"larpledger/events/durable"
)

// A Hold says that a game must not be played or copied until the admin has decided about it, because
// the backup has shown that another laptop went on with the game, or deleted it.
type Hold struct {
	// Deletion is the name of the backup's record that the game was deleted. If it is "", the backup has newer play.
	Deletion string `json:"deletion,omitzero"`
	// NeedsNewer says that a later release wrote the newer play.
	NeedsNewer bool `json:"needs_newer,omitzero"`
}

// savedHolds are the text of holdsFile.
type savedHolds struct {
	// FixedDir is what --backup-dir gave. Changing that flag ends the holds, for an admin who has no browser on the server.
	FixedDir string          `json:"fixed_dir"`
	Games    map[string]Hold `json:"games"`
}

// holds are the games that are on hold. Any goroutine may use them.
type holds struct {
	config   Config
	changing sync.Mutex
	games    atomic.Pointer[map[string]Hold] // the map is never changed, so reading it waits for no disk
}

func loadHolds(config Config) *holds {
	saved := loadDataFile[savedHolds](config.Store, holdsFile)
	h := &holds{config: config}
	if h.games.Store(&saved.Games); len(saved.Games) > 0 && saved.FixedDir != config.FixedDir {
		h.change(context.Background(), func(games map[string]Hold) { clear(games) })
	}
	return h
}

func (h *holds) all() map[string]Hold { return *h.games.Load() }

// change edits the holds and saves them. The edit counts even if it cannot be saved, because a full disk must not leave an outdated game open.
func (h *holds) change(ctx context.Context, edit func(map[string]Hold)) {
	h.changing.Lock()
	defer h.changing.Unlock()
	games := map[string]Hold{}
	maps.Copy(games, h.all())
	if edit(games); maps.Equal(games, h.all()) {
		return
	}
	if err := saveDataFile(ctx, h.config.Store, holdsFile, savedHolds{h.config.FixedDir, games}); err != nil {
		h.config.Log.Error("which games are on hold could not be saved for the next start", "error", err)
	}
	h.games.Store(&games)
}

// hold puts a game on hold, and tells the server.
func (k *keeper) hold(ctx context.Context, game string, why Hold) {
	k.holds.change(ctx, func(games map[string]Hold) { games[game] = why })
	delete(k.folders, game)
	select {
	case k.config.Held <- struct{}{}:
	default:
	}
}

// HoldOn returns a game's hold, if it has one. It never waits.
func (m *Manager) HoldOn(game string) (_ Hold, held bool) {
	hold, held := m.holds.all()[game]
	return hold, held
}

// Release ends the holds on some games. A game is put on hold again if the backup still gives cause.
func (m *Manager) Release(ctx context.Context, games ...string) {
	m.holds.change(ctx, func(held map[string]Hold) {
		for _, game := range games {
			delete(held, game)
		}
	})
}

// Overrule takes the cause of a game's hold out of the backup. A record of its
// deletion is removed, and a copy with newer play is kept under another name.
func (m *Manager) Overrule(ctx context.Context, game string) error {
	k := m.current.Load()
	hold, held := m.HoldOn(game)
	if k == nil || !held {
		return nil
	}
	return k.send(ctx, func(root *os.Root) (err error) {
		if hold.Deletion != "" {
			err = durable.In(root).Remove(ctx, hold.Deletion)
		} else {
			err = durable.In(root).Rename(ctx, ledgerPath(game), path.Join(folderOf(game), "other-laptop-"+rand.Text()[:8]+".jsonl"))
		}
		if errors.Is(err, fs.ErrNotExist) {
			return nil // this is not the stick that caused the hold
		}
		return err
	})
}

// deletionFile returns the name of the empty file that records a game's deletion. The name has only the hash of
// the ledger's first line. That tells nothing of the game, and a laptop that still has the ledger can recognise it.
func deletionFile(firstCommit []byte) string {
	line, _, _ := bytes.Cut(firstCommit, []byte("\n"))
	return fmt.Sprintf("deleted-%x", sha256.Sum256(line))
}

// findDeletion returns the name of the backup's record that a game was deleted, or "" if there is none.
func findDeletion(ctx context.Context, root *os.Root, ledger Ledger) (string, error) {
	for first, err := range ledger.Commits(ctx, 1) {
		if err != nil {
			return "", err
		}
		name := deletionFile(first)
		if _, err := root.Stat(name); !errors.Is(err, fs.ErrNotExist) {
			return name, err
		}
		break
	}
	return "", nil
}
