package restore

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"slices"

	"larpledger/events"
	"larpledger/events/backup"
)

// planTakeBack completes a plan to replace an outdated game with the backup's copy, just as a spare laptop would restore it.
func (r *Recovery) planTakeBack(ctx context.Context, game string, p Plan, copied backup.Contents) (Plan, error) {
	i := slices.Index(gameIDs(copied), game)
	if i < 0 || p.Adopts {
		return p, errBackupAway()
	}
	p.Outdated, p.secrets = true, copied.Secrets
	newer, err := planGame(copied.Games[i], p.secrets)
	if err == nil {
		newer.Missing, err = countUnshared(storedCopy(ctx, r.engine.Store, game), newer.copy)
	}
	if err != nil {
		return p, errBackupUnreadable(err)
	}
	if newer.Newer {
		return p, errBackupNewer()
	}
	p.Games = []GamePlan{newer}
	return p, nil
}

// countUnshared returns how many of own's events are not in other. Each line holds
// the hash of the line before, so two ledgers never agree again once they have differed.
func countUnshared(own, other backup.Copy) (unshared events.Seq, err error) {
	ownFile, err := own.Open()
	if err != nil {
		return 0, err
	}
	defer ownFile.Close()
	otherFile, err := other.Open()
	if err != nil {
		return 0, err
	}
	defer otherFile.Close()
	for ownLines, otherLines := bufio.NewReader(ownFile), bufio.NewReader(otherFile); ; {
		line, err := ownLines.ReadBytes('\n')
		if errors.Is(err, io.EOF) {
			return unshared, nil
		} else if err != nil {
			return 0, err
		}
		otherLine, err := otherLines.ReadBytes('\n')
		if err != nil && !errors.Is(err, io.EOF) {
			return 0, err
		}
		if !bytes.Equal(backup.TrimLine(line), backup.TrimLine(otherLine)) {
			unshared++
		}
	}
}

// WriteOwnLedger writes this laptop's ledger of a game that is set aside, so that the admin can keep what a mend would replace.
func (r *Recovery) WriteOwnLedger(ctx context.Context, game string, open func() io.Writer) error {
	if _, err := r.findMendable(ctx, game); err != nil {
		return err
	}
	return writeLedger(ctx, open(), r.engine.Store, game)
}
