package pages

import (
	"fmt"
	"hash/fnv"
	"strconv"

	"github.com/a-h/templ"
	lru "github.com/hashicorp/golang-lru/v2"

	"larpledger/events"
	"larpledger/projections/view"
)

// An offlineSheet is what a player's phone can still show out of range. It comes with each
// of their pages, so it is as fresh as the page is, and the phone stores none of it.
type offlineSheet struct {
	view.Sheet
	briefing view.Briefing
	badge    QRCode
	fight    templ.Component // takes a late fight; nil once the game is closed
	// fightVersion changes whenever that form would. The form is a quarter of a page, so it is left out if the script holds it already.
	fightVersion string
}

// badgeCodes has the QR codes of the badges that were shown last, by link. Drawing one takes longer than writing a whole page.
var badgeCodes, _ = lru.New[string, QRCode](10_000) // only a size below 1 is an error

// gatherOfflineSheet returns nil unless r is a player's.
func (r *Request) gatherOfflineSheet() (*offlineSheet, error) {
	if r.Login.Role != events.Player {
		return nil, nil
	}
	var link string
	var briefing view.Briefing
	sheet, err := Read(r, func(v view.Viewer) (view.Sheet, error) {
		sheet, err := v.Sheet(r.Login.ID)
		link, briefing = r.Absolute(r.BadgePath(v, sheet)), v.Briefing(r.Login.ID)
		return sheet, err
	})
	if err != nil {
		return nil, err
	}
	code, drawn := badgeCodes.Get(link)
	if !drawn {
		if code, err = DrawQR(link); err != nil {
			return nil, err
		}
		badgeCodes.Add(link, code)
	}
	offline := &offlineSheet{Sheet: sheet, briefing: briefing, badge: code}
	for _, section := range r.Site.sections {
		if section.OfflineFight != nil && r.Game.State != view.Closed {
			offline.fight, offline.fightVersion = section.OfflineFight(r, sheet), r.fightVersion(sheet)
		}
	}
	return offline, nil
}

// fightVersion sums up all that the form for a late fight depends on.
func (r *Request) fightVersion(s view.Sheet) string {
	sum := fnv.New64a()
	_, _ = fmt.Fprint(sum, r.Login.Key, r.Catalogue.Code(), r.Game.House.Attributes, r.Game.House.Moves, s.Traits) // a hash cannot fail to write
	if s.Health != nil {
		for _, p := range s.Powers {
			_, _ = fmt.Fprint(sum, p.ID, p.Name, p.UsedUp())
		}
	}
	return strconv.FormatUint(sum.Sum64(), 36)
}

// BadgePath returns where the QR code on a character's badge leads. An unlisted character's
// number would reach nobody, so their badge has a code in its place.
func (r *Request) BadgePath(v view.Viewer, s view.Sheet) string {
	if code, _ := v.BadgeCode(s.ID); code != "" { // there is no code for another player's sheet
		return r.URL("code", code)
	}
	return r.URL("badge", s.Badge)
}
