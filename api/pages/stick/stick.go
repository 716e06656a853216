// Package stick holds the admin's pages for the backup on a USB stick: choosing where
// it goes, its recovery code, restoring games from it, mending a damaged game, and deleting a game.
package stick

import (
	"embed"
	"fmt"

	"larpledger/api/pages"
	"larpledger/api/pages/assets"
	"larpledger/api/restore"
	"larpledger/events"
	"larpledger/projections/problem"
	"larpledger/projections/text"
)

//go:embed static
var files embed.FS

var static = assets.MustLoad(files)

// A section serves the pages of one server.
type section struct{ recovery *restore.Recovery }

// Section returns the pages, which restore through recovery.
func Section(recovery *restore.Recovery) pages.Section {
	s := section{recovery}
	return pages.Section{Assets: static, Routes: func(site pages.Router) {
		route := site.For(events.Admin)
		route.GET("/backup", showBackup)
		route.POST("/backup", onLaptop(chooseBackup))
		route.POST("/backup/stop", onLaptop(stopBackup))
		route.GET("/backup/code", onLaptop(showCode))
		route.POST("/backup/code", confirmCode)
		route.POST("/unlock", onLaptop(s.unlock))
		route.GET("/restore", onLaptop(s.showRestore))
		route.POST("/restore", onLaptop(s.restore))
		route.GET("/mend/:id", onLaptop(s.showMend))
		route.POST("/mend/:id", onLaptop(s.mend))
		route.GET("/mend/:id/ledger", onLaptop(s.downloadOwnLedger))
		route.POST("/mend/:id/delete", onLaptop(s.discard))
		route.GET("/take-back", onLaptop(s.showTakeBack))
		route.POST("/take-back", onLaptop(s.takeBack))
		route.POST("/keep", onLaptop(keepOwnPlay))
		route.GET("/deleted/:id", onLaptop(showDeletedElsewhere))
		route.POST("/deleted/:id", onLaptop(deleteHereToo))
		route.GET("/g/:game/delete", showDelete)
		route.POST("/delete/:id", deleteGame)
	}}
}

// onLaptop refuses an admin who is at another machine, who must not see or choose the laptop's folders.
func onLaptop(handle pages.Handler) pages.Handler {
	return func(r *pages.Request) error {
		if !r.OnLaptop() {
			return problem.Forbidden("This can be done only in a browser on the laptop that keeps the games.")
		}
		return handle(r)
	}
}

// detailOf returns a problem's words, ready to be shown, or "" if there is no problem.
func detailOf(p *problem.Problem) string {
	if p == nil {
		return ""
	}
	return text.Isolate(p.Detail)
}

// ledgerLines counts events as the pages do, since "event" would be taken for the convention or for an entry.
func ledgerLines(count events.Seq) string {
	return pages.Either(count == 1, "one line", fmt.Sprint(count, " lines"))
}

// size writes a number of bytes as it is printed on a stick.
func size(bytes int64) string {
	if bytes < 1e9 {
		return fmt.Sprintf("%d MB", bytes/1e6)
	}
	return fmt.Sprintf("%.1f GB", float64(bytes)/1e9)
}

// until says when the last event that is kept was recorded, in the game's time zone.
func until(o restore.GamePlan) string {
	return fmt.Sprintf("%s %d (%s)", text.When(o.Until, o.Zone), o.Until.UTC().In(o.Zone).Year(), o.Zone)
}
