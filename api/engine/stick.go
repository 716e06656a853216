package engine

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"strings"

	"larpledger/events/backup"
	"larpledger/events/secrets"
	"larpledger/projections/problem"
)

// maxPath is the longest folder that may be typed, in bytes.
const maxPath = 1024

// Backup is where the backup is kept, and how it stands.
type Backup struct {
	Dir      string // "" for none
	Flag     bool   // --backup-dir gave it, so no other can be chosen
	State    BackupState
	SameDisk bool  // it would be lost with the games
	Failure  error // why it is failing
}

// Kept reports whether the games would outlive this computer.
func (b Backup) Kept() bool {
	return b.State == BackupReplicated || b.State == BackupCurrent && !b.SameDisk
}

// Backup never waits. Its folder is for the admin's eyes.
func (e *Engine) Backup() Backup {
	b, _ := e.backupStatus()
	return b
}

func (e *Engine) backupStatus() (Backup, backup.Status) {
	keeper := e.keeper.Load()
	if keeper == nil && !e.Store.HasDataDir() {
		return Backup{State: BackupReplicated}, backup.Status{}
	} else if keeper == nil {
		return Backup{State: BackupNone}, backup.Status{}
	}
	s := keeper.Status()
	b := Backup{Dir: s.Dir, Flag: e.backupFlag != "", State: BackupCurrent, SameDisk: s.SameDisk, Failure: s.Failure}
	if s.Failure != nil {
		b.State = BackupFailing
	} else if !s.Made || s.Age > backupLate {
		b.State = BackupBehind
	}
	return b, s
}

// BackupID returns the id that this store's backups carry.
func (e *Engine) BackupID(ctx context.Context) (string, error) {
	id, err := backup.StoreID(ctx, e.Store)
	return id, problem.OfStore(err)
}

// CanChooseBackup returns a problem if the backup's place is not the admin's to choose.
func (e *Engine) CanChooseBackup() error {
	switch {
	case e.backupFlag != "":
		return problem.Conflict("backup_fixed", "The server was started with --backup-dir, which decides where the backup is kept. Start it without that to choose here.")
	case !e.Store.HasDataDir():
		return problem.Conflict("backup_fixed", "The games are kept on a NATS cluster, whose replicas do the job of a backup. For a copy as well, start the server with --backup-dir.")
	}
	return nil
}

// ChooseBackup starts a backup on a drive or in a folder, and remembers it. The backup before is left as it is.
func (e *Engine) ChooseBackup(ctx context.Context, place string) error {
	if err := cmp.Or(e.CanChooseBackup(), CheckFolder(place)); err != nil {
		return err
	}
	if data, _ := filepath.Abs(e.DataDir); strings.HasPrefix(filepath.Clean(place)+string(filepath.Separator), data+string(filepath.Separator)) {
		return problem.Invalid("folder", "is where the games themselves are kept: choose one on a USB stick")
	}
	e.choosing.Lock()
	defer e.choosing.Unlock()
	id, err := e.BackupID(ctx)
	if err != nil {
		return err
	}
	dir, err := backup.Prepare(ctx, filepath.Clean(place), id)
	if errors.Is(err, fs.ErrNotExist) {
		return problem.Invalid("folder", "is not there: if it is on a stick, plug that in")
	} else if err != nil {
		return problem.Invalid("folder", "cannot take the backup: %v", err)
	}
	if b := e.Backup(); b.Dir == dir && b.Failure == nil {
		return nil // a second tap must not put a second keeper beside one that is slow to stop
	}
	return e.moveBackup(dir)
}

// CheckFolder returns a problem unless the field "folder" names one in full.
func CheckFolder(dir string) error {
	switch {
	case dir == "":
		return problem.Missing("folder", "choose a drive, or type a folder")
	case len(dir) > maxPath:
		return problem.Invalid("folder", "may have %d bytes at most", maxPath)
	case !filepath.IsAbs(dir):
		return problem.Invalid("folder", `must be given in full, like E:\larp or /Volumes/STICK/larp`)
	}
	return nil
}

// StopBackup stops keeping the backup that was chosen, and leaves it as it is.
func (e *Engine) StopBackup() error {
	if err := e.CanChooseBackup(); err != nil {
		return err
	}
	e.choosing.Lock()
	defer e.choosing.Unlock()
	return e.moveBackup("")
}

// AdoptBackup makes another laptop's backup this store's, so that a spare goes on with the same
// stick. It does nothing if this store has a backup somewhere else, which would be cut adrift.
func (e *Engine) AdoptBackup(ctx context.Context, dir, id string) error {
	e.choosing.Lock()
	defer e.choosing.Unlock()
	if !e.CanAdoptBackup(dir) {
		return nil
	}
	if err := e.Store.Revise(ctx, secrets.BackupIDKey, func([]byte) ([]byte, error) { return []byte(id), nil }); err != nil || e.backupFlag != "" {
		return problem.OfStore(err)
	}
	return e.moveBackup(dir)
}

// CanAdoptBackup reports whether [Engine.AdoptBackup] would.
func (e *Engine) CanAdoptBackup(dir string) bool {
	kept := e.Backup().Dir
	inFull, _ := filepath.Abs(kept) // it fails only with no working folder
	return kept == "" || kept == dir || inFull == dir
}

// moveBackup needs choosing.
func (e *Engine) moveBackup(dir string) error {
	if err := backup.Remember(e.lifetime, e.DataDir, dir); err != nil {
		return problem.Unavailable("disk_full", "The choice could not be saved on this laptop's disk, so nothing was changed.").Because(err)
	}
	old := e.keeper.Load()
	finished := old == nil || old.Stop()
	if e.keepBackup(dir); !finished && dir == "" {
		return problem.Conflict("backup_slow", "The backup is stopping, but the stick is still being written to. Wait a minute before you take it out.")
	}
	return nil
}

// keepBackup starts a keeper, unless dir is "".
func (e *Engine) keepBackup(dir string) {
	var keeper *backup.Keeper
	if dir != "" {
		keeper = backup.Keep(backup.Config{
			Dir: dir, Chosen: e.backupFlag == "", Drives: e.Drives, DataDir: e.DataDir, Store: e.Store, Ledgers: e.ledgers, Grown: e.grown, Log: e.log,
		})
	}
	e.keeper.Store(keeper)
}
