package engine

import (
	"context"
	"maps"
	"sync"

	"larpledger/events/backup"
	"larpledger/projections/problem"
)

// Outdated is the problem code of a game whose backup has play that this server lacks, as when
// the stick comes back from a spare laptop. The game is set aside, so that nobody adds to the older ledger.
const Outdated = "backup_ahead"

func errOutdated() *problem.Problem {
	return problem.Unavailable(Outdated, "Play is on hold, because this game was continued on another laptop. "+
		"The backup has that play. The admin can take it back from the list of games, on this laptop itself.")
}

func (a *asideReason) outdated() bool {
	p := a.get()
	return p != nil && p.Code == Outdated
}

// backupAhead is the backup's latest report of the games of which it has more than this server. Any goroutine may use it.
type backupAhead struct {
	changed chan struct{}
	mu      sync.Mutex // guards games
	games   backup.GamesAhead
}

func (b *backupAhead) set(games backup.GamesAhead) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if maps.Equal(games, b.games) {
		return
	}
	b.games = maps.Clone(games)
	select {
	case b.changed <- struct{}{}:
	default:
	}
}

func (b *backupAhead) of(h *handle) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.games[h.id] == h.incarnation
}

// holdOutdated sets aside each game that the backup is ahead of, and starts the game again once that is no longer so.
func (e *Engine) holdOutdated() {
	if !e.replacing.TryLock() {
		return
	}
	defer e.replacing.Unlock()
	for _, h := range e.allHandles() {
		switch ahead := e.backupAhead.of(h); {
		case ahead && !h.aside.isSet():
			e.log.Error("a game is set aside, because the backup has play that this server lacks", "game", h.id)
			h.retire(errOutdated())
		case !ahead && h.aside.outdated():
			e.endHold(h)
		}
	}
}

// endHold lets an outdated game be loaded again as it is. The caller must hold replacing.
func (e *Engine) endHold(h *handle) {
	e.creating.Lock()
	defer e.creating.Unlock()
	e.renew(h.id)
}

// KeepOwnPlay goes on with this server's ledger of an outdated game. The backup keeps its
// own ledger under another name, and is given this server's. For any other game KeepOwnPlay does nothing.
func (e *Engine) KeepOwnPlay(ctx context.Context, game string) error {
	e.replacing.Lock()
	defer e.replacing.Unlock()
	h := e.handle(game)
	if h == nil || !h.aside.outdated() {
		return nil
	}
	if err := e.Backups.SetCopyAside(ctx, game); err != nil {
		return problem.Conflict(BackupAway, "The backup is out of reach. Plug its stick in, and try again.").Because(err)
	}
	e.endHold(h)
	return nil
}
