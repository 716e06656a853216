package restore

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"larpledger/events/backup"
	"larpledger/events/store"
)

// openSource reads the backup or the store that is to be restored.
func (r *restoration) openSource(ctx context.Context) (done func(), err error) {
	root, err := os.OpenRoot(r.options.From)
	if err != nil {
		return nil, fmt.Errorf("opening the backup: %w", err)
	}
	if r.contents, err = backup.Read(root); err == nil {
		if err := r.unlock(root); err != nil {
			root.Close()
			return nil, err
		}
		return func() { root.Close() }, nil
	}
	defer root.Close()
	switch _, notStore := root.Stat(store.StreamsFolder); {
	case !errors.Is(err, backup.ErrNone):
		return nil, fmt.Errorf("reading the backup in %s: %w", r.options.From, err)
	case notStore != nil:
		return nil, fmt.Errorf("%s is not a backup: %w. Name the folder that was given to --backup-dir", r.options.From, err)
	case !r.options.AcceptLoss:
		return nil, fmt.Errorf("%s is a data folder, not a backup. If there is no backup, add --accept-loss to keep what is whole in it", r.options.From)
	}
	damaged, err := store.Open(ctx, store.Options{Dir: r.options.From, Log: r.options.Log})
	if err != nil {
		return nil, err
	}
	if r.contents, err = salvage(ctx, damaged); err != nil {
		damaged.Close()
		return nil, err
	}
	return damaged.Close, nil
}

// unlock reads a locked backup again with the recovery code, if one was given.
func (r *restoration) unlock(root *os.Root) error {
	if !r.contents.Locked || r.options.RecoveryCode == "" {
		return nil
	}
	key, err := backup.Unlock(root, r.options.RecoveryCode)
	if err == nil {
		r.contents, err = backup.Read(root, key)
	}
	if err == nil && r.contents.Locked {
		err = backup.ErrWrongCode
	}
	if err != nil {
		return fmt.Errorf("nothing was restored, because %w. To restore without the code, leave out --recovery-code", err)
	}
	return nil
}

// salvage reads a store as if it were a backup.
func salvage(ctx context.Context, s *store.Store) (c backup.Contents, err error) {
	if c.Secrets, _, err = s.SecretsAfter(ctx, 0); err != nil {
		return c, err
	}
	games, err := s.Games(ctx)
	for _, game := range games {
		if !isDeleted(ctx, s, game) {
			c.Games = append(c.Games, storedCopy(ctx, s, game))
		}
	}
	return c, err
}

// isDeleted reports whether a game's deletion was cut off. A ledger that cannot be read counts as not deleted.
func isDeleted(ctx context.Context, s *store.Store, game string) (deleted bool) {
	if ledger, err := s.Ledger(ctx, game, false); err == nil {
		deleted, _ = ledger.Deleted(ctx)
	}
	return deleted
}

// storedCopy returns a store's ledger as a copy, which ends where the damage starts.
func storedCopy(ctx context.Context, s *store.Store, game string) backup.Copy {
	mark, _ := s.Mark(ctx, game) // the mark only adds to the report
	return backup.Copy{Game: game, Reached: mark.Head.Seq, Open: func() (io.ReadCloser, error) {
		r, w := io.Pipe()
		go func() {
			err := writeLedger(ctx, w, s, game)
			if errors.Is(err, store.ErrDamaged) || errors.Is(err, store.ErrNotFound) {
				err = nil // what was written so far is the undamaged part
			}
			w.CloseWithError(err)
		}()
		return r, nil
	}}
}

func writeLedger(ctx context.Context, w io.Writer, s *store.Store, game string) error {
	ledger, err := s.Ledger(ctx, game, false)
	if err != nil {
		return err
	}
	length, err := ledger.Length(ctx)
	if err != nil {
		return err
	}
	for lines, err := range ledger.Commits(ctx, 1, length) {
		if err == nil {
			_, err = w.Write(lines)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
