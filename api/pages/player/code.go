package player

import (
	"cmp"

	"larpledger/api/commands/decide"
	"larpledger/api/pages"
	"larpledger/projections/problem"
	"larpledger/projections/view"
)

func scan(r *pages.Request, code string) (view.ScanResult, error) {
	return pages.Read(r, func(v view.Viewer) (view.ScanResult, error) { return v.Scan(code) })
}

// followCode is where the QR code of an obstacle, or of a secret badge, leads.
func followCode(r *pages.Request) error {
	code := r.Param("code")
	found, err := scan(r, code)
	if err != nil {
		return err
	}
	self, err := pages.Read(r, func(v view.Viewer) (view.Sheet, error) { return v.Sheet(r.Login.ID) })
	switch {
	case err != nil:
		return err
	case found.Wearer != nil:
		return r.Render(challengePage(r, pairing{Self: self, Other: *found.Wearer, Code: code}))
	}
	return r.Render(obstaclePage(r, self, code, found))
}

// typeCode checks a typed code before it goes on, so that a typing mistake is shown beside the field.
func typeCode(r *pages.Request) error {
	code := r.Fields.Text("code")
	if _, err := scan(r, code); err != nil {
		return err
	}
	return r.Done(r.URL("code", code), "")
}

// tryAlone plays against an obstacle, or with no code asks a GM to rate the action.
func tryAlone(r *pages.Request) error {
	contest := decide.Contest{Actor: readSide(r.Fields, "actor."), Obstacle: r.Fields.Text("obstacle")}
	if contest.Unopposed = contest.Obstacle == ""; contest.Unopposed && contest.Actor.Action == "" {
		r.Fields.Fail(problem.Missing("actor.action", "say what you try, so that a GM can rate it"))
	}
	if err := r.Fields.Err(); err != nil {
		return err
	}
	return start(r, contest)
}

// challenged returns whom a challenge's form names: by the code that was scanned, or else by their badge's number.
func challenged(r *pages.Request) (view.Sheet, error) {
	code := r.Fields.Text("badge_code")
	if code == "" {
		return wearer(r, "badge")
	}
	found, err := scan(r, code)
	return *cmp.Or(found.Wearer, new(view.Sheet)), err // the command refuses an obstacle's code
}
