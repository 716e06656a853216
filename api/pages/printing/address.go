package printing

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/a-h/templ"

	"larpledger/api/pages"
	"larpledger/api/venue"
	"larpledger/projections/text"
	"larpledger/projections/view"
)

// warnWithin keeps a store that is not answering from holding up the desk.
const warnWithin = 250 * time.Millisecond

var (
	menuPage    = pages.NewPage[menu](kit, "menu")
	addressPage = pages.NewPage[gameAddress](kit, "address")
	lossPage    = pages.NewPage[*venue.Loss](kit, "loss")
	posterPage  = pages.NewPage[poster](kit, "poster")
)

// A gameAddress is where phones reach the game, with what the form for it needs.
type gameAddress struct {
	venue.Printed
	Wifi      venue.Wifi
	Loss      *venue.Loss
	Known     []string // the server's own
	Suggested string
	Next      string // where to go once it is saved
}

func (p printer) address(r *pages.Request) (gameAddress, error) {
	printed, addressErr := venue.Recall(r.Context(), r.Site.Engine.Store, r.Game.ID)
	wifi, wifiErr := venue.RecallWifi(r.Context(), r.Site.Engine.Store, r.Game.ID)
	return gameAddress{
		Printed: printed, Wifi: wifi, Loss: p.here.Lost(printed),
		Known: p.here.Addresses(), Suggested: p.here.Suggest(printed, r.Request), Next: r.URL("print"),
	}, cmp.Or(addressErr, wifiErr)
}

// addressed asks for the venue's address in place of a page that needs one.
func (p printer) addressed(show func(*pages.Request, gameAddress) error) pages.Handler {
	return func(r *pages.Request) error {
		at, err := p.address(r)
		if err != nil {
			return err
		}
		if at.Address == "" {
			at.Next = r.RequestURI
			return addressPage.Render(r, at)
		}
		return show(r, at)
	}
}

func (p printer) setAddress(r *pages.Request) error {
	printed, err := p.here.Choose(r.Fields.Text("address"))
	if err != nil {
		return err
	}
	if err := venue.Remember(r.Context(), r.Site.Engine.Store, r.Game.ID, printed); err != nil {
		return err
	}
	next := r.Fields.Text("next")
	if !strings.HasPrefix(next, r.URL("print")) || strings.Contains(next, "..") {
		next = r.URL("print")
	}
	return r.Done(next, text.Say("From now on, printing uses %s.", printed.Address))
}

// warn returns the notice of a lost address, for the top of a GM's page.
func (p printer) warn(r *pages.Request) (templ.Component, error) {
	if !slices.Contains(pages.GMs, r.Login.Role) || r.Game.State == view.Closed {
		return nil, nil
	}
	ctx, cancel := context.WithTimeout(r.Context(), warnWithin)
	defer cancel()
	printed, _ := venue.Recall(ctx, r.Site.Engine.Store, r.Game.ID) // without it there is just no notice
	if loss := p.here.Lost(printed); loss != nil {
		return lossPage.Fragment(r, loss)
	}
	return nil, nil
}

type menu struct {
	At         gameAddress
	Characters []view.Sheet
	Chosen     string
}

func (p printer) showMenu(r *pages.Request) error {
	at, err := p.address(r)
	if err != nil {
		return err
	}
	return menuPage.Show(func(r *pages.Request, v view.Viewer) (menu, error) {
		return menu{at, v.Cast(), r.Fields.Text("character")}, nil
	})(r)
}

type poster struct {
	Address string
	Moved   bool // from the address that the rest was printed with
	Wifi    venue.Wifi
}

func showPoster(r *pages.Request, at gameAddress) error {
	switch {
	case at.Loss == nil:
		return posterPage.Render(r, poster{Address: at.Address, Wifi: at.Wifi})
	case at.Loss.Now != "":
		return posterPage.Render(r, poster{Address: at.Loss.Now, Moved: true, Wifi: at.Wifi})
	}
	return addressPage.Render(r, at)
}
