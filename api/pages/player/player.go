// Package player holds the pages for a player's phone.
package player

import (
	"larpledger/api/pages"
	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/problem"
	"larpledger/projections/view"
)

var players = []events.Role{events.Player}

// Section is the player's part of the site.
var Section = pages.Section{
	Inbox:        showInbox,
	OfflineFight: offlineFight,
	// TRANSLATORS: One of six tabs that share a row of a phone. Use short words, of eight letters at most.
	Nav: []pages.NavLink{
		{Label: "Play", Icon: "swords", Path: "", Roles: players},
		{Label: "Cards", Icon: "sparkles", Path: "cards", Roles: players, In: func(r projections.Ruleset) bool { return r.Powers }},
		{Label: "Cast", Icon: "users", Path: "cast", Roles: players},
		{Label: "History", Icon: "scroll", Path: "history", Roles: players},
		{Label: "Disputes", Icon: "question", Path: "disputes", Roles: players},
		{Label: "Call GM", Icon: "bell", Path: "call", Roles: players},
	},
	Routes: func(site pages.Router) {
		route, shared := site.For(events.Player), site.For(events.Player, pages.SharedPhones)
		route.GET("/g/:game/", pages.InTurn(showHome))
		route.POST("/g/:game/me/care", setCare)
		route.POST("/g/:game/me/damage", takeDamage)
		route.POST("/g/:game/me/seen", markSeen)
		route.POST("/g/:game/me/build", build)
		route.POST("/g/:game/me/pins/cross-off", crossOffPIN)
		route.GET("/g/:game/briefing", pages.Show(gatherBriefing, briefingPage))
		route.GET("/g/:game/practice", pages.Show(gatherPractice, practicePage))
		route.POST("/g/:game/practice", spar)

		route.GET("/g/:game/cast", pages.Show(gatherCast, castPage))
		route.GET("/g/:game/badge/:number", pages.Show(gatherChallenge, challengePage))
		route.GET("/g/:game/code/:code", followCode)
		route.POST("/g/:game/code", typeCode)
		route.POST("/g/:game/attempts", tryAlone)
		route.POST("/g/:game/challenges", challenge)
		route.GET("/g/:game/late-fights", pages.Show(gatherLateFights, lateFightPage))
		route.POST("/g/:game/late-fights", noteLateFight)
		route.POST("/g/:game/challenges/:id/answer", answer)
		shared.POST("/g/:game/challenges/:id/again", again)
		route.POST("/g/:game/several/:contests", acceptSeveral)
		route.GET("/g/:game/several/:contests", pages.InTurn(pages.Show(gatherResults, resultsPage)))

		route.POST("/g/:game/challenges/:id/share", shareAfter)
		shared.GET("/g/:game/together", showTogether)
		shared.POST("/g/:game/together", playTogether)
		shared.POST("/g/:game/take-back", takeBack)

		route.GET("/g/:game/cards", pages.Show(gatherCards, cardsPage))
		route.GET("/g/:game/cards/:id", pages.Show(gatherCard, cardPage))
		route.POST("/g/:game/cards/:id/use", useCard)
		route.POST("/g/:game/cards/:id/heal", heal)
		route.POST("/g/:game/cards/:id/give", giveCard)

		route.GET("/g/:game/history", pages.Show(gatherHistory, historyPage))
		route.GET("/g/:game/history/download", pages.OneDownloadAtATime(downloadHistory))
		shared.GET("/g/:game/entries/:id", pages.InTurn(showEntry))
		shared.GET("/g/:game/entries/:id/case", pages.Show(gatherCase, casePage))
		route.GET("/g/:game/entries/:id/story", pages.ShowReport(gatherStory, storyPage))
		route.GET("/g/:game/disputes", pages.Show(gatherDisputes, disputesPage))
		shared.POST("/g/:game/disputes", raiseDispute)
		route.POST("/g/:game/confirmations", confirm)

		route.GET("/g/:game/call", pages.Show(gatherLastCall, callPage))
		route.POST("/g/:game/calls", makeCall)
		route.POST("/g/:game/calls/:id/clear", cancelCall)
	},
}

// wearer returns the character whose badge number was typed in a field.
func wearer(r *pages.Request, field string) (view.Sheet, error) {
	number := r.Fields.Number(field)
	if number == nil {
		r.Fields.Fail(problem.Missing(field, "type the number on it"))
		return view.Sheet{}, r.Fields.Err()
	}
	return wearerOf(r, field, *number)
}

func wearerOf(r *pages.Request, field string, number int) (view.Sheet, error) {
	return pages.Read(r, func(v view.Viewer) (view.Sheet, error) {
		sheet, err := v.SheetByBadge(number)
		if err != nil {
			return sheet, problem.From(err).In(field)
		}
		return sheet, nil
	})
}

// A lookup is a badge number as typed so far, and the character who wears it.
type lookup struct {
	Typed      string
	view.Sheet // empty unless the player knows the wearer
}

func lookUp(r *pages.Request, v view.Viewer, field string) lookup {
	badge := lookup{Typed: r.Fields.Text(field)}
	if badge.Typed != "" {
		badge.Sheet, _ = v.SheetByBadge(r.Fields.Int(field)) // a number that is half typed is not an error
	}
	return badge
}
