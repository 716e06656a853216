package player

import (
	"cmp"

	"larpledger/api/commands/decide"
	"larpledger/api/pages"
	"larpledger/projections/problem"
	"larpledger/projections/text"
	"larpledger/projections/view"
)

var obstaclePage = pages.NewPage[attempt](kit, "obstacle")

// An attempt is an obstacle, as a player who has its code stands before it.
type attempt struct {
	view.Find
	Code string
	Self view.Sheet
}

// Tries says how many are left.
func (a attempt) Tries() text.Text { return text.Tries(a.TriesLeft) }

// With names the attribute that it takes.
func (a attempt) With() string { return text.AttributeName(a.Obstacle.Attribute) }

// followCode is where the QR code of an obstacle, or of a secret badge, leads.
func followCode(r *pages.Request) error {
	found, err := pages.Read(r, func(v view.Viewer) (a attempt, err error) {
		a.Code = r.Param("code")
		if a.Find, err = v.Scan(a.Code); err == nil {
			a.Self, err = v.Sheet(r.Login.ID)
		}
		return a, err
	})
	switch {
	case err != nil:
		return err
	case found.Wearer != nil:
		return challengePage.Render(r, pairing{Self: found.Self, Other: *found.Wearer, Code: found.Code})
	}
	return obstaclePage.Render(r, found)
}

// typeCode checks a typed code before it goes on, so that a slip of the thumb is mended in the field.
func typeCode(r *pages.Request) error {
	code := r.Fields.Text("code")
	if _, err := pages.Read(r, func(v view.Viewer) (view.Find, error) { return v.Scan(code) }); err != nil {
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
	return start(r, contest, 0)
}

// challenged returns whom a challenge's form names: by the code that was scanned, or else by their badge's number.
func challenged(r *pages.Request) (view.Sheet, error) {
	code := r.Fields.Text("badge_code")
	if code == "" {
		return wearer(r, "badge")
	}
	found, err := pages.Read(r, func(v view.Viewer) (view.Find, error) { return v.Scan(code) })
	return *cmp.Or(found.Wearer, new(view.Sheet)), err // the command refuses an obstacle's code
}
