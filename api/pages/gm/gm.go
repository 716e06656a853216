// Package gm holds the pages for the GMs and the admin, on a laptop or a phone.
package gm

import (
	"embed"

	"larpledger/api/commands/decide"
	"larpledger/api/pages"
	"larpledger/api/pages/assets"
	"larpledger/events"
	"larpledger/projections/view"
)

//go:embed static
var files embed.FS

var static = assets.MustLoad(files)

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
		brawlRoutes(site.For(pages.GMs...))
		conditionRoutes(site.For(pages.GMs...))
		houseRulesRoutes(site.For(pages.GMs...))
		obstacleRoutes(site.For(pages.GMs...))
		uploadRoutes(site.For(pages.GMs...).Uploads())
	},
}

func uploadRoutes(route pages.Router) {
	route.POST("/g/:game/record/import/:kind", previewImport)
	route.POST("/g/:game/record/import/:kind/encoding", showEncodings)
	route.POST("/g/:game/record/import/:kind/confirm", confirmImport)
}

func gmRoutes(route pages.Router) {
	route.GET("/g/:game/", showDesk)
	route.POST("/g/:game/desk/seen", markSeen)
	route.GET("/g/:game/entries", showLedger)
	route.GET("/g/:game/entries/:id", pages.Show(gatherEntry, entryPage))
	route.POST("/g/:game/entries/:id/answer", sendAndStay(readAnswer))
	route.POST("/g/:game/entries/:id/late", sendAndStay(readLateAnswer))
	route.GET("/g/:game/disputes", pages.Show(gatherDisputes, disputesPage))
	route.POST("/g/:game/disputes", sendAndOpen(readDispute))

	route.GET("/g/:game/cast", pages.Show(gatherCast, castPage))
	route.GET("/g/:game/casting", pages.Show(gatherNewCharacter, newCharacterPage))
	route.POST("/g/:game/casting", createCharacter)
	route.GET("/g/:game/badge/:number", followBadge)
	route.GET("/g/:game/cast/:id", pages.Show(gatherCharacter, characterPage))
	route.POST("/g/:game/cast/:id/edit", sendAndSay("Saved.", readEdit))
	route.POST("/g/:game/cast/:id/login", sendAndHandOver(readLogin))
	route.POST("/g/:game/cast/:id/recast", sendAndHandOver(readRecast))
	route.POST("/g/:game/cast/:id/retire", retire)
	route.POST("/g/:game/cast/:id/powers", sendAndStay(readIssuePower))
	route.POST("/g/:game/cast/:id/powers/:power/use", sendAndStay(readUsePower))
	route.POST("/g/:game/cast/:id/powers/:power/give", sendAndStay(readGivePower))
	route.POST("/g/:game/cast/:id/powers/:power/withdraw", sendAndStay(readWithdrawPower))

	route.GET("/g/:game/record", pages.Show(gatherContest, contestPage))
	route.POST("/g/:game/acts/:act", propose)
	route.GET("/g/:game/acts/:act", showPreview)
	route.POST("/g/:game/acts/:act/confirm", confirm)
	route.GET("/g/:game/record/several", pages.Show(gatherSeveral, severalPage))
	route.GET("/g/:game/record/several/:id", pages.Show(gatherTogether, togetherPage))
	route.GET("/g/:game/record/slip", pages.Show(gatherSlip, slipPage))
	route.POST("/g/:game/record/slip", recordSlip)
	route.GET("/g/:game/record/import", showImport)
	route.GET("/g/:game/record/import/:kind/template", downloadTemplate)
	route.GET("/g/:game/roster", pages.OneDownloadAtATime(downloadRoster))

	route.GET("/g/:game/game", pages.Show(gatherStaff, gamePage))
	route.POST("/g/:game/game/settings", changeSettings)
	route.POST("/g/:game/game/pause", sendAndStay(always(decide.Pause{})))
	route.POST("/g/:game/game/resume", sendAndStay(readResume))
}

// everything asks for the whole of a list.
var everything = view.Paging{Limit: view.NoLimit}

// newest asks for the latest items of a list, or for those before the ones that the link "Older" was below.
func newest(r *pages.Request, limit int) view.Paging {
	return view.Paging{Limit: limit, After: r.Fields.Seq("after"), Newest: true}
}
