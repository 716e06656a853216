// Package setup holds the page that leads a GM from a new game to its first fight.
// The section's inbox reminds the desk of that page until every step is done.
package setup

import (
	"context"
	"embed"
	"slices"
	"time"

	"github.com/a-h/templ"

	"larpledger/api/pages"
	"larpledger/api/pages/assets"
	"larpledger/api/venue"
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
	}}
}

func (g guide) show(r *pages.Request) error {
	p, err := g.progress(r.Context(), r)
	if err != nil {
		return err
	}
	return r.Render(setupPage(r, p))
}

// remind returns the desk's notice of what is left to do. The first play ends the set-up, done or not.
func (g guide) remind(r *pages.Request) (templ.Component, error) {
	atDesk := slices.Contains(pages.GMs, r.Login.Role) && r.Request.URL.Path == r.URL()
	if !atDesk || r.Game.Played || r.Game.State == view.Closed {
		return nil, nil
	}
	ctx, cancel := context.WithTimeout(r.Context(), remindWithin)
	defer cancel()
	if p, err := g.progress(ctx, r); err == nil && len(p.stepsLeft()) > 0 {
		return reminder(r, p.stepsLeft()), nil
	}
	return nil, nil
}

func saveWifi(r *pages.Request) error {
	// A space at either end may be part of a name or a password.
	typed := func(field string) string { return append(r.Fields.List(field), "")[0] }
	wifi := venue.Wifi{Name: typed("wifi_name"), Password: typed("wifi_password"), Hidden: r.Fields.Bool("wifi_hidden")}
	if err := venue.RememberWifi(r.Context(), r.Site.Engine.Store, r.Game.ID, wifi); err != nil {
		return err
	}
	if wifi.Name == "" {
		return r.Done("", "No wifi goes on the poster or the slips.")
	}
	return r.Done("", "The wifi goes on the poster and the slips that you print from now on.")
}
