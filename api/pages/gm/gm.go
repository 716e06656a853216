// Package gm holds the pages for the GMs and the admin, on a laptop or a phone.
package gm

import (
	"embed"
	"html/template"
	"strings"

	"larpledger/api/commands/decide"
	"larpledger/api/commands/spreadsheet"
	"larpledger/api/pages"
	"larpledger/api/pages/assets"
	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/view"
)

//go:embed templates static
var files embed.FS

var static = assets.MustLoad(files)

var kit = pages.NewKit(files, template.FuncMap{
	"lower":   strings.ToLower,
	"traits":  spreadsheet.FormatTraits,
	"ruleset": projections.RulesetOf,
})

// Section is the GMs' and the admin's part of the site.
var Section = pages.Section{
	Assets: static,
	Inbox:  inbox,
	Nav: []pages.NavLink{
		{Label: "Desk", Icon: "desk", Path: "", Roles: pages.GMs},
		{Label: "Cast", Icon: "users", Path: "cast", Roles: pages.GMs},
		{Label: "Record", Icon: "swords", Path: "record", Roles: pages.GMs},
		{Label: "Disputes", Icon: "question", Path: "disputes", Roles: pages.GMs},
		{Label: "Game", Icon: "settings", Path: "game", Roles: pages.GMs},
	},
	Routes: func(site pages.Router) {
		adminRoutes(site.For(events.Admin))
		gmRoutes(site.For(pages.GMs...))
		callRoutes(site.For(pages.GMs...))
		obstacleRoutes(site.For(pages.GMs...))
		uploadRoutes(site.For(pages.GMs...).Uploads())
	},
}

func adminRoutes(route pages.Router) {
	route.GET("/", showGames)
	route.GET("/new", showNewGame)
	route.POST("/new", createGame)
	route.POST("/g/:game/game/join", join)
	route.GET("/g/:game/game/again", runAgainPage.Show(gatherRerun))
	route.POST("/g/:game/game/again", runAgain)
	route.POST("/g/:game/game/rehearse", rehearse)
	route.POST("/g/:game/game/close", closeGame)
	route.POST("/g/:game/game/reopen", sending(always(decide.Reopen{})))
	route.POST("/g/:game/game/publish", saying("The game is published.", always(decide.Publish{})))
	route.POST("/g/:game/game/staff", handingOver(readAddStaff))
	route.POST("/g/:game/game/staff/:id/login", handingOver(readReissueStaff))
	route.POST("/g/:game/game/staff/:id/dismiss", sending(readDismiss))
}

func uploadRoutes(route pages.Router) {
	route.POST("/g/:game/record/import/:kind", previewImport)
	route.POST("/g/:game/record/import/:kind/confirm", confirmImport)
}

func gmRoutes(route pages.Router) {
	route.GET("/g/:game/", pages.Show(gatherDesk, deskPage))
	route.POST("/g/:game/desk/seen", markSeen)
	route.GET("/g/:game/entries", entriesPage.Show(gatherEntries))
	route.GET("/g/:game/entries/:id", entryPage.Show(gatherEntry))
	route.POST("/g/:game/entries/:id/answer", sending(readAnswer))
	route.GET("/g/:game/disputes", disputesPage.Show(gatherDisputes))
	route.POST("/g/:game/disputes", opening(readDispute))

	route.GET("/g/:game/cast", castPage.Show(gatherCast))
	route.GET("/g/:game/casting", castingPage.Show(gatherCasting))
	route.POST("/g/:game/casting", createCharacter)
	route.GET("/g/:game/badge/:number", followBadge)
	route.GET("/g/:game/cast/:id", characterPage.Show(gatherCharacter))
	route.POST("/g/:game/cast/:id/edit", saying("Saved.", readEdit))
	route.POST("/g/:game/cast/:id/login", handingOver(readLogin))
	route.POST("/g/:game/cast/:id/recast", handingOver(readRecast))
	route.POST("/g/:game/cast/:id/retire", retire)
	route.POST("/g/:game/cast/:id/powers", sending(readIssuePower))
	route.POST("/g/:game/cast/:id/powers/:power/use", sending(readUsePower))
	route.POST("/g/:game/cast/:id/powers/:power/give", sending(readGivePower))
	route.POST("/g/:game/cast/:id/powers/:power/withdraw", sending(readWithdrawPower))

	route.GET("/g/:game/record", contestPage.Show(gatherContest))
	route.POST("/g/:game/acts/:act", propose)
	route.GET("/g/:game/acts/:act", showPreview)
	route.POST("/g/:game/acts/:act/confirm", confirm)
	route.GET("/g/:game/record/several", severalPage.Show(gatherSeveral))
	route.GET("/g/:game/record/several/:id", togetherPage.Show(gatherTogether))
	route.GET("/g/:game/record/slip", slipPage.Show(gatherSlip))
	route.POST("/g/:game/record/slip", recordSlip)
	route.GET("/g/:game/record/import", showImport)
	route.GET("/g/:game/record/import/:kind/template", downloadTemplate)
	route.GET("/g/:game/roster", downloadRoster)

	route.GET("/g/:game/game", gamePage.Show(gatherGame))
	route.POST("/g/:game/game/settings", changeSettings)
	route.POST("/g/:game/game/pause", sending(always(decide.Pause{})))
	route.POST("/g/:game/game/resume", sending(readResume))
}

// everything asks for the whole of a list.
var everything = view.Paging{Limit: view.NoLimit}

// newest asks for part of a list from its end, or from where the link "Older" left off.
func newest(r *pages.Request, limit int) view.Paging {
	return view.Paging{Limit: limit, After: r.Fields.Seq("after"), Newest: true}
}

// A tab is one choice of what a list shows.
type tab struct {
	Key, Label string
	Current    bool
}
