package view

import (
	"fmt"
	"strings"
	"time"

	"larpledger/events"
)

// A BackupState says whether there is a backup, and whether it is up to date.
type BackupState string

// The states of the backup. On a cluster, NATS's replicas do the job of a backup.
const (
	BackupNone       BackupState = "none"
	BackupReplicated BackupState = "replicated"
	BackupCurrent    BackupState = "current"
	BackupBehind     BackupState = "behind"
	BackupFailing    BackupState = "failing"
)

// A DiskState says how much room the store has.
type DiskState string

// The states of the disk. While the disk is full, commands are refused.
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
	Code   string `json:"code" enum:"no_backup,backup_behind,backup_failing,backup_same_disk,backup_code_unconfirmed,disk_low,disk_full,disk_unwatched,store_refused,clock_wrong,secrets_failing,on_battery"`
	Urgent bool   `json:"urgent" doc:"Something has gone wrong, rather than being unwise."`
	Detail string `json:"detail" doc:"What is wrong and what to do, in plain words."`
}

// ServerFacts are what a server has measured about itself. [ServerFacts.Upkeep] puts them into words.
type ServerFacts struct {
	Refusals     []StoreRefusal
	Disk         Disk
	Backup       Backup
	Now          events.Time
	ClockJumped  bool // Now is far ahead of the time that has really passed
	ClockBehind  bool // Now is before events that are already stored
	NamesFailing bool // some game's real names cannot be written
	OnBattery    bool
}

// A StoreRefusal says why NATS will not store a game's events.
type StoreRefusal struct {
	Game  string
	Cause error
}

// Disk is the room that the store has.
type Disk struct {
	State     DiskState
	Free      int64 // in bytes
	Reserve   int64 // commands are refused while fewer bytes than this are free
	Local     bool  // the store is on this computer's disk, and not on a cluster
	Unlimited bool  // the NATS account has no limit to measure against
}

// Backup is where the backup is kept, and whether it is working.
type Backup struct {
	State    BackupState
	Dir      string        // "" if there is no folder
	FromFlag bool          // --backup-dir gave the folder, so the admin cannot choose another
	SameDisk bool          // the backup would be lost together with the games
	Failure  error         // why the backup is failing
	Made     bool          // the backup has been up to date at some time since it was started
	Age      time.Duration // since the backup was last up to date, or else since it was started
	Late     bool          // Age is more than a working backup's
	Slow     bool          // the stick is too slow for commands to wait for it, or was a few seconds ago

	Encrypted     bool // the backup's secrets need the recovery code; an earlier release's do not, until the code is confirmed
	CodeConfirmed bool // the admin has typed the recovery code back, or gave it
}

// Working reports whether the backup is up to date, or behind by only a moment.
func (b Backup) Working() bool { return b.Made && !b.Late && b.Failure == nil }

// NeedsCode reports whether there is a backup whose recovery code the admin may not have written down.
func (b Backup) NeedsCode() bool { return b.Made && !b.CodeConfirmed }

// Kept reports whether the games would outlive this computer, with their logins and real names.
func (b Backup) Kept() bool {
	return b.State == BackupReplicated || b.Working() && !b.SameDisk && b.CodeConfirmed
}

// Upkeep returns the warnings that staff are shown.
func (f ServerFacts) Upkeep() Upkeep {
	u := Upkeep{Backup: f.Backup.State, Disk: f.Disk.State}
	for _, r := range f.Refusals {
		u.warn("store_refused", true, "Nothing can be played in %s, because NATS refuses to store its events: %v. Play on paper, and tell whoever runs the server: the game goes on by itself once that is mended.", r.Game, r.Cause)
	}
	u.warnOfDisk(f.Disk)
	u.warnOfBackup(f.Backup)
	if f.ClockJumped {
		u.warn("clock_wrong", true, "The server's clock has jumped ahead to %s. If that time is wrong, set the clock right before you resume any held game. If the time is right, restart the server.", f.Now)
	}
	if f.ClockBehind {
		u.warn("clock_wrong", true, "The server's clock says %s, which is before events that are already stored. Set the clock right: until then play goes on in order, but the game's time stands still.", f.Now)
	}
	if f.NamesFailing {
		u.warn("secrets_failing", true, "The server cannot write players' real names, so none can be added, changed or erased, and one that was just erased may still be on its disk. Its log says why. Play goes on, and the server keeps trying.")
	}
	if f.OnBattery {
		u.warn("on_battery", false, "The laptop is running on its battery. Plug it in: if it sleeps or runs flat, nobody can play.")
	}
	return u
}

func (u *Upkeep) warn(code string, urgent bool, format string, args ...any) {
	u.Warnings = append(u.Warnings, Warning{code, urgent, fmt.Sprintf(format, args...)})
}

func (u *Upkeep) warnOfDisk(d Disk) {
	what, remedy := "The server's disk", "Delete or move some other files"
	if !d.Local {
		what, remedy = "The NATS cluster's storage", "Raise max_file_store and the account's max_file on its nodes"
	}
	switch {
	case d.State == DiskFull:
		u.warn("disk_full", true, "%s is full, with %d MB left, so nothing can be played. %s: play goes on by itself.", what, d.Free/1e6, remedy)
	case d.State == DiskLow:
		u.warn("disk_low", false, "%s is nearly full, with %d MB left. Play stops at %d MB. %s.", what, d.Free/1e6, d.Reserve/1e6, remedy)
	case d.Unlimited:
		u.warn("disk_unwatched", false, "The NATS account has no limit on its storage, so nobody will be warned before the nodes' disks fill. Give it a max_file that they have room for.")
	}
}

func (u *Upkeep) warnOfBackup(b Backup) {
	which, failure := "The backup in "+b.Dir, fmt.Sprint(b.Failure)
	if !b.FromFlag { // only the admin may see a folder that the admin chose
		which, failure = "The backup", strings.ReplaceAll(failure, b.Dir, "…")
	}
	age := "It has not been up to date since it was started."
	if b.Made {
		age = fmt.Sprintf("It was last up to date %s ago.", b.Age.Round(time.Second))
	}
	switch {
	case b.State == BackupNone:
		u.warn("no_backup", false, "There is no backup: if this laptop dies, the game goes with it. Plug in a USB stick, and have the admin choose it on the laptop's Backup page.")
	case b.State == BackupFailing:
		u.warn("backup_failing", true, "%s is failing: %s. %s Play goes on.", which, failure, age)
	case b.State == BackupBehind && !b.Working():
		u.warn("backup_behind", b.Late, "%s is behind, and play is not waiting for it. %s If it does not catch up, the stick is too slow or has hung.", which, age)
	case b.Slow:
		u.warn("backup_behind", false, "%s is slow, so play is not always waiting for it. If this laptop died, the last moments could be lost. If this lasts, use another stick.", which)
	case b.SameDisk:
		u.warn("backup_same_disk", false, "%s is on the same disk as the games, so both would be lost together. Put it on a USB stick.", which)
	}
	switch {
	case b.NeedsCode() && b.Encrypted:
		u.warn("backup_code_unconfirmed", false, "Without the recovery code, a spare laptop cannot bring back the logins and real names. The admin must write the code down, and type it back, on the set-up page or the Backup page.")
	case b.NeedsCode():
		u.warn("backup_code_unconfirmed", false, "Anyone who finds the stick can read its logins and real names. To lock them, the admin must write the recovery code down, and type it back, on the set-up page or the Backup page.")
	}
}
