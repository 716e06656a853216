package backup

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"slices"

	"larpledger/events"
	"larpledger/events/durable"
)

// removingPrefix starts the name of a game's folder while the folder is being removed. A restore ignores such a folder.
const removingPrefix = "removing-"

// ErrAhead says that the backup has events of a game which this store lacks.
var ErrAhead = errors.New("the backup has more of the game than this server")

// CanRemove returns nil if a game can safely be removed from the backup: the backup
// is within reach, is this store's, and has no event of the game that the store lacks. With no backup it returns nil too.
func (m *Manager) CanRemove(ctx context.Context, game string) error {
	k := m.current.Load()
	if k == nil {
		return nil
	}
	return k.send(ctx, func(root *os.Root) error {
		ledgers, _ := k.config.Ledgers()
		i := slices.IndexFunc(ledgers, func(l Ledger) bool { return l.Game == game })
		if i < 0 {
			return nil
		}
		err := k.findCopyEnd(ctx, root, ledgers[i])
		if hold := k.folder(game).tail.hold; err == nil && hold != nil && hold.Deletion == "" {
			return ErrAhead
		}
		return err
	})
}

// Remove takes a game out of the backup, if there is one, and records the deletion there. By then [Config.Ledgers] must
// no longer list the game, and the store must have none of its secrets. first is the game's first commit: an
// undamaged copy that starts differently is of another game with the same id, and is left alone.
func (m *Manager) Remove(ctx context.Context, game string, first []byte) error {
	k := m.current.Load()
	if k == nil {
		return nil
	}
	return k.send(ctx, func(root *os.Root) error {
		delete(k.folders, game)
		delete(k.secrets, game)
		if first != nil {
			if err := replace(ctx, root, deletionFile(first), nil); err != nil {
				return err
			}
		}
		if other, err := holdsAnotherGame(root, game, first); other || err != nil {
			return err
		}
		// The rename is one step, so a restore finds all of the game or none.
		stick, removing := durable.In(root), removingPrefix+game
		if err := stick.RemoveAll(ctx, removing); err != nil {
			return err
		}
		if err := stick.Rename(ctx, folderOf(game), removing); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		k.config.Log.Debug("backed up", "step", "a game's folder is renamed")
		err := stick.RemoveAll(ctx, removing)
		k.config.Log.Debug("backed up", "step", "a game's folder is removed")
		return err
	})
}

func holdsAnotherGame(root *os.Root, game string, first []byte) (bool, error) {
	c := copyIn(root, game)
	_, line, err := c.linesAt(1)
	if errors.Is(err, fs.ErrNotExist) || err == nil && bytes.HasPrefix(first, events.TrimLine(line)) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	extent, err := c.Examine()
	return extent.Good > 0, err
}
