package backup

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"slices"
	"time"

	"larpledger/events/host"
)

const (
	// removingPrefix names a game's folder while it is being removed. No restore reads it.
	removingPrefix = "removing-"
	// errandWait is how long a caller waits for a stick that may have hung.
	errandWait = 5 * time.Second
)

var errHung = errors.New("the stick is too slow, or has hung")

// An errand is work on the backup's folder, for the keeper to do between passes.
type errand struct {
	work func(*os.Root) error
	done chan error
}

// send has the keeper do some work. After errHung it may yet be done.
func (k *Keeper) send(ctx context.Context, work func(*os.Root) error) error {
	ctx, cancel := context.WithTimeout(ctx, errandWait)
	defer cancel()
	e := errand{work, make(chan error, 1)}
	select {
	case k.errands <- e:
	case <-ctx.Done():
		return errHung
	}
	select {
	case err := <-e.done:
		return err
	case <-ctx.Done():
		return errHung
	}
}

func (k *Keeper) runErrand(ctx context.Context, e errand) {
	root, err := k.open(ctx)
	if err == nil {
		err = e.work(root)
		root.Close()
	}
	e.done <- err
}

// ErrAhead says that the backup has events of a game which this store lacks.
var ErrAhead = errors.New("the backup has more of the game than this server")

// CanRemove returns an error unless the backup is there, is this store's, and has nothing of a game that the store lacks.
func (k *Keeper) CanRemove(ctx context.Context, game string) error {
	return k.send(ctx, func(root *os.Root) error {
		ledgers, _ := k.config.Ledgers()
		i := slices.IndexFunc(ledgers, func(l Ledger) bool { return l.Game == game })
		if i < 0 {
			return nil
		}
		// A copy that shares nothing with the ledger is another game's, which Remove leaves alone.
		if err := k.lookAt(ctx, root, ledgers[i]); err != nil {
			return err
		} else if t := k.folder(game).tail; t.conflict != nil && t.slots > 0 {
			return ErrAhead
		}
		return nil
	})
}

// Remove takes a game out of the backup, once [Config.Ledgers] leaves it out and the store has
// none of its secrets. A sound copy that does not start with first is another game's, and stays.
func (k *Keeper) Remove(ctx context.Context, game string, first []byte) error {
	return k.send(ctx, func(root *os.Root) error {
		delete(k.folders, game)
		delete(k.secrets, game)
		if other, err := holdsAnother(root, game, first); other || err != nil {
			return err
		}
		// The rename is one step, so a restore finds all of the game or none.
		removing := removingPrefix + game
		if err := root.RemoveAll(removing); err != nil {
			return err
		}
		if err := root.Rename(folderOf(game), removing); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		host.SyncFolder(root.Name())
		k.config.Log.Debug("backed up", "step", "a game's folder is renamed")
		err := root.RemoveAll(removing)
		host.SyncFolder(root.Name())
		k.config.Log.Debug("backed up", "step", "a game's folder is removed")
		return err
	})
}

func holdsAnother(root *os.Root, game string, first []byte) (bool, error) {
	c := copyIn(root, game)
	_, line, err := c.linesAt(1)
	if errors.Is(err, fs.ErrNotExist) || err == nil && bytes.HasPrefix(first, TrimLine(line)) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	extent, err := c.Examine()
	return extent.Good > 0, err
}
