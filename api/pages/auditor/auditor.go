// Package auditor holds the pages of an audit. They record nothing but findings, so the same pages
// serve the staff of a running game and, through [Review], anyone who has its ledger as a file.
package auditor

import (
	"crypto/rand"
	"embed"
	"slices"

	"larpledger/api/pages"
	"larpledger/api/pages/assets"
	"larpledger/api/review"
	"larpledger/events"
)

//go:embed static
var files embed.FS

var static = assets.MustLoad(files)

var (
	auditors = []events.Role{events.Auditor}
	players  = []events.Role{events.Player}
)

// auditing is what one site's audit keeps between requests.
type auditing struct {
	source ledgerSource
	claims claims

	// These are set only for a ledger file.
	session    *review.Session
	nameCookie string // the cookie with the reviewer's name; new for each run, so that the next person at this computer is asked again
}

// Section is the audit of a running server's games.
var Section = section(func(r *pages.Request) ledger { return r.Login.Caller }, nil)

// section returns the audit's pages. session is the review of a ledger file, or nil on a running server.
func section(source ledgerSource, session *review.Session) pages.Section {
	return pages.Section{
		Assets: static,
		Nav:    append([]pages.NavLink{{Label: "Audit", Icon: "scale", Path: "audit", Roles: pages.GMs}}, tabLinks()...),
		Routes: func(site pages.Router) {
			a := &auditing{source: source, claims: claims{held: map[claimant]claim{}}, session: session, nameCookie: "reviewer-" + rand.Text()}
			site = site.Still() // evidence must not move while it is read
			staff := site.For(pages.Staff...)
			a.caseRoutes(staff)
			a.findingRoutes(staff)
			if session == nil {
				// These are for players too, once the game is published.
				site.For(slices.Concat(pages.Staff, players)...).GET("/g/:game/public-copy", pages.OneDownloadAtATime(downloadPublicCopy))
				site.For(players...).GET("/g/:game/fairness", show(a, noClocks, gatherFairness, page.fairnessPage))
			}
			staff.GET("/g/:game/audit", a.showOpening)
			staff.GET("/g/:game/audit/totals", show(a, asKnown, gatherTotals, page.totalsPage))
			staff.GET("/g/:game/audit/log", show(a, asKnown, gatherLog, page.logPage))
			staff.GET("/g/:game/audit/log/download", pages.OneDownloadAtATime(a.downloadLog))
			staff.GET("/g/:game/audit/review", show(a, asKnown, gatherReview, page.reviewPage))
			staff.GET("/g/:game/audit/disputes", show(a, asKnown, gatherDisputes, page.disputesPage))
			staff.GET("/g/:game/audit/entries", show(a, asKnown, gatherEntries, page.entriesPage))
			staff.GET("/g/:game/audit/entries/:id/story", show(a, asKnown, gatherFight, page.fightPage))
			staff.GET("/g/:game/audit/story", show(a, asKnown, gatherStory, page.storyPage))
			staff.GET("/g/:game/audit/find", findEntry)
			staff.GET("/g/:game/audit/characters", show(a, bothClocks, gatherCast, page.castPage))
			staff.GET("/g/:game/audit/characters/:id", show(a, bothClocks, gatherHistory, page.characterPage))
			staff.GET("/g/:game/audit/characters/:id/download", pages.OneDownloadAtATime(func(r *pages.Request) error { return r.DownloadRecord(r.Param("id")) }))
			staff.GET("/g/:game/audit/fairness", show(a, asKnown, gatherLuck, page.luckPage))
			staff.GET("/g/:game/audit/fairness/:id", show(a, asKnown, gatherDraws, page.drawsPage))
			staff.UnreadBody().Any("/g/:game/audit/verify", a.showVerdict)
			staff.GET("/g/:game/audit/ledger", a.showLines)
			staff.GET("/g/:game/audit/ledger/download", pages.OneDownloadAtATime(a.downloadLedger))
			staff.GET("/g/:game/audit/report", a.showReport)
			staff.POST("/g/:game/audit/report/mistyped", a.setReceiptAside)

			// Where the rest of the site sends an auditor.
			auditor := site.For(auditors...)
			auditor.GET("/g/:game/", func(r *pages.Request) error { return r.Redirect(r.URL("audit")) })
			auditor.GET("/g/:game/entries/:id", func(r *pages.Request) error { return redirectToCase(r, r.Param("id")) })
			auditor.GET("/g/:game/badge/:number", findBadge)
		},
	}
}
