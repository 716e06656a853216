package pages

import (
	"larpledger/events"
	"larpledger/projections/view"
)

// A pocket is what a player's phone can still show out of range. It comes with
// each of their pages, so it is as fresh as they are, and the phone stores none of it.
type pocket struct {
	Sheet  view.Sheet
	Badge  ownBadge
	Powers []view.Power
}

type ownBadge struct {
	Name   string
	Number int
	Link   string // that its QR code holds
}

// pocket returns nil unless r is a player's, and may say whose.
func (r *Request) pocket() (*pocket, error) {
	if r.Login.Role != events.Player || r.Incognito {
		return nil, nil
	}
	return Read(r, func(v view.Viewer) (*pocket, error) {
		sheet, err := v.Sheet(r.Login.ID)
		p := &pocket{Sheet: sheet, Badge: ownBadge{sheet.Name, sheet.Badge, r.Absolute(r.BadgePath(v, sheet))}}
		if sheet.Health != nil {
			p.Powers = sheet.Powers
		}
		return p, err
	})
}

// BadgePath returns where the QR code on a character's badge leads. An unlisted one's number would reach nobody.
func (r *Request) BadgePath(v view.Viewer, s view.Sheet) string {
	if code, _ := v.BadgeCode(s.ID); code != "" { // there is none for another's sheet
		return r.URL("code", code)
	}
	return r.URL("badge", s.Badge)
}
