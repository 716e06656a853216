package printing

import (
	"cmp"
	"strconv"
	"strings"

	"larpledger/api/commands/decide"
	"larpledger/api/engine"
	"larpledger/api/pages"
	"larpledger/api/venue"
	"larpledger/events"
	"larpledger/projections/problem"
	"larpledger/projections/view"
)

var (
	badgesPage = pages.NewPage[badges](kit, "badges")
	offerPage  = pages.NewPage[offer](kit, "offer")
	loginsPage = pages.NewPage[logins](kit, "logins")
	sheetsPage = pages.NewPage[statusList](kit, "sheets")
	cardsPage  = pages.NewPage[[]card](kit, "cards")
	statusPage = pages.NewPage[statusList](kit, "status")
)

// A wearer is all that a badge or a login slip is told of a character, so that
// neither can print a real name.
type wearer struct {
	Name  string
	Badge int
	Link  string
}

type badges struct {
	At       gameAddress
	Badges   []badge
	Unlisted int // and so left out
}

type badge struct {
	wearer
	Code string // in place of an unlisted character's number, which would reach nobody
}

// showBadges leaves the unlisted out of everyone's, which may lie about. They are printed one by one, or with ?unlisted=yes.
func showBadges(r *pages.Request, at gameAddress) error {
	return badgesPage.Show(func(r *pages.Request, v view.Viewer) (badges, error) {
		sheets, err := chosen(r, v)
		if err != nil {
			return badges{}, err
		}
		b, secret := badges{At: at}, r.Fields.Bool("unlisted")
		for _, s := range sheets {
			switch {
			case !s.Unlisted && !secret:
				b.Badges = append(b.Badges, badge{wearer: wearer{s.Name, s.Badge, at.Address + r.URL("badge", strconv.Itoa(s.Badge))}})
			case s.Unlisted && (secret || r.Fields.Bool("character")):
				code, err := v.BadgeCode(s.ID)
				if err != nil {
					return b, err
				}
				b.Badges = append(b.Badges, badge{wearer{s.Name, s.Badge, at.Address + r.URL("code", code)}, code})
			case s.Unlisted:
				b.Unlisted++
			}
		}
		return b, nil
	})(r)
}

// An offer asks before logins are shown: following a link must not write to the ledger.
type offer struct {
	At        gameAddress
	Character string
	Sheets    []view.Sheet
}

func offerLogins(r *pages.Request, at gameAddress) error {
	return offerPage.Show(func(r *pages.Request, v view.Viewer) (offer, error) {
		sheets, err := chosen(r, v)
		return offer{at, r.Fields.Text("character"), sheets}, err
	})(r)
}

type logins struct {
	At    gameAddress
	Slips []loginSlip
}

type loginSlip struct {
	wearer
	Character, Code, PIN string
}

func showLogins(r *pages.Request, at gameAddress) error {
	var command decide.ShowLogins
	if id := r.Fields.Text("character"); id != "" {
		command.Characters = decide.IDs{id}
	}
	stamps := map[string]venue.Stamp{}
	slips, err := pages.Send(r, command, func(v view.Viewer, done engine.Done) ([]loginSlip, error) {
		shown := map[string]engine.Login{}
		for _, login := range done.Logins() {
			shown[login.Character] = login
		}
		var slips []loginSlip
		for _, s := range v.Cast() {
			if login, ok := shown[s.ID]; ok {
				slips = append(slips, loginSlip{wearer{s.Name, s.Badge, at.Address + pages.LoginPath(login.Token)}, s.ID, login.Code, login.PIN})
				stamps[s.ID] = venue.StampOf(v, s, at.Address, at.Wifi)
			}
		}
		return slips, nil
	})
	if err != nil {
		return err
	}
	if len(slips) == 0 {
		return problem.Conflict("no_characters", "The game has no characters yet, so there are no logins to print.")
	}
	// A store that fails now must not keep the slips from being printed.
	if err := venue.NoteShown(r.Context(), r.Site.Engine.Store, r.Game.ID, stamps); err != nil {
		r.Site.Log.Warn("the set-up page will not know of these login slips", "game", r.Game.ID, "error", err)
	}
	return loginsPage.Render(r, logins{at, slips})
}

// notePrinted takes the ids in one field, as a form may have only so many.
func notePrinted(r *pages.Request) error {
	if err := venue.NotePrinted(r.Context(), r.Site.Engine.Store, r.Game.ID, strings.Fields(r.Fields.Text("characters"))); err != nil {
		return err
	}
	return r.Done(r.URL("setup"), "")
}

// A statusList is characters as they are at one moment.
type statusList struct {
	Game       view.Game // read with the sheets, so that its head is theirs
	Now        events.Time
	Characters []character
}

type character struct {
	view.Sheet
	Outlook view.Outlook
}

func statusOf(v view.Viewer, sheets []view.Sheet) (statusList, error) {
	s := statusList{Game: v.Game(), Now: v.Now}
	for _, sheet := range sheets {
		outlook, err := v.Outlook(sheet.ID)
		if err != nil {
			return s, err
		}
		s.Characters = append(s.Characters, character{sheet, outlook})
	}
	return s, nil
}

func gatherSheets(r *pages.Request, v view.Viewer) (statusList, error) {
	sheets, err := chosen(r, v)
	if err != nil {
		return statusList{}, err
	}
	return statusOf(v, sheets)
}

func gatherStatus(_ *pages.Request, v view.Viewer) (statusList, error) {
	return statusOf(v, v.Cast())
}

type card struct {
	view.Power
	Holder wearer
}

// gatherCards takes ?card=ID, for one of a character's several.
func gatherCards(r *pages.Request, v view.Viewer) ([]card, error) {
	sheets, err := chosen(r, v)
	only := r.Fields.Seq("card")
	var cards []card
	for _, s := range sheets {
		if s.Health == nil {
			continue
		}
		for _, power := range s.Powers {
			if only == 0 || only == power.ID {
				cards = append(cards, card{power, wearer{Name: s.Name, Badge: s.Badge}})
			}
		}
	}
	return cards, cmp.Or(err, r.Fields.Err())
}
