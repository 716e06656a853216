package backup

import (
	"context"
	"crypto/rand"
	"os"
	"path"
	"slices"

	"larpledger/events/durable"
)

// GamesAhead are the games whose copies have events that the store lacks. Each id gives the [Ledger.Incarnation] that was compared.
type GamesAhead map[string]uint64

// ahead reports whether the file has events of this very game that the ledger lacks.
// A copy that shares no commit with the ledger is of another game with the same id.
func (t *tail) ahead() bool { return t.conflict != nil && t.slots > 0 }

// noteIfAhead remembers how a game's copy, whose end has just been found, compares with its ledger.
func (k *keeper) noteIfAhead(ledger Ledger) {
	if k.folder(ledger.Game).tail.ahead() {
		k.ahead[ledger.Game] = ledger.Incarnation
	} else {
		delete(k.ahead, ledger.Game)
	}
}

// isAhead compares a game's copy with its ledger now.
func (k *keeper) isAhead(ctx context.Context, root *os.Root, game string) (bool, error) {
	ledgers, _ := k.config.Ledgers()
	i := slices.IndexFunc(ledgers, func(l Ledger) bool { return l.Game == game })
	if i < 0 {
		return false, nil
	}
	err := k.findCopyEnd(ctx, root, ledgers[i])
	return err == nil && k.folder(game).tail.ahead(), err
}

// SetCopyAside gives another name to a game's copy that is ahead of its ledger. The next pass then copies the ledger afresh.
func (m *Manager) SetCopyAside(ctx context.Context, game string) error {
	k := m.current.Load()
	if k == nil {
		return nil
	}
	return k.send(ctx, func(root *os.Root) error {
		if ahead, err := k.isAhead(ctx, root, game); !ahead {
			return err
		}
		return durable.In(root).Rename(ctx, ledgerPath(game), path.Join(folderOf(game), "other-laptop-"+rand.Text()[:8]+".jsonl"))
	})
}
