package drives

import (
	"context"
	"slices"
	"time"

	"larpledger/api/engine"
	"larpledger/events/backup"
	"larpledger/events/host"
	"larpledger/projections/problem"
)

// surveyWait is how long a page waits for drives, one of which may have hung.
const surveyWait = 5 * time.Second

// A Drive is a drive that is plugged in, with the backups on it.
type Drive struct {
	host.Drive
	Backups []Backup
}

// A Backup is a backup that was found on a drive.
type Backup struct {
	Dir    string
	Own    bool     // it is this laptop's own backup
	Absent []string // the ids of the backup's games that this laptop lacks
}

// Survey lists the drives that are plugged in.
func Survey(ctx context.Context, e *engine.Engine) ([]Drive, error) {
	id, err := e.Backups.StoreID(ctx)
	if err != nil {
		return nil, Problem(err)
	}
	here, err := e.Games(ctx, e.AdminToken)
	if err != nil {
		return nil, err
	}
	surveyed := make(chan []Drive, 1)
	go func() { surveyed <- survey(e.Backups.Drives(), id, here) }()
	select {
	case drives := <-surveyed:
		return drives, nil
	case <-time.After(surveyWait):
		return nil, problem.Conflict("drive_hung", "A drive is not answering, so none can be listed. Unplug it and look again, or type a folder.")
	}
}

func survey(plugged []host.Drive, id string, here []engine.Listing) (drives []Drive) {
	isHere := func(game string) bool {
		return slices.ContainsFunc(here, func(l engine.Listing) bool { return l.ID == game })
	}
	for _, drive := range plugged {
		d := Drive{Drive: drive}
		for _, found := range backup.FindIn(drive.Path) {
			d.Backups = append(d.Backups, Backup{Dir: found.Dir, Own: found.Store == id, Absent: slices.DeleteFunc(found.Games, isHere)})
		}
		drives = append(drives, d)
	}
	return drives
}
