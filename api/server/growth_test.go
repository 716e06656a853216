package server_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"larpledger/ops/testkit/pagetest"
	"larpledger/projections/audit"
)

// What each role reads. A path that starts with a slash is the API's, and any other is a page of the game.
var reads = map[string][]string{
	"player": {
		"", "history", "history/download", "briefing", "badge/2", "entries/FIGHT", "entries/FIGHT/case", "entries/FIGHT/story", "late-fights", "cards", "call", "cast",
		"/characters/c0", "/characters/c0/history", "/contests", "/entries?q=nowhere", "/story?character=c0", "/rulings",
	},
	"gm": {
		"", "cast", "cast/c0", "cast?q=Character+77", "entries", "entries?show=affected", "entries?show=ruling", "entries/FIGHT", "disputes", "game", "setup",
		"record", "record/slip", "record/several", "record/brawl", "record/condition", "roster", "public-copy", "print/status", "print/sheets", "print/badges",
		"/characters", "/contests", "/contests?affected=true", "/entries", "/rulings", "/disputes", "/export",
	},
	"auditor": {
		"audit", "audit/queue", "audit/review", "audit/report", "audit/totals", "audit/log", "audit/log/download?wide=true", "audit/fairness", "audit/disputes", "audit/characters",
		"audit/characters/c0", "audit/entries", "audit/entries?q=nowhere", "audit/entries/FIGHT", "audit/story?character=c0", "audit/findings", "audit/complaints",
		"/review", "/fairness", "/findings",
	},
}

// BenchmarkGrowth times each read in a usual game and in one of ten times the size, with no network in the way.
// It reports both times, and how many times longer and larger the second is.
func BenchmarkGrowth(b *testing.B) {
	usual, tenfold := playConvention(b, 1), playConvention(b, 10)
	for _, role := range []string{"player", "gm", "auditor"} {
		for _, path := range reads[role] {
			b.Run(role+"/"+strings.ReplaceAll(strings.Replace("page:"+path, "page:/", "api:", 1), "/", "."), func(b *testing.B) {
				compare(b, usual.reader(b, role, path), tenfold.reader(b, role, path))
			})
		}
	}
	b.Run("verify", func(b *testing.B) { compare(b, usual.verifier(b), tenfold.verifier(b)) })
}

// compare times the same work on the two games in turn, after once untimed. Each work returns its size in bytes.
func compare(b *testing.B, usual, tenfold func() int) {
	b.Helper()
	sizes := [2]int{usual(), tenfold()}
	var took [2]time.Duration
	for b.Loop() {
		for i, work := range []func() int{usual, tenfold} {
			began := time.Now()
			work()
			took[i] += time.Since(began)
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(took[0].Seconds()*1000/float64(b.N), "1-usual-ms")
	b.ReportMetric(took[1].Seconds()*1000/float64(b.N), "2-tenfold-ms")
	b.ReportMetric(float64(took[1])/float64(took[0]), "3-times-longer")
	b.ReportMetric(float64(sizes[0]), "4-usual-bytes")
	b.ReportMetric(float64(sizes[1])/float64(sizes[0]), "5-times-larger")
}

func (c *convention) reader(b *testing.B, role, path string) func() int {
	b.Helper()
	token := map[string]string{"player": c.players[0].Token, "gm": c.GM.Token, "auditor": c.auditor.Token}[role]
	for _, f := range c.fights {
		if f.actor == 0 {
			path = strings.Replace(path, "FIGHT", fmt.Sprint(f.id), 1)
		}
	}
	header := http.Header{"Accept-Encoding": {"gzip"}}
	if strings.HasPrefix(path, "/") {
		path = "/api/v1/games/con" + path
		header.Set("Authorization", "Bearer "+token)
	} else {
		path = "/g/con/" + path
		header.Set("Cookie", pagetest.Cookie(b, c.server.URL, token))
	}
	return func() int {
		if strings.HasSuffix(path, "public-copy") { // which is made once for each head
			c.GM.Post("/calls", `{"text": "A note"}`).Want(http.StatusCreated)
		}
		return c.ask(b, path, nil, header, http.StatusOK).Body.Len()
	}
}

func (c *convention) verifier(b *testing.B) func() int {
	b.Helper()
	ledger := c.Export()
	return func() int {
		if report, err := audit.Verify(strings.NewReader(ledger), nil); err != nil || !report.Passed() {
			b.Fatalf("the ledger does not verify: %v, %+v", err, report)
		}
		return len(ledger)
	}
}
