package restore

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"larpledger/api/engine"
	"larpledger/events/backup"
	"larpledger/events/store"
)

// stagingFolder is in the data folder of a running server while games are restored into it. They
// are copied there first, as a backup. Until that is whole nothing has changed; from then on
// the restore is done again and again until it is finished, and needs no stick.
const stagingFolder = "restoring"

// Resume finishes a restore into a running server that was cut off. No engine may be running its games.
// If it cannot, it returns those games: they must be set aside, but the others can be played.
func Resume(ctx context.Context, s *store.Store, dataDir string, clock func() time.Time, log *slog.Logger) (unfinished []string, err error) {
	if s.Shared() {
		return nil, nil
	}
	failure := restoreStaged(ctx, s, dataDir, clock)
	if failure == nil {
		return nil, nil
	}
	dir := filepath.Join(dataDir, stagingFolder)
	if unfinished, err = stagedGames(dataDir); err != nil {
		return nil, fmt.Errorf("a restore was cut off, and %s cannot be read to tell of which games: %w", dir, err)
	}
	log.Error("a restore cannot be finished, so its games are set aside", "dir", dir, "games", unfinished, "error", failure)
	return unfinished, nil
}

func restoreStaged(ctx context.Context, s *store.Store, dataDir string, clock func() time.Time) error {
	staged, root, err := readStaged(dataDir)
	if root != nil {
		// The admin was shown the losses before anything was staged.
		r := &restoration{options: Options{AcceptLoss: true, Clock: clock}, contents: staged, store: s}
		for _, c := range staged.Games {
			if err == nil {
				err = engine.ClearForRestore(ctx, s, c.Game)
			}
			if err == nil {
				err = r.restoreGame(ctx, c)
			}
		}
		root.Close()
	}
	if err != nil {
		return err
	}
	return backup.Discard(filepath.Join(dataDir, stagingFolder))
}

// readStaged returns no folder to close, and no error, if nothing is staged in full.
func readStaged(dataDir string) (backup.Contents, *os.Root, error) {
	staged, root, err := readBackup(filepath.Join(dataDir, stagingFolder))
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, backup.ErrNone) {
		err = nil
	}
	return staged, root, err
}

// stagedGames returns the games that are staged in full.
func stagedGames(dataDir string) ([]string, error) {
	staged, root, err := readStaged(dataDir)
	if root != nil {
		root.Close()
	}
	return gamesIn(staged), err
}

// readBackup returns a backup and its open folder, or else an error.
func readBackup(dir string) (backup.Contents, *os.Root, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return backup.Contents{}, nil, err
	}
	contents, err := backup.Read(root)
	if err != nil {
		root.Close()
		return backup.Contents{}, nil, err
	}
	return contents, root, nil
}

// stage copies what a plan would restore into the data folder. After a failure nothing is staged.
func stage(dataDir string, p Plan) error {
	dir, contents := filepath.Join(dataDir, stagingFolder), backup.Contents{Secrets: p.secrets}
	for _, o := range p.Restorable() {
		contents.Games = append(contents.Games, o.copy)
	}
	err := backup.Discard(dir)
	if err == nil {
		err = backup.Write(dir, contents)
	}
	if err != nil {
		return errors.Join(err, backup.Discard(dir))
	}
	return nil
}
