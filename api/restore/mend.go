package restore

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"net/http"
	"slices"
	"strings"

	"larpledger/api/drives"
	"larpledger/api/engine"
	"larpledger/events/backup"
	"larpledger/projections/problem"
)

// ErrSound says that there is nothing to do: the game is not damaged, or has been mended or restored already.
var ErrSound = errors.New("the game needs no mending")

// PlanMend says what [Recovery.Mend] would do. The plan has one game.
func (r *Recovery) PlanMend(ctx context.Context, game string) (Plan, error) {
	return r.onlyPlan(func() (Plan, error) { return r.planMend(ctx, game) })
}

// Mend replaces a damaged game with its longest undamaged copy.
// digest is the [Plan.Digest] that the admin was shown.
func (r *Recovery) Mend(ctx context.Context, game, digest string) error {
	return r.planAndCarryOut(ctx, digest, func() (Plan, error) { return r.planMend(ctx, game) })
}

// Discard deletes a damaged game of which nothing can be restored, from this store or from the backup. typed must be the game's id.
func (r *Recovery) Discard(ctx context.Context, game, typed string) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if err := r.finishStaged(ctx); err != nil {
		return err
	}
	p, err := r.planMend(ctx, game)
	p.close()
	switch {
	case errors.Is(err, ErrSound) || len(p.Restorable()) > 0:
		return problem.Conflict("plan_changed", "This game can be brought back after all, so it was not deleted. Reload the page.")
	case err != nil && problem.From(err).Status == http.StatusNotFound:
		return nil // an earlier request has done it
	case err != nil:
		return err
	case !strings.EqualFold(typed, game):
		return problem.Invalid("name", "must be “%s” to delete it", game)
	}
	return r.engine.Discard(ctx, game)
}

// planMend picks the longer of two ledgers, the backup's and the store's, and takes each secret from whichever of the two has it.
func (r *Recovery) planMend(ctx context.Context, game string) (p Plan, err error) {
	listing, err := r.findSetAside(ctx, game)
	if err != nil {
		return p, err
	}
	if listing.OnHold() {
		return p, ErrSound
	}
	s := r.engine.Store
	copied, err := r.openCopies(ctx, game, &p)
	if err != nil {
		return p, err
	}
	stored, _, err := s.SecretsAfter(ctx, 0)
	if err != nil {
		return p, err
	}
	// The store's secrets win, since they are never older than the backup's. So a real name that was erased stays erased.
	p.secrets = map[string][]byte{}
	maps.Copy(p.secrets, copied.Secrets)
	maps.Copy(p.secrets, stored)

	own, err := planGame(storedCopy(ctx, s, game), p.secrets)
	if err != nil {
		return p, err
	}
	mark, _ := s.Mark(ctx, game) // the mark itself may be what is damaged
	var other GamePlan
	if i := slices.Index(gameIDs(copied), game); i >= 0 {
		if other, err = planGame(copied.Games[i], p.secrets); err != nil {
			return p, errBackupUnreadable(err)
		}
	}
	switch created := cmp.Or(own.created, mark.Created); {
	case other.Newer:
		return p, errBackupNewer()
	case p.foreign && (created == 0 || created != other.created):
		return p, errBackupAway()
	case created != 0 && other.created != 0 && created != other.created:
		return p, problem.Conflict("other_game", "The backup holds another game with the id %s. Plug in the stick that has this one, or stop the backup to keep only what is whole on this laptop.", game)
	}
	best, shorter := other, own
	if p.NoCopy, p.FromStore = !other.Restorable(), own.Head.Seq > other.Head.Seq; p.NoCopy || p.FromStore {
		best, shorter = own, other
	}
	if shorter.Restorable() {
		if agree, err := best.copy.Has(shorter.Head); err != nil {
			return p, errBackupUnreadable(err)
		} else if !agree {
			return p, problem.Conflict("other_game", "The backup and this laptop each have play of this game that the other lacks, so mending would lose one. Stop the backup to keep what is whole on this laptop; the stick can be restored on another.")
		}
	}
	best.Missing = max(mark.Head.Seq-best.Head.Seq, 0)
	p.Games = []GamePlan{best}
	return p, nil
}

// findSetAside returns the listing of a game that is damaged or on hold.
func (r *Recovery) findSetAside(ctx context.Context, game string) (none engine.Listing, err error) {
	games, err := r.gamesHere(ctx)
	switch i := indexOf(games, game); {
	case err != nil:
		return none, err
	case i < 0:
		return none, problem.NotFound("There is no game %.64q.", game)
	case games[i].Problem == nil:
		return none, ErrSound
	case !games[i].Damaged() && !games[i].OnHold():
		return none, problem.Conflict(games[i].Problem.Code, "%s", games[i].Problem.Wording())
	default:
		return games[i], nil
	}
}

// openCopies reads the copy of a game that a failed restore has staged, or else the backup, if there is one. The caller must close p.
func (r *Recovery) openCopies(ctx context.Context, game string, p *Plan) (backup.Contents, error) {
	if staged, root, _ := readStaged(r.engine.Store); root != nil { // Mend reports a staged copy that cannot be read
		if slices.Contains(gameIDs(staged), game) {
			p.source = root
			return staged, nil
		}
		root.Close()
	}
	return r.openBackup(ctx, p)
}

// openBackup reads this laptop's backup, if there is one. The caller must close p.
func (r *Recovery) openBackup(ctx context.Context, p *Plan) (backup.Contents, error) {
	dir := r.engine.Backup().Dir
	if dir == "" {
		return backup.Contents{}, nil
	}
	id, err := r.engine.Backups.StoreID(ctx)
	if err != nil {
		return backup.Contents{}, drives.Problem(err)
	}
	keys, err := r.keys(ctx)
	if err != nil {
		return backup.Contents{}, err
	}
	// Mending without the backup would lose for good any play that only the stick has.
	contents, root, err := readBackup(dir, keys...)
	if err != nil {
		return contents, errBackupAway()
	}
	// A store that has lost all its secrets has a new id, so only the game itself can show that this backup is the store's.
	p.source, p.Dir, p.contents, p.foreign = root, dir, contents, contents.Store != "" && contents.Store != id
	otherKey := contents.Locked || contents.Key != nil && contents.Key != keys[0]
	p.keepsStick = otherKey || p.foreign
	return contents, nil
}

func errBackupNewer() error {
	return problem.Conflict("needs_newer", "The backup of this game was written by a newer larpledger. Mend it with that release.")
}

func errBackupAway() error {
	return problem.Conflict(engine.BackupAway, "The backup is out of reach. Plug its stick in. If the stick is lost, stop the backup on the Backup page, to keep what is whole on this laptop.")
}
