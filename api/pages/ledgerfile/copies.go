package ledgerfile

import (
	"errors"

	"larpledger/api/pages"
	"larpledger/api/review"
	"larpledger/events"
	"larpledger/projections/view"
)

// A Copy is a game's ledger that was opened as a file, and is still kept in the data folder.
type Copy struct {
	review.OpenedFile
	Findings []Findings
}

// Findings are one reviewer's findings on a [Copy].
type Findings struct {
	Reviewer string
	Count    int
	Download string // the link that saves them
}

// CopiesOf returns the copies of a game. Another game may have had the same id, so
// a file counts only if its game was made at the same moment.
func CopiesOf(dataDir, game string, made events.Time) (copies []Copy, err error) {
	if dataDir == "" {
		return nil, nil
	}
	opened := openedFilesIn(dataDir)
	for _, file := range opened.List() {
		if file.Game != game {
			continue
		}
		session, err := opened.Open(file)
		if err != nil {
			return nil, err
		}
		var fileMade events.Time
		if err := session.View(func(v view.Viewer) (err error) {
			fileMade, err = MadeAt(v)
			return err
		}); err != nil {
			return nil, err
		}
		if fileMade == made {
			copies = append(copies, Copy{file, findingsIn(file, session)})
		}
	}
	return copies, nil
}

// MadeAt returns when a game was made.
func MadeAt(v view.Viewer) (events.Time, error) {
	first, err := v.Entry(1)
	return first.RecordedAt, err
}

func findingsIn(file review.OpenedFile, session *review.Session) (all []Findings) {
	save := pathOf(file.ID) + pages.GameURL(file.Game, "audit", "findings", "save")
	for _, f := range session.Files() {
		if f.Fault == "" {
			all = append(all, Findings{f.Reviewer, f.Count, pages.WithQuery(save, "name", f.Name())})
		}
	}
	return all
}

// Remove deletes copies, with their findings.
func Remove(dataDir string, copies []Copy) (err error) {
	for _, c := range copies {
		err = errors.Join(err, openedFilesIn(dataDir).Remove(c.OpenedFile))
	}
	return err
}
