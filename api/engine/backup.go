package engine

import (
	"context"
	"iter"

	"larpledger/events/backup"
)

// ledgers returns the games to back up. One that is set aside is not among
// them: its copy is what it will be restored from, so it must stay as it is.
func (e *Engine) ledgers() (sound []backup.Ledger, all bool) {
	all = true
	for _, h := range e.allHandles() {
		switch g, mark := h.game.Load(), h.closed.Load(); {
		case h.aside.isSet():
		case g != nil:
			if ledger := g.forBackup(); ledger.Slots > 0 {
				ledger.Life = h.life
				sound = append(sound, ledger)
			}
		case mark != nil:
			sound = append(sound, backup.Ledger{
				Game: h.id, Life: h.life, Slots: mark.Slot, Head: mark.Head, Unloaded: true,
				Commits: func(ctx context.Context, first uint64) iter.Seq2[[]byte, error] {
					return e.unloadedCommits(ctx, h, first, mark.Slot)
				},
			})
		default:
			all = false
		}
	}
	return sound, all
}

func (g *game) forBackup() backup.Ledger {
	g.mu.RLock()
	defer g.mu.RUnlock()
	last := g.slot()
	return backup.Ledger{
		Game: g.id, Slots: last, Head: g.fold.Chain().Head, RealNames: g.secrets.RealNames.Snapshot(),
		Commits: func(ctx context.Context, first uint64) iter.Seq2[[]byte, error] { return g.commits(ctx, first, last) },
	}
}

// commits yields slots from memory, as is usual for a backup that keeps up, or else from the store.
func (g *game) commits(ctx context.Context, first, last uint64) iter.Seq2[[]byte, error] {
	var held [][]byte
	g.mu.RLock()
	defer g.mu.RUnlock()
	for slot := first; slot <= last; slot++ {
		lines := g.recent.get(slot)
		if lines == nil {
			return g.ledger.Commits(ctx, first, last)
		}
		held = append(held, lines)
	}
	return func(yield func([]byte, error) bool) {
		for _, lines := range held {
			if !yield(lines, nil) {
				return
			}
		}
	}
}

// unloadedCommits reads a closed game without loading it. If reading fails it does
// load the game, because that is what sets a damaged one aside.
func (e *Engine) unloadedCommits(ctx context.Context, h *handle, first, last uint64) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		ledger, err := e.Store.Ledger(ctx, h.id, false)
		if err != nil {
			yield(nil, err)
			return
		}
		for lines, err := range ledger.Commits(ctx, first, last) {
			if err != nil && e.lifetime.Err() == nil {
				_, _ = e.load(h)
			}
			if !yield(lines, err) {
				return
			}
		}
	}
}
