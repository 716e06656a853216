package server_test

import (
	"context"
	"net/http"
	"runtime/pprof"
	"slices"
	"strings"
	"testing"
	"time"

	"larpledger/projections/audit"
)

// What each role reads. A path that starts with a slash is the API's, and any other is a page of the game. [convention.blank] explains the words after a $.
var reads = map[string][]string{
	"player": {
		"", "history", "history/download", "briefing", "badge/2", "entries/$FIGHT", "entries/$FIGHT/case", "entries/$FIGHT/story", "late-fights", "cards", "call", "cast",
		"/characters/c0", "/characters/c0/history", "/contests", "/entries?q=nowhere", "/story?character=c0", "/rulings",
	},
	"gm": {
		"", "cast", "cast/c0", "cast?q=Character+77", "entries", "entries?show=affected", "entries?show=ruling", "entries/$FIGHT", "disputes", "game", "setup",
		"record", "record/slip", "record/several", "record/brawl", "record/condition", "roster", "print/status", "print/sheets", "print/badges",
		"public-copy?after=$NOTE", // the copy is made once for each head
		"/characters", "/contests", "/contests?affected=true", "/entries", "/rulings", "/disputes", "/export",
	},
	"auditor": {
		"audit", "audit/queue", "audit/review", "audit/report", "audit/totals", "audit/log", "audit/log/download?wide=true", "audit/fairness", "audit/disputes", "audit/characters",
		"audit/characters/c0", "audit/entries", "audit/entries?q=nowhere", "audit/entries/$FIGHT", "audit/story?character=c0", "audit/findings", "audit/complaints",
		"/review", "/fairness", "/findings",
	},
}

const (
	lateFight = `{"actor": {"move": "Knife"}, "opponent": {"character": "$OPPONENT", "move": "Dodge"}, "cards": [["KS", "2H"]], "occurred_at": "$JUST_NOW"}`
	doses     = "ticked=$ACTOR&name=Poison&lasts=4h&damage=1&every=20+min&occurred_at=$HOURS_AGO"
)

// What is sent after the reads, in order. A request with no body is a read of what the commands before it have left.
var commands = []struct {
	name string
	request
}{
	{"contest", request{"actor", "/contests", `{"actor": {"move": "Knife"}, "opponent": {"character": "$OPPONENT"}}`}},
	{"late-fight", request{"actor", "/contests", lateFight}},
	{"late-fight", request{"actor", "late-fights", "opponent.badge=$OPPONENT_BADGE&actor.move=1:warfare:Knife&opponent.move=0:warfare:Dodge&cards=K&their-cards=2&ago=5"}},
	{"late-acceptance", request{"opponent", "/contests/$LATE_FIGHT/answer", `{"answer": "accept"}`}},
	{"late-acceptance", request{"opponent", "challenges/$LATE_FIGHT/answer", "answer=accept"}},
	{"confirmation", request{"actor", "/confirmations", `{"entries": [$GMS_CONTEST]}`}},
	{"confirmation", request{"actor", "confirmations", "entries=$GMS_CONTEST"}},
	{"round", request{"gm", "/rounds", `{"contests": [$CONTESTS]}`}},
	{"round", request{"gm", "$BOARD/round", "after=999999999&$ORDERS"}},
	{"board", request{"gm", "$BOARD", ""}},
	{"condition", request{"gm", "/conditions", `{"character": "$ACTOR", "name": "Drunk", "modifier": -1, "lasts": "2h"}`}},
	{"condition", request{"gm", "acts/condition", "ticked=$ACTOR&name=Drunk&modifier=-1&lasts=2h"}},
	{"past-doses", request{"gm", "/conditions", `{"character": "$ACTOR", "name": "Poison", "lasts": "4h", "damage": 1, "every": "20m", "occurred_at": "$HOURS_AGO"}`}},
	{"past-doses-preview", request{"gm", "acts/condition", doses}},
	{"past-doses", request{"gm", "acts/condition/confirm", doses}},
	{"days-preview", request{"gm", "acts/tick", "days=7&after=999999999"}},
	{"days", request{"gm", "acts/tick/confirm", "days=7&after=999999999"}},
	{"days", request{"gm", "/ticks", `{"days": 7}`}},
	{"house-rules", request{"gm", "/settings", `{"house_rules": {"labels": {"psyche": "Will $TURN"}}}`}},
	{"house-rules", request{"gm", "game/rules", "house_rules.labels.psyche=Wit+$TURN&after=999999999"}},
	{"roster", request{"gm", "/imports/roster", "$ROSTER"}},
	{"roster-preview", request{"gm", "record/import/roster", "file_name=roster.csv&content=$ROSTER_IN_FORM"}},
	{"roster", request{"gm", "record/import/roster/confirm", "file_name=roster.csv&content=$ROSTER_IN_FORM"}},
	{"strike-preview", request{"gm", "/rulings?dry_run=true", `{"kind": "strike", "target": $NOTE, "reason": "Rude"}`}},
	{"strike-preview", request{"gm", "acts/ruling", "kind=strike&target=$NOTE"}},
	{"finding", request{"auditor", "/findings", `{"targets": [$RULINGS], "outcome": "questioned", "text": "Why so many?"}`}},
	{"finding", request{"auditor", "audit/findings", "targets=$RULINGS_IN_FORM&outcome=improper&text=Too+many"}},
	{"desk-afterwards", request{"gm", "", ""}},
	{"audit-afterwards", request{"auditor", "audit", ""}},
	{"report-afterwards", request{"auditor", "audit/report", ""}},
}

// BenchmarkGrowth times each read and each command in a usual game and in one of ten times the size, with no network in the way.
// It reports both median times, and how many times longer and larger the second is.
func BenchmarkGrowth(b *testing.B) {
	games := [2]*convention{castConvention(b, 1), castConvention(b, 10)}
	run := func(name string, r request) {
		b.Run(name, func(b *testing.B) { compare(b, games, func(c *convention) work { return c.prepare(b, r) }) })
	}
	for _, c := range games {
		c.printLogins(b)
	}
	run("gm/page:before-play", request{role: "gm"})
	for _, c := range games {
		c.play()
	}
	for _, role := range []string{"player", "gm", "auditor"} {
		for _, path := range reads[role] {
			r := request{role: role, path: path}
			run(role+"/"+r.door()+":"+strings.NewReplacer("/", ".", "$", "").Replace(strings.TrimPrefix(path, "/")), r)
		}
	}
	b.Run("verify", func(b *testing.B) { compare(b, games, func(c *convention) work { return c.verifier(b) }) })
	for _, c := range games { // so that everyone is awake, and was so a few minutes ago
		c.GM.Post("/ticks", `{"days": 30}`).Want(http.StatusCreated)
		c.server.Advance(10 * time.Minute)
	}
	for _, command := range commands {
		run("command/"+command.door()+":"+command.name, command.request)
	}
}

// A work is what is timed. It returns the size of its answer in bytes.
type work func() int

// mostTimings keeps the commands from growing the games, and from meeting a player's limits.
const mostTimings = 9

// compare times the same work on the two games in turn, after once untimed. In a CPU profile, -tagfocus can pick out one row and one game.
func compare(b *testing.B, games [2]*convention, prepare func(*convention) work) {
	b.Helper()
	sizes := [2]float64{float64(prepare(games[0])()), float64(prepare(games[1])())}
	var took [2][]time.Duration
	for b.Loop() {
		if len(took[0]) == mostTimings {
			continue
		}
		for i, size := range []string{"usual", "tenfold"} {
			do, began := prepare(games[i]), time.Now()
			pprof.Do(b.Context(), pprof.Labels("row", b.Name()+" "+size), func(context.Context) { do() })
			took[i] = append(took[i], time.Since(began))
		}
	}
	usual, tenfold := medianMilliseconds(took[0]), medianMilliseconds(took[1])
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(usual, "1-usual-ms")
	b.ReportMetric(tenfold, "2-tenfold-ms")
	b.ReportMetric(tenfold/usual, "3-times-longer")
	b.ReportMetric(sizes[0], "4-usual-bytes")
	b.ReportMetric(sizes[1]/sizes[0], "5-times-larger")
}

func medianMilliseconds(times []time.Duration) float64 {
	slices.Sort(times)
	return times[len(times)/2].Seconds() * 1000
}

func (c *convention) verifier(b *testing.B) work {
	b.Helper()
	ledger := c.Export()
	return func() int {
		if report, err := audit.Verify(strings.NewReader(ledger), nil); err != nil || !report.Passed() {
			b.Fatalf("the ledger does not verify: %v, %+v", err, report)
		}
		return len(ledger)
	}
}
