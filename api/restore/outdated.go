package restore

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"slices"

	"larpledger/api/engine"
	"larpledger/events"
	"larpledger/events/backup"
	"larpledger/projections/problem"
)

// PlanTakeBack says what [Recovery.TakeBack] would do. It returns [ErrSound] if no game is outdated.
func (r *Recovery) PlanTakeBack(ctx context.Context) (Plan, error) {
	return r.onlyPlan(func() (Plan, error) { return r.planTakeBack(ctx) })
}

// TakeBack replaces every outdated game with the backup's copy, and restores the
// backup's games that this server lacks. digest is the [Plan.Digest] that the admin was shown.
func (r *Recovery) TakeBack(ctx context.Context, digest string) error {
	return r.planAndCarryOut(ctx, digest, func() (Plan, error) { return r.planTakeBack(ctx) })
}

func (r *Recovery) planTakeBack(ctx context.Context) (p Plan, err error) {
	here, err := r.gamesHere(ctx)
	if err != nil {
		return p, err
	}
	if !slices.ContainsFunc(here, engine.Listing.Outdated) {
		return p, ErrSound
	}
	copied, err := r.openBackup(ctx, &p)
	if err != nil || p.foreign {
		return p, errNewerPlayAway()
	}
	p.secrets = copied.Secrets
	for _, c := range copied.Games {
		i := indexOf(here, c.Game)
		if i >= 0 && !here[i].Outdated() {
			continue
		}
		g, err := planGame(c, p.secrets)
		g.Replaces = i >= 0
		var gained events.Seq
		if err == nil && g.Replaces {
			own := storedCopy(ctx, r.engine.Store, c.Game)
			if g.Missing, err = countUnshared(own, c); err == nil {
				gained, err = countUnshared(c, own)
			}
		}
		switch {
		case err != nil:
			return p, errBackupUnreadable(err)
		case g.Newer && g.Replaces:
			return p, errBackupNewer()
		case g.Restorable() && (gained > 0 || !g.Replaces): // a stick that adds nothing is not the one that caused the hold
			p.Games = append(p.Games, g)
		}
	}
	if !slices.ContainsFunc(p.Games, func(g GamePlan) bool { return g.Replaces }) {
		return p, errNewerPlayAway()
	}
	return p, nil
}

func errNewerPlayAway() error {
	return problem.Conflict(engine.BackupAway, "The newer play is on the stick that the other laptop used. Plug that stick in.")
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
		if !bytes.Equal(events.TrimLine(line), events.TrimLine(otherLine)) {
			unshared++
		}
	}
}

// WriteOwnLedger writes this laptop's ledger of a game that is set aside, so that the admin can keep what a mend would replace.
func (r *Recovery) WriteOwnLedger(ctx context.Context, game string, open func() io.Writer) error {
	if _, err := r.findSetAside(ctx, game); err != nil {
		return err
	}
	return writeLedger(ctx, open(), r.engine.Store, game)
}
