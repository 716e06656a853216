// Package printing holds the pages that a GM prints. Each is laid out within
// what A4 and Letter have in common, so that nobody has to choose a paper.
//
// Under /g/{game}/print, the pages badges, logins, sheets and cards are for
// everyone or, with ?character=ID, for one character. The section's inbox tells GMs, on
// every page of the game, when the printed address no longer leads to the server.
//
// What players read is in the files paper_*.templ, and goes through the catalogue.
package printing

import (
	"embed"

	"larpledger/api/pages"
	"larpledger/api/pages/assets"
	"larpledger/api/venue"
	"larpledger/projections/problem"
	"larpledger/projections/view"
)

//go:embed static
var files embed.FS

var static = assets.MustLoad(files)

// A printer makes the pages that need this server's address.
type printer struct{ here venue.Here }

// Section returns the GMs' pages for printing.
func Section(here venue.Here) pages.Section {
	p := printer{here}
	return pages.Section{
		Assets: static,
		Inbox:  p.warnOfLoss,
		Nav:    []pages.NavLink{{Label: "Print", Icon: "printer", Path: "print", Roles: pages.GMs}},
		Routes: func(site pages.Router) {
			route := site.For(pages.GMs...).Still()
			route.GET("/g/:game/print", p.showMenu)
			route.POST("/g/:game/print/address", p.setAddress)
			route.GET("/g/:game/print/badges", p.withAddress(showBadges))
			route.GET("/g/:game/print/obstacles", p.withAddress(showObstacles))
			route.GET("/g/:game/print/logins", p.withAddress(confirmLogins))
			route.POST("/g/:game/print/logins", p.withAddress(showLogins))
			route.POST("/g/:game/print/printed", notePrinted)
			route.GET("/g/:game/print/poster", p.withAddress(showPoster))
			route.GET("/g/:game/print/sheets", pages.ShowReport(gatherSheets, sheetsPage))
			route.GET("/g/:game/print/cards", pages.ShowReport(gatherCards, cardsPage))
			route.POST("/g/:game/print/slips", showSlips)
			route.GET("/g/:game/print/slips", func(r *pages.Request) error { return r.Redirect(r.URL("print")) })
			route.GET("/g/:game/print/rules", func(r *pages.Request) error { return r.Render(rulesPage(r)) })
			route.GET("/g/:game/print/status", pages.ShowReport(gatherStatus, statusPage))
		},
	}
}

// chosenSheets returns the sheet of the character that r names, or else everyone's in the order of their badges.
func chosenSheets(r *pages.Request, v view.Viewer) ([]view.Sheet, error) {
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
