// Package setup holds the page that leads a GM from a new game to its first fight.
// The section's inbox leads back to that page until every step is done and the game can be played.
package setup

import (
	"context"
	"embed"
	"slices"
	"time"

	"github.com/a-h/templ"

	"larpledger/api/commands/decide"
	"larpledger/api/pages"
	"larpledger/api/pages/assets"
	"larpledger/api/pages/stick"
	"larpledger/api/venue"
	"larpledger/events"
	"larpledger/projections/view"
)

// remindWithin keeps a store that is not answering from holding up the desk.
const remindWithin = 250 * time.Millisecond

//go:embed static
var files embed.FS

var static = assets.MustLoad(files)

// A guide makes the pages, which need this server's address.
type guide struct{ here venue.Here }

// Section returns the GMs' set-up page.
func Section(here venue.Here) pages.Section {
	g := guide{here}
	return pages.Section{Assets: static, Inbox: g.remind, Routes: func(site pages.Router) {
		route := site.For(pages.GMs...)
		route.GET("/g/:game/setup", g.show)
		route.POST("/g/:game/setup/wifi", saveWifi)
		route.POST("/g/:game/setup/start", start)
		site.For(events.Admin).POST("/g/:game/setup/plain", setPlainPlayers)
	}}
}

func (g guide) show(r *pages.Request) error {
	p, err := g.progress(r.Context(), r)
	if err != nil {
		return err
	}
	var drives templ.Component
	if !p.Backup.Kept() {
		drives = stick.DriveChoices(r)
	}
	return r.Render(setupPage(r, p, drives))
}

// remind returns the notice of what is left to do, for the desk and the cast. The first play ends the set-up, done or not.
func (g guide) remind(r *pages.Request) (templ.Component, error) {
	reminds := slices.Contains([]string{r.URL(), r.URL("cast")}, r.Request.URL.Path)
	if !reminds || !slices.Contains(pages.GMs, r.Login.Role) || r.Game.Played || r.Game.State == view.Closed {
		return nil, nil
	}
	ctx, cancel := context.WithTimeout(r.Context(), remindWithin)
	defer cancel()
	if p, err := g.progress(ctx, r); err == nil && len(p.stepsLeft()) > 0 {
		return reminder(r, p.stepsLeft()), nil
	}
	if r.Game.Undated() {
		return reminder(r, []string{"start the game"}), nil
	}
	return nil, nil
}

func start(r *pages.Request) error {
	if _, err := r.Send(decide.Start{}); err != nil {
		return err
	}
	return r.Done(r.URL(), "The game has started.")
}

func setPlainPlayers(r *pages.Request) error {
	allowed := r.Fields.Bool("allow")
	if err := venue.SetPlainPlayers(r.Context(), r.Site.Engine.Store, allowed); err != nil {
		return err
	}
	if allowed {
		return r.Done("", "Players can now choose to play without encryption.")
	}
	return r.Done("", "Everyone must use encryption again.")
}

func saveWifi(r *pages.Request) error {
	// A space at either end may be part of a name or a password.
	typed := func(field string) string { return append(r.Fields.List(field), "")[0] }
	wifi := venue.Wifi{Name: typed("wifi_name"), Password: typed("wifi_password"), Hidden: r.Fields.Bool("wifi_hidden")}
	if err := venue.RememberWifi(r.Context(), r.Site.Engine.Store, r.Game.ID, wifi); err != nil {
		return err
	}
	if wifi.Name == "" {
		return r.Done("", "No wifi goes on the poster or the login slips.")
	}
	return r.Done("", "The wifi goes on the poster and the login slips that you print from now on.")
}
