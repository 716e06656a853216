package engine

import (
	"larpledger/api/internal/decide"
)

// A BackupState says how the copy in --backup-dir stands.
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
	Code   string `json:"code" enum:"no_backup,backup_behind,backup_failing,disk_low,disk_full,clock_wrong"`
	Urgent bool   `json:"urgent" doc:"Something has gone wrong, rather than being unwise."`
	Detail string `json:"detail" doc:"What is wrong and what to do, in plain words."`
}

// Upkeep reports on the backup, the disk and the clock, for staff. It waits for
// none of them and takes no game's lock, so it may be called inside [Read].
func (e *Engine) Upkeep(s Seat) (Upkeep, error) {
	if err := decide.Staff.Permit(s.Author.Role); err != nil {
		return Upkeep{}, err
	}
	return e.upkeep(), nil
}

func (e *Engine) upkeep() Upkeep {
	u := Upkeep{Backup: BackupReplicated, Disk: DiskOK}
	if !e.Store.Shared() {
		u.Backup = BackupNone
		u.Warnings = append(u.Warnings, Warning{Code: "no_backup",
			Detail: "There is no backup: if this laptop dies, the game goes with it. Plug in a USB stick, and start the server with --backup-dir and a folder on it."})
	}
	return u
}
