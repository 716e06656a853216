// Package auditor holds the pages of an audit. They record nothing but findings, so they
// serve a running game's staff and, through [Review], anyone who has its export.
package auditor

import (
	"crypto/rand"
	"embed"
	"html/template"
	"slices"

	"larpledger/api/pages"
	"larpledger/api/pages/assets"
	"larpledger/api/review"
	"larpledger/events"
	"larpledger/projections/text"
	"larpledger/projections/view"
)

//go:embed templates static
var files embed.FS

var static = assets.MustLoad(files)

var kit = pages.NewKit(files, template.FuncMap{
	"where":      where,
	"act":        view.Act.Label,
	"wait":       text.Wait,
	"difference": differenceOf,
	"bars":       barsOf,
	"tilts":      tiltsOf,
	"results":    resultsOf,
	"count":      countOf,
	"choice":     choiceOf,
	"gms":        choiceOfGM,
	"add":        func(a, b int) int { return a + b },
})

var (
	auditors = []events.Role{events.Auditor}
	players  = []events.Role{events.Player}
)

// chapters are an auditor's navigation. GMs have their own, and get these as tabs.
var chapters = []pages.NavLink{
	{Label: "Overview", Icon: "scale", Path: "audit", Roles: auditors},
	{Label: "Queue", Icon: "inbox", Path: "audit/queue", Roles: auditors},
	{Label: "Findings", Icon: "pencil", Path: "audit/findings", Roles: auditors},
	{Label: "Overrides", Icon: "gavel", Path: "audit/log", Roles: auditors},
	{Label: "Review", Icon: "eye", Path: "audit/review", Roles: auditors},
	{Label: "Disputes", Icon: "question", Path: "audit/disputes", Roles: auditors},
	{Label: "Entries", Icon: "scroll", Path: "audit/entries", Roles: auditors},
	{Label: "Cast", Icon: "users", Path: "audit/characters", Roles: auditors},
	{Label: "Fairness", Icon: "chart", Path: "audit/fairness", Roles: auditors},
	{Label: "Verify", Icon: "shield-check", Path: "audit/verify", Roles: auditors},
	{Label: "Ledger", Icon: "receipt", Path: "audit/ledger", Roles: auditors},
	{Label: "Wrap-up", Icon: "file-text", Path: "audit/report", Roles: auditors},
}

// auditing is what one site's audit keeps between requests.
type auditing struct {
	source ledgerSource
	claims claims

	// These are set only for a ledger file.
	session  *review.Session
	nameNote string // new for each run, so that the next person at this computer is asked again
}

// Section is the audit of a running server's games.
var Section = section(func(r *pages.Request) ledger { return r.Login.Caller }, nil)

// section takes a session only for a ledger file.
func section(source ledgerSource, session *review.Session) pages.Section {
	return pages.Section{
		Assets: static,
		Nav:    append([]pages.NavLink{{Label: "Audit", Icon: "scale", Path: "audit", Roles: pages.GMs}}, chapters...),
		Routes: func(site pages.Router) {
			a := &auditing{source: source, claims: claims{held: map[claimant]claim{}}, session: session, nameNote: "reviewer-" + rand.Text()}
			route := site.For(pages.Staff...)
			route.GET("/g/:game/audit/queue", show(a, "queue", noClocks, a.gatherQueue))
			route.GET("/g/:game/audit/findings", show(a, "findings", asKnown, gatherFindings))
			route.POST("/g/:game/audit/findings", a.recordFinding)
			if session != nil {
				route.POST("/g/:game/audit/reviewer", a.nameReviewer)
				route.GET("/g/:game/audit/findings/save", a.saveFindings)
				site.For(pages.Staff...).Uploads().POST("/g/:game/audit/findings/load", a.loadFindings)
			} else {
				site.For(pages.Staff...).Uploads().POST("/g/:game/audit/findings/import", importFindings)
				// These are for players too, once the game is published.
				site.For(slices.Concat(pages.Staff, players)...).GET("/g/:game/public-copy", downloadPublicCopy)
				site.For(players...).GET("/g/:game/fairness", show(a, "fairness", noClocks, gatherFairness))
			}
			route.GET("/g/:game/audit", show(a, "overview", asKnown, gatherOverview))
			route.GET("/g/:game/audit/log", show(a, "log", asKnown, gatherLog))
			route.GET("/g/:game/audit/log/download", downloadLog)
			route.GET("/g/:game/audit/review", show(a, "review", asKnown, gatherReview))
			route.GET("/g/:game/audit/disputes", show(a, "disputes", asKnown, gatherDisputes))
			route.GET("/g/:game/audit/entries", show(a, "entries", asKnown, gatherEntries))
			route.GET("/g/:game/audit/entries/:id", show(a, "case", asKnown, a.gatherCase))
			route.GET("/g/:game/audit/find", findEntry)
			route.GET("/g/:game/audit/characters", show(a, "characters", bothClocks, gatherCast))
			route.GET("/g/:game/audit/characters/:id", show(a, "character", bothClocks, gatherHistory))
			route.GET("/g/:game/audit/characters/:id/download", func(r *pages.Request) error { return r.DownloadRecord(r.Param("id")) })
			route.GET("/g/:game/audit/fairness", show(a, "fairness", asKnown, gatherFairness))
			route.GET("/g/:game/audit/verify", a.showVerdict)
			site.For(pages.Staff...).Uploads().POST("/g/:game/audit/verify", a.showVerdict)
			route.GET("/g/:game/audit/ledger", a.showLines)
			route.GET("/g/:game/audit/ledger/download", a.download)
			route.GET("/g/:game/audit/report", a.showReport)

			// Where the rest of the site sends an auditor.
			own := site.For(auditors...)
			own.GET("/g/:game/", func(r *pages.Request) error { return r.Redirect(r.URL("audit")) })
			own.GET("/g/:game/entries/:id", func(r *pages.Request) error { return goTo(r, r.URL("audit", "entries", r.Param("id"))) })
			own.GET("/g/:game/badge/:number", findBadge)
		},
	}
}
