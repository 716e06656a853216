package drives

import (
	"context"
	"path/filepath"
	"slices"

	"larpledger/api/engine"
	"larpledger/events/backup"
	"larpledger/events/host"
	"larpledger/projections/problem"
)

// A Drive is a drive that is plugged in, with the backups on it.
type Drive struct {
	host.Drive
	SameDisk bool // it would be lost together with the games
	Backups  []Backup
}

// Has reports whether a folder is on the drive. It goes by the folder's path alone, so it never waits.
func (d Drive) Has(dir string) bool {
	below, err := filepath.Rel(d.Path, dir)
	return err == nil && filepath.IsLocal(below)
}

// rank is lower for a better place to keep a backup.
func (d Drive) rank() int {
	switch {
	case d.SameDisk:
		return 2
	case !d.Removable:
		return 1
	}
	return 0
}

// A Backup is a backup that was found on a drive.
type Backup struct {
	Dir    string
	Own    bool     // it is this laptop's own backup
	Absent []string // the ids of the backup's games that this laptop lacks
}

// Survey lists the drives that are plugged in, with the best places for a backup first. Callers may share the list, so none may change it.
func Survey(ctx context.Context, e *engine.Engine) ([]Drive, error) {
	id, err := e.Backups.StoreID(ctx)
	if err != nil {
		return nil, Problem(err)
	}
	here, err := e.Games(ctx, e.AdminToken)
	if err != nil {
		return nil, err
	}
	data := e.Store.DataDir()
	drives, err := host.UnlessHung("survey for "+data, func() ([]Drive, error) { return survey(e.Backups.Drives(), data, id, here), nil })
	if err != nil {
		return nil, problem.Conflict("drive_hung", "A drive is not answering, so none can be listed. Unplug it and look again, or type a folder.")
	}
	return drives, nil
}

func survey(plugged []host.Drive, dataDir, id string, here []engine.Listing) (drives []Drive) {
	isHere := func(game string) bool {
		return slices.ContainsFunc(here, func(l engine.Listing) bool { return l.ID == game })
	}
	for _, drive := range plugged {
		d := Drive{Drive: drive, SameDisk: host.SameDisk(drive.Path, dataDir)}
		for _, found := range backup.FindIn(drive.Path) {
			d.Backups = append(d.Backups, Backup{Dir: found.Dir, Own: found.Store == id, Absent: slices.DeleteFunc(found.Games, isHere)})
		}
		drives = append(drives, d)
	}
	slices.SortStableFunc(drives, func(a, b Drive) int { return a.rank() - b.rank() })
	return drives
}

// CheckPluggedIn returns a problem unless path is the top of a drive that is plugged in.
// The folder of a drive that has been pulled out may be left behind, on the laptop's own disk.
func CheckPluggedIn(ctx context.Context, e *engine.Engine, path string) error {
	drives, err := Survey(ctx, e)
	if err == nil && !slices.ContainsFunc(drives, func(d Drive) bool { return d.Path == path }) {
		return problem.Conflict("drive_gone", "That drive is no longer plugged in.")
	}
	return err
}
