package stick

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/a-h/templ"

	"larpledger/api/drives"
	"larpledger/api/engine"
	"larpledger/api/pages"
	"larpledger/projections/problem"
	"larpledger/projections/view"
)

// firstCopyWait is how long choosing a stick waits for the first copy, so that the next page can usually say that the backup is up to date.
const firstCopyWait = 2 * time.Second

// backupData tells an admin who is not at the laptop only the backup's state.
type backupData struct {
	view.Backup
	NoChoice *problem.Problem // why no other place can be chosen
	Drives   []driveChoice
	NoDrives *problem.Problem // why the drives could not be listed
	Damaged  []engine.Listing
	Code     string // the recovery code, while it has yet to be typed back
}

type driveChoice struct {
	drives.Drive
	InUse bool
}

// holdsOthers reports whether the drive has another laptop's backup.
func (d driveChoice) holdsOthers() bool {
	return slices.ContainsFunc(d.Backups, func(f drives.Backup) bool { return !f.Own })
}

func showBackup(r *pages.Request) error {
	e := r.Site.Engine
	data := backupData{Backup: e.Backup()}
	if !r.OnLaptop() {
		data.Dir, data.Failure = "", nil
		return r.Render(backupPage(r, data))
	}
	games, err := e.Games(r.Context(), r.Login.Token())
	if err != nil {
		return err
	}
	data.Damaged = slices.DeleteFunc(games, func(l engine.Listing) bool { return !l.Damaged() })
	if data.NeedsCode() {
		if data.Code, err = recoveryCode(r); err != nil {
			return err
		}
	}
	if err := drives.Problem(e.Backups.CanChoose()); err != nil {
		data.NoChoice = problem.From(err)
		return r.Render(backupPage(r, data))
	}
	data.lookForDrives(r)
	return r.Render(backupPage(r, data))
}

func (data *backupData) lookForDrives(r *pages.Request) {
	plugged, err := drives.Survey(r.Context(), r.Site.Engine)
	if err != nil {
		data.NoDrives = problem.From(err)
	}
	for _, d := range plugged {
		holdsBackup := slices.ContainsFunc(d.Backups, func(f drives.Backup) bool { return f.Dir == data.Dir })
		inUse := data.Dir != "" && data.Failure == nil && (holdsBackup || d.Has(data.Dir))
		data.Drives = append(data.Drives, driveChoice{d, inUse})
	}
}

// DriveChoices offers what is left of choosing a stick, on a page of another section: the drives that
// are plugged in, and then the recovery code. It returns nil if this browser can do neither.
func DriveChoices(r *pages.Request) templ.Component {
	if !r.OnLaptop() {
		return nil
	}
	data := backupData{Backup: r.Site.Engine.Backup()}
	if data.NeedsCode() && data.Working() && !data.SameDisk {
		code, _ := recoveryCode(r) // the form also works without it
		return confirmForm(code)
	}
	if r.Site.Engine.Backups.CanChoose() != nil {
		return nil
	}
	data.lookForDrives(r)
	return driveForms(data)
}

// folderIn returns the folder that a form names. Windows copies a path with quotes around it.
func folderIn(r *pages.Request) string { return strings.Trim(r.Fields.Text("folder"), `"`) }

func chooseBackup(r *pages.Request) error {
	e, drive := r.Site.Engine, r.Fields.Text("drive")
	if drive != "" {
		if err := drives.CheckPluggedIn(r.Context(), e, drive); err != nil {
			return err
		}
	}
	if err := drives.Choose(r.Context(), e.Backups, cmp.Or(drive, folderIn(r))); err != nil {
		return err
	}
	for giveUp := time.Now().Add(firstCopyWait); e.Backup().State == view.BackupBehind && time.Now().Before(giveUp); {
		time.Sleep(firstCopyWait / 50)
	}
	return r.Done("", "The backup has started.")
}

func stopBackup(r *pages.Request) error {
	if err := drives.Problem(r.Site.Engine.Backups.Stop(r.Context())); err != nil {
		return err
	}
	return r.Done("", "The backup has stopped. The stick can be taken out.")
}
