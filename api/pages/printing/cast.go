package printing

import (
	"cmp"
	"runtime"
	"strings"

	"golang.org/x/sync/errgroup"

	"larpledger/api/commands/decide"
	"larpledger/api/engine"
	"larpledger/api/pages"
	"larpledger/api/venue"
	"larpledger/projections/problem"
	"larpledger/projections/view"
)

// A wearer is all that a badge or a login slip knows of a character, so that
// neither can print a real name.
type wearer struct {
	Name  string
	Badge int
	Link  string
	QR    pages.QRCode // of Link, once drawQR has run
}

func (w *wearer) drawQR() (err error) {
	w.QR, err = pages.DrawQR(w.Link)
	return err
}

// drawOnEveryCore calls draw for each piece. QR codes are most of the work of printing a large cast.
func drawOnEveryCore[T any](pieces []T, draw func(*T) error) error {
	cores := runtime.GOMAXPROCS(0)
	var drawing errgroup.Group
	for first := range cores {
		drawing.Go(func() (err error) {
			for i := first; i < len(pieces) && err == nil; i += cores {
				err = draw(&pieces[i])
			}
			return err
		})
	}
	return drawing.Wait()
}

type badge struct {
	wearer
	Code string // printed in place of an unlisted character's number, which would reach nobody
}

// showBadges leaves unlisted characters out when it prints everyone's badges, because those pages may be left lying about.
// Their badges are printed one by one, or all together with ?unlisted=yes.
func showBadges(r *pages.Request, at gameAddress) error {
	var badges []badge
	leftOut, onlyUnlisted := 0, r.Fields.Bool("unlisted")
	err := r.View(func(v view.Viewer) error {
		sheets, err := chosenSheets(r, v)
		if err != nil {
			return err
		}
		for _, s := range sheets {
			switch {
			case !s.Unlisted && !onlyUnlisted:
				badges = append(badges, badge{wearer: wearer{Name: s.Name, Badge: s.Badge, Link: at.Address + r.URL("badge", s.Badge)}})
			case s.Unlisted && (onlyUnlisted || r.Fields.Bool("character")):
				code, err := v.BadgeCode(s.ID)
				if err != nil {
					return err
				}
				badges = append(badges, badge{wearer{Name: s.Name, Badge: s.Badge, Link: at.Address + r.URL("code", code)}, code})
			case s.Unlisted:
				leftOut++
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	if err := drawOnEveryCore(badges, (*badge).drawQR); err != nil {
		return err
	}
	return r.Render(badgesPage(r, at, badges, leftOut))
}

func confirmLogins(r *pages.Request, at gameAddress) error {
	sheets, err := pages.Report(r, func(v view.Viewer) ([]view.Sheet, error) { return chosenSheets(r, v) })
	if err != nil {
		return err
	}
	return r.Render(confirmLoginsPage(r, at, sheets))
}

type loginSlip struct {
	wearer
	Character, Code string
	PINs            []string
}

func showLogins(r *pages.Request, at gameAddress) error {
	var command decide.ShowLogins
	if id := r.Fields.Text("character"); id != "" {
		command.Characters = []string{id}
	}
	stamps := map[string]venue.Stamp{}
	slips, err := pages.Send(r, command, func(v view.Viewer, done engine.Done) ([]loginSlip, error) {
		shown := map[string]engine.Login{}
		for _, login := range done.Logins() {
			shown[login.Character] = login
		}
		var slips []loginSlip
		stampOf := venue.Stamper(v, at.Address, at.Wifi)
		for _, s := range v.Cast() {
			if login, ok := shown[s.ID]; ok {
				slips = append(slips, loginSlip{wearer{Name: s.Name, Badge: s.Badge, Link: at.Address + pages.LoginPath(login.Token)}, s.ID, login.Code, login.PINs})
				stamps[s.ID] = stampOf(s)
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
	if err := drawOnEveryCore(slips, (*loginSlip).drawQR); err != nil {
		return err
	}
	return r.Render(loginsPage(r, at, slips))
}

// characterIDs returns the one field that [notePrinted] reads. A form may have too few fields to give each id its own.
func characterIDs(slips []loginSlip) string {
	ids := make([]string, len(slips))
	for i, slip := range slips {
		ids[i] = slip.Character
	}
	return strings.Join(ids, " ")
}

func notePrinted(r *pages.Request) error {
	if err := venue.NotePrinted(r.Context(), r.Site.Engine.Store, r.Game.ID, strings.Fields(r.Fields.Text("characters"))); err != nil {
		return err
	}
	return r.Done(r.URL("setup"), "")
}

type card struct {
	view.Power
	HolderName  string
	HolderBadge int
}

// gatherCards takes ?card=ID, to print just one card.
func gatherCards(r *pages.Request, v view.Viewer) ([]card, error) {
	sheets, err := chosenSheets(r, v)
	only := r.Fields.Seq("card")
	var cards []card
	for _, s := range sheets {
		if s.Health == nil {
			continue
		}
		for _, power := range s.Powers {
			if only == 0 || only == power.ID {
				cards = append(cards, card{power, s.Name, s.Badge})
			}
		}
	}
	return cards, cmp.Or(err, r.Fields.Err())
}
