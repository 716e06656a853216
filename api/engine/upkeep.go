package engine

import (
	"fmt"
	"strings"
	"time"

	"larpledger/projections/gate"
)

// backupLate is how old a backup must be for staff to hear of it.
const backupLate = 3 * time.Second

// A BackupState says how the backup stands.
type BackupState string

// The states. On outside NATS servers, replicas do the job of a backup.
const (
	BackupNone       BackupState = "none"
	BackupReplicated BackupState = "replicated"
	BackupCurrent    BackupState = "current"
	BackupBehind     BackupState = "behind"
	BackupFailing    BackupState = "failing"
)

// A DiskState says how much room the store has.
type DiskState string

// The states. While it is full, commands are refused.
const (
	DiskOK   DiskState = "ok"
	DiskLow  DiskState = "low"
	DiskFull DiskState = "full"
)

// Upkeep is how safely the server is keeping its games.
type Upkeep struct {
	Backup   BackupState `json:"backup" enum:"none,replicated,current,behind,failing"`
	Disk     DiskState   `json:"disk" enum:"ok,low,full"`
	Warnings []Warning   `json:"warnings" nullable:"false" doc:"What staff should see to. Empty when all is well."`
}

// A Warning is one thing for staff to see to.
type Warning struct {
	Code   string `json:"code" enum:"no_backup,backup_behind,backup_failing,backup_same_disk,disk_low,disk_full,disk_unwatched,store_refused,clock_wrong,secrets_failing"`
	Urgent bool   `json:"urgent" doc:"Something has gone wrong, rather than being unwise."`
	Detail string `json:"detail" doc:"What is wrong and what to do, in plain words."`
}

// Upkeep reports on the backup, the disk and the clock, for staff. It waits for
// none of them and takes no game's lock, so it may be called inside [Read].
func (e *Engine) Upkeep(c Caller) (Upkeep, error) {
	if err := gate.NeedStaff(c.Author.Role); err != nil {
		return Upkeep{}, err
	}
	return e.upkeep(), nil
}

func (e *Engine) upkeep() Upkeep {
	var u Upkeep
	e.checkRefusals(&u)
	e.checkDisk(&u)
	e.checkBackup(&u)
	e.checkClock(&u)
	e.checkSecrets(&u)
	return u
}

func (u *Upkeep) warn(code string, urgent bool, format string, args ...any) {
	u.Warnings = append(u.Warnings, Warning{code, urgent, fmt.Sprintf(format, args...)})
}

func (e *Engine) checkDisk(u *Upkeep) {
	space := e.Store.Room().Space
	what, remedy := "The server's disk", "Delete or move some other files"
	if !e.Store.HasDataDir() {
		what, remedy = "The NATS cluster's storage", "Raise max_file_store and the account's max_file on its nodes"
	}
	switch u.Disk = stateOf(space); {
	case u.Disk == DiskFull:
		u.warn("disk_full", true, "%s is full, with %d MB left, so nothing can be played. %s: play goes on by itself.", what, space.Free/1e6, remedy)
	case u.Disk == DiskLow:
		u.warn("disk_low", false, "%s is nearly full, with %d MB left. Play stops at %d MB. %s.", what, space.Free/1e6, reserveOf(space)/1e6, remedy)
	case e.Store.Room().Unlimited:
		u.warn("disk_unwatched", false, "The NATS account has no limit on its storage, so nobody will be warned before the nodes' disks fill. Give it a max_file that they have room for.")
	}
}

func (e *Engine) checkBackup(u *Upkeep) {
	b, s := e.backupStatus()
	which, failure := "The backup in "+b.Dir, fmt.Sprint(b.Failure)
	if !b.Flag { // a folder that was chosen is for the admin alone to see
		which, failure = "The backup", strings.ReplaceAll(failure, b.Dir, "…")
	}
	age := "It has not been whole since it was started."
	if s.Made {
		age = fmt.Sprintf("It was last whole %s ago.", s.Age.Round(time.Second))
	}
	switch u.Backup = b.State; {
	case b.State == BackupNone:
		u.warn("no_backup", false, "There is no backup: if this laptop dies, the game goes with it. Plug in a USB stick, and have the admin choose it on the laptop's Backup page.")
	case b.State == BackupFailing:
		u.warn("backup_failing", true, "%s is failing: %s. %s Play goes on.", which, failure, age)
	case b.State == BackupBehind:
		u.warn("backup_behind", s.Age > backupLate, "%s is behind. %s If it does not catch up, the stick is too slow or has hung.", which, age)
	case b.SameDisk:
		u.warn("backup_same_disk", false, "%s is on the same disk as the games, so both would be lost together. Put it on a USB stick.", which)
	}
}
