package pages

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"

	"github.com/a-h/templ"
	lru "github.com/hashicorp/golang-lru/v2"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/view"
)

// An offlineSheet is what a player's phone can still show out of range. It comes with each
// of their pages, so it is as fresh as the page is, and the phone stores none of it.
type offlineSheet struct {
	view.Sheet
	briefing  view.Briefing
	badgeLink string
	fight     templ.Component // takes a late fight; nil once the game is closed
}

// gatherOfflineSheet returns nil unless r is a player's.
func (r *Request) gatherOfflineSheet() (*offlineSheet, error) {
	if r.Login.Role != events.Player {
		return nil, nil
	}
	offline, err := Read(r, func(v view.Viewer) (*offlineSheet, error) {
		sheet, err := v.Sheet(r.Login.ID)
		return &offlineSheet{Sheet: sheet, briefing: v.Briefing(r.Login.ID), badgeLink: r.Absolute(r.BadgePath(v, sheet))}, err
	})
	if err != nil {
		return nil, err
	}
	for _, section := range r.Site.sections {
		if section.OfflineFight != nil && r.Game.State != view.Closed {
			offline.fight = section.OfflineFight(r, offline.Sheet)
		}
	}
	return offline, nil
}

// lastingVersion sums up all that [lastingParts] depends on. Those parts are large and seldom change, so
// the script names the version that it holds in the header Larp-Lasting, and the server then leaves them out.
func (s *offlineSheet) lastingVersion(r *Request) string {
	struck := s.briefing.Text == projections.Struck // a strike changes a briefing's words, and not its entry
	facts := fmt.Appendln(nil, r.Login.Key, r.Catalogue.Code(), s.Name, s.Badge, s.badgeLink, s.briefing.Entry, struck)
	if s.fight != nil {
		facts = fmt.Appendln(facts, r.Game.House.Attributes, r.Game.House.Moves, s.Traits)
	}
	if s.Health != nil {
		for _, p := range s.Powers {
			facts = fmt.Appendln(facts, p.ID, p.Name, p.UsedUp())
		}
	}
	sum := sha256.Sum256(facts)
	return hex.EncodeToString(sum[:8])
}

// badgeCodes has the QR codes of the badges that were shown last, by link. Drawing one takes longer than writing a whole page.
var badgeCodes, _ = lru.New[string, QRCode](10_000) // only a size below 1 is an error

func (s *offlineSheet) badgeCode() (code QRCode, err error) {
	code, drawn := badgeCodes.Get(s.badgeLink)
	if drawn {
		return code, nil
	}
	if code, err = DrawQR(s.badgeLink); err == nil {
		badgeCodes.Add(s.badgeLink, code)
	}
	return code, err
}

// BadgePath returns where the QR code on a character's badge leads. An unlisted character's
// number would reach nobody, so their badge has a code in its place.
func (r *Request) BadgePath(v view.Viewer, s view.Sheet) string {
	if code, _ := v.BadgeCode(s.ID); code != "" { // there is no code for another player's sheet
		return r.URL("code", code)
	}
	return r.URL("badge", s.Badge)
}
