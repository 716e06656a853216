// Package printing holds the pages that a GM prints. Each is laid out within
// what A4 and Letter have in common, so that nobody has to choose a paper.
//
// Under /g/{game}/print, the pages badges, logins, sheets and cards are for
// everyone or, with ?character=ID, for one. The section's inbox tells GMs, on
// every page of the game, when the printed address is lost.
package printing

import (
	"embed"
	"html/template"

	"larpledger/api/pages"
	"larpledger/api/pages/assets"
	"larpledger/api/venue"
	"larpledger/projections/problem"
	"larpledger/projections/view"
)

//go:embed templates static
var files embed.FS

var static = assets.MustLoad(files)

var kit = pages.NewKit(files, template.FuncMap{"fit": fit, "cardSize": cardSize, "loopback": venue.Loopback})

// A printer makes the pages that need this server's address.
type printer struct{ here venue.Here }

// Section returns the GMs' printing room.
func Section(here venue.Here) pages.Section {
	p := printer{here}
	return pages.Section{
		Assets: static,
		Inbox:  p.warn,
		Nav:    []pages.NavLink{{Label: "Print", Icon: "printer", Path: "print", Roles: pages.GMs}},
		Routes: func(site pages.Router) {
			route := site.For(pages.GMs...).Still()
			route.GET("/g/:game/print", p.showMenu)
			route.POST("/g/:game/print/address", p.setAddress)
			route.GET("/g/:game/print/badges", p.addressed(showBadges))
			route.GET("/g/:game/print/obstacles", p.addressed(showObstacles))
			route.GET("/g/:game/print/logins", p.addressed(offerLogins))
			route.POST("/g/:game/print/logins", p.addressed(showLogins))
			route.POST("/g/:game/print/printed", notePrinted)
			route.GET("/g/:game/print/poster", p.addressed(showPoster))
			route.GET("/g/:game/print/sheets", sheetsPage.Show(gatherSheets))
			route.GET("/g/:game/print/cards", cardsPage.Show(gatherCards))
			route.POST("/g/:game/print/slips", showSlips)
			route.GET("/g/:game/print/slips", func(r *pages.Request) error { return r.Redirect(r.URL("print")) })
			route.GET("/g/:game/print/rules", showRules)
			route.GET("/g/:game/print/status", statusPage.Show(gatherStatus))
		},
	}
}

// chosen returns the character that r names, or else all of them by badge.
func chosen(r *pages.Request, v view.Viewer) ([]view.Sheet, error) {
	id := r.Fields.Text("character")
	if id == "" {
		return v.Cast(), nil
	}
	sheet, err := v.Sheet(id)
	if sheet.IsRetired() {
		return nil, problem.Conflict("retired", "That role is cut, so nothing of it is printed. Put it back first.")
	}
	return []view.Sheet{sheet}, err
}
