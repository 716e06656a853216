package restore

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"larpledger/api/drives"
	"larpledger/api/engine"
	"larpledger/events/backup"
	"larpledger/projections/problem"
)

// A Recovery restores games into a server that is running on an embedded store. Any goroutine may use it.
type Recovery struct {
	engine   *engine.Engine
	mu       sync.Mutex    // held while a plan is made or carried out, so that a second tap finds the work done
	unlocked []*backup.Key // the keys of other laptops' backups whose codes the admin has typed; guarded by mu
}

// NewRecovery returns a recovery for an engine. An engine must have only one.
func NewRecovery(e *engine.Engine) *Recovery { return &Recovery{engine: e} }

// Unlock checks the recovery code of the backup in dir. From then on, plans can use that backup's secrets. Nothing is stored.
func (r *Recovery) Unlock(dir, code string) error {
	if err := drives.CheckFolder(dir); err != nil {
		return err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	root, err := os.OpenRoot(dir)
	if err != nil {
		return errBackupUnreadable(err)
	}
	defer root.Close()
	key, err := backup.Unlock(root, code)
	if errors.Is(err, backup.ErrWrongCode) {
		return drives.Problem(err)
	} else if err != nil {
		return errBackupUnreadable(err)
	}
	r.unlocked = append(slices.DeleteFunc(r.unlocked, key.Is), key)
	return nil
}

// keys returns the keys that may open a backup. The first is this laptop's own.
func (r *Recovery) keys(ctx context.Context) ([]*backup.Key, error) {
	own, err := backup.KeyOf(ctx, r.engine.Store)
	return append([]*backup.Key{own}, r.unlocked...), drives.Problem(err)
}

// gamesHere lists this laptop's games.
func (r *Recovery) gamesHere(ctx context.Context) ([]engine.Listing, error) {
	return r.engine.Games(ctx, r.engine.AdminToken)
}

func indexOf(games []engine.Listing, id string) int {
	return slices.IndexFunc(games, func(l engine.Listing) bool { return l.ID == id })
}

// PlanRestore says what [Recovery.Restore] would do.
func (r *Recovery) PlanRestore(ctx context.Context, dir string) (Plan, error) {
	return r.onlyPlan(func() (Plan, error) { return r.planRestore(ctx, dir) })
}

// Restore brings back those games of a backup that this server lacks. digest is the [Plan.Digest] that the admin was shown.
func (r *Recovery) Restore(ctx context.Context, dir, digest string) error {
	return r.planAndCarryOut(ctx, digest, func() (Plan, error) {
		p, err := r.planRestore(ctx, dir)
		if err == nil && len(p.Restorable()) == 0 && slices.ContainsFunc(p.Games, func(g GamePlan) bool { return g.Here }) {
			err = ErrSound
		}
		return p, err
	})
}

// onlyPlan makes a plan to show to the admin, and closes the files that the plan has open.
func (r *Recovery) onlyPlan(plan func() (Plan, error)) (Plan, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	p, err := plan()
	p.close()
	return p, err
}

// planAndCarryOut makes a plan again, and carries it out if it still has the digest that the admin was shown.
func (r *Recovery) planAndCarryOut(ctx context.Context, digest string, plan func() (Plan, error)) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if err := r.finishStaged(ctx); err != nil {
		return err
	}
	p, err := plan()
	defer p.close()
	if errors.Is(err, ErrSound) {
		return nil // an earlier request has done the work
	} else if err != nil {
		return err
	}
	return r.carryOut(ctx, p, digest)
}

func (r *Recovery) planRestore(ctx context.Context, dir string) (Plan, error) {
	if err := drives.CheckFolder(dir); err != nil {
		return Plan{}, err
	}
	keys, err := r.keys(ctx)
	if err != nil {
		return Plan{}, err
	}
	contents, root, err := readBackup(dir, keys...)
	if errors.Is(err, fs.ErrNotExist) {
		return Plan{}, drives.NoSuchFolder()
	} else if err != nil {
		return Plan{}, problem.Invalid("folder", "cannot be restored from: %v", err)
	}
	p := Plan{Dir: filepath.Clean(dir), contents: contents, secrets: contents.Secrets, source: root}
	here, err := r.gamesHere(ctx)
	if err != nil {
		return p, err
	}
	// A stranger's stick may get the drive letter of this laptop's own stick. So a backup that the admin chose is never replaced.
	own := r.engine.Backup()
	p.keepsStick = contents.Store != "" && (own.Dir == "" || own.FromFlag) && r.engine.Backups.CanAdopt(p.Dir)
	for _, c := range contents.Games {
		g, err := planGame(c, contents.Secrets)
		if err != nil {
			return p, errBackupUnreadable(err)
		}
		g.Here = indexOf(here, g.ID) >= 0
		// A backup is not adopted if it has a game with the id of one of this laptop's, since it could never hold both.
		if g.Here && p.Adopts() {
			p.keepsStick = false
		}
		p.Games = append(p.Games, g)
	}
	return p, nil
}

func errBackupUnreadable(cause error) error {
	return problem.Conflict("backup_unreadable", "The backup could not be read, so nothing was changed: %v. Plug the stick in again, and try once more.", cause)
}

// checkPlan returns a problem unless a plan is the one that the admin saw, and can be carried out.
func (r *Recovery) checkPlan(p Plan, digest string) error {
	bytes := 0
	for _, g := range p.Restorable() {
		bytes += g.bytes
	}
	switch {
	case bytes == 0:
		return problem.Conflict("nothing_whole", "There is no game that can be brought back from there.")
	case p.Digest() != digest:
		return problem.Conflict("plan_changed", "What would be kept has changed since this page was shown, so nothing was done. Reload it, and look again.")
	}
	return r.engine.CheckRoomFor(bytes)
}

func (r *Recovery) carryOut(ctx context.Context, p Plan, digest string) error {
	if err := r.checkPlan(p, digest); err != nil {
		return err
	}
	// The backup is adopted first, so that a restore which finishes after a crash has its backup too.
	if p.Adopts() {
		if err := r.engine.Backups.Adopt(ctx, p.Dir, p.contents); err != nil {
			return drives.Problem(err)
		}
	}
	if p.Leaves() {
		_ = r.engine.Backups.MoveBeside(ctx, p.Dir) // a full stick must not stop the restore; staff are told that there is no backup
	}
	var games []string
	for _, g := range p.Restorable() {
		games = append(games, g.ID)
	}
	return r.replace(ctx, games, func() error {
		if err := stage(ctx, r.engine.Store, p); err != nil {
			return problem.Conflict("restore_failed", "The games could not be copied to this laptop, so none was restored: %v.", err)
		}
		return nil
	})
}

// finishStaged finishes a restore that failed halfway, if there is one.
func (r *Recovery) finishStaged(ctx context.Context) error {
	games, err := stagedGames(r.engine.Store)
	if games == nil {
		return err
	}
	return r.replace(ctx, games, func() error { return nil })
}

func gameIDs(contents backup.Contents) (games []string) {
	for _, c := range contents.Games {
		games = append(games, c.Game)
	}
	return games
}

func (r *Recovery) replace(ctx context.Context, games []string, prepare func() error) error {
	e := r.engine
	return e.Replace(ctx, games, prepare, func() error {
		if err := restoreStaged(ctx, e.Store, e.Clock); err != nil {
			return problem.Conflict("restore_failed", "The restore stopped halfway, and nothing is lost by that: %v. Try again, or restart larpledger, which finishes it.", err).Because(err)
		}
		return nil
	})
}
