package auditor_test

import (
	"fmt"
	"html"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/api/pages/auditor"
	"larpledger/events"
	"larpledger/ops/testkit/pagetest"
	"larpledger/rules/flip"
	"larpledger/rules/sop"
)

// luckyStreak is how many contests in a row the GM of [riggedGame] typed in for Corwin.
const luckyStreak = 16

// riggedGame returns a game in which Ann typed the higher card for Corwin every time, against eight others in turn.
func riggedGame(t *testing.T) (*pagetest.Server, *pagetest.Game, reader) {
	t.Helper()
	server := pagetest.Serve(t, auditor.Section)
	g := server.Game("con", events.SOP)
	g.Cast("Corwin", 2, 2, 2, 0)
	for n := range luckyStreak / 2 {
		rival := g.Cast(fmt.Sprint("Guard ", n), 2, 2, 9, 0).Character
		for range 2 {
			g.Send(decide.Contest{
				Actor:    decide.Side{Character: "corwin", Attribute: sop.Strength, Weapon: sop.Fists},
				Opponent: &decide.Opponent{Side: decide.Side{Character: rival, Attribute: sop.Strength, Weapon: sop.Fists}},
				Cards:    [][]decide.CardText{{"KS", "2H"}},
			})
		}
	}
	return server, g, reader{pagetest.NewBrowser(t, server.URL, g.GM.Token), t}
}

// linkTo returns the address, below the audit, of the first link whose words start with label.
func (r reader) linkTo(page, label string) string {
	r.t.Helper()
	found := regexp.MustCompile(`href="/g/con/audit([^"#]*)[^>]*>` + regexp.QuoteMeta(label)).FindStringSubmatch(page)
	if found == nil {
		r.t.Fatalf("there is no link called %q:\n%s", label, page)
	}
	return html.UnescapeString(found[1])
}

func TestEveryPageIsUnderOneOfSixTabs(t *testing.T) {
	s := newScene(t)
	ann := reader{pagetest.NewBrowser(t, s.server.URL, s.game.GM.Token), t}
	row := regexp.MustCompile(`<nav class="tabs audit.*?</nav>`)
	for page, tab := range map[string]string{
		"": "Concerns", "/fairness": "Concerns", "/fairness/sal": "Concerns", "/queue": "Cases", "/complaints": "Cases", "/disputes": "Cases", "/findings": "Cases",
		"/log": "Overrides", "/review": "Overrides", "/entries": "Play", "/characters/sal": "Play", "/story": "Play", "/totals": "Play",
		"/report": "Report", "/verify": "Proof", "/ledger": "Proof",
	} {
		tabs := row.FindString(ann.read(page))
		if strings.Count(tabs, "<a ") != 6 || strings.Count(tabs, "aria-current") != 1 || !strings.Contains(tabs, `aria-current="true">`+tab+"<") {
			t.Errorf("%s is not under %s alone, among six tabs: %s", page, tab, tabs)
		}
	}
}

func TestHashesAreOnlyUnderProof(t *testing.T) {
	s := newScene(t)
	technical := regexp.MustCompile(`\b[Ss]eq \d|[0-9a-f]{64}|Commitment|[Nn]o\. \d`)
	for _, page := range []string{"", "/fairness", "/fairness/sal", "/disputes", "/log?wide=yes", "/review", "/characters?as_of=5", "/totals"} {
		if found := technical.FindString(s.read(page)); found != "" {
			t.Errorf("%s shows %q", page, found)
		}
	}
	s.read("/verify", "Commitment", "Head", "The receipt of the last line.")
}

func TestTheAuditOpensOnItsConcerns(t *testing.T) {
	t.Parallel()
	_, g, ann := riggedGame(t)
	g.Send(decide.RaiseDispute{Character: "corwin", Target: g.Send(decide.Damage{Character: "corwin", Amount: new(1)}), Question: "I never fell."})
	file := reviewer(t, ann.read("/ledger/download"))
	for _, r := range []reader{ann, file} {
		page := r.read("", "1 concern<", "won 16 of the 16 contests", "<svg", "!No concerns", "1 appeal that nobody has heard", "I never fell.", "damage to Corwin", "!about entry", "not reviewed")
		if !regexp.MustCompile(`(?s)id="verified".*id="concerns".*id="appeals".*id="waiting"`).MatchString(page) {
			t.Errorf("the page's parts are out of order:\n%s", page)
		}
		r.read(r.linkTo(page, "See the evidence<"), "Ann may have favoured Corwin", "Guard 7")
	}
	ann.read("/review", "Ann may have favoured Corwin")
	ann.read("", "has not checked the ledger", "!Verification passed")
	file.read("", "Verification passed")
	file.Upload("/g/con/audit/verify", url.Values{"receipts": {events.Receipt{Seq: 3, Hash: events.Hash{1}}.String()}})
	file.read("", "A receipt does not match the ledger", "!Verification passed")
}

func TestWithNoConcernTheAuditSaysWhatItCannotSee(t *testing.T) {
	newScene(t).read("", "No concerns", "No GM had enough dealings", "What cannot be seen", "Fewer than 8 occasions", "!<details class=\"fold no-print\" id=\"method\"")
}

func TestLuckPutsTheMostUnusualFirstAndLeadsToItsContests(t *testing.T) {
	t.Parallel()
	server, g, ann := riggedGame(t)
	g.Send(decide.Contest{
		Actor:    decide.Side{Character: "guard-0", Action: "A friendly bout", Attribute: sop.Strength, Weapon: sop.Fists},
		Opponent: &decide.Opponent{Side: decide.Side{Character: "guard-1", Attribute: sop.Strength, Weapon: sop.Fists}},
	})
	page := ann.read("/fairness", "Won 16 of 16.", ">lucky<", "Show all 9", "a concern about who got them", "See this concern.", "!tag good")
	rows := regexp.MustCompile(`<div class="luck-row"><a [^>]*>([^<]*)`)
	if all := rows.FindAllStringSubmatch(page, -1); len(all) != 16 || all[0][1] != "Corwin" || all[8][1] != "Corwin, entered by Ann" {
		t.Errorf("the rows are %q", all)
	}
	if n := len(rows.FindAllString(ann.read(ann.linkTo(page, "Show all")), -1)); n != 9+8 {
		t.Errorf("with all the characters there are %d rows", n)
	}
	if n := strings.Count(ann.read(ann.linkTo(page, "Corwin, entered by"), "!A friendly bout", "!Lost, with"), "Won, with"); n != luckyStreak {
		t.Errorf("Corwin's row leads to %d wins", n)
	}
	ann.read("/fairness/guard-0", "A friendly bout", "Lost, with")
	ann.read("/fairness/guard-0?by=admin", "No draws")
	ann.Want(ann.Send("/g/con/audit/fairness/nobody", nil), http.StatusNotFound, "")

	player := reader{pagetest.NewBrowser(t, server.URL, g.Cast("Sal", 1, 1, 1, 1).Token), t}
	g.SendAs(pagetest.AdminToken, decide.Close{})
	g.SendAs(pagetest.AdminToken, decide.Publish{})
	player.readAt("/g/con/fairness", "Real cards", "!Corwin", "!concern", "!luck-row", "!tab-pages")
}

func TestLuckInFlip(t *testing.T) {
	t.Parallel()
	server := pagetest.Serve(t, auditor.Section)
	g := server.Game("con", events.Flip)
	g.CastFlip("Mara", flip.Traits{"Hacking": 4})
	g.Send(decide.Contest{Actor: decide.Side{Character: "mara", Trait: "Hacking"}, Difficulty: new(5), Coins: []flip.Face{flip.Heads, flip.Tails}})
	ann := reader{pagetest.NewBrowser(t, server.URL, g.GM.Token), t}
	ann.read("/fairness", "Won 0 of 1.", "Mara, entered by Ann", "!>unlucky<")
	ann.read("/fairness/mara?by=ann", "Lost, with 25 chances in 100")
}

func TestListsSayWhatAnEntryWas(t *testing.T) {
	s := newScene(t)
	s.read(fmt.Sprint("/entries/", s.fight), "Make a finding on", "’s appeal against")
	s.read("/log", "Ann overrode", "fight with Sal")
	s.read("/disputes", "fight with Sal", "Ann ruled", "=knife", "!about entry")
	s.game.Send(decide.Rule{Kind: events.Strike, Target: s.dispute, Reason: "Rude."})
	s.read("/log", "Ann’s striking of words from")
}

func TestWhatSlipsSayIsCountedApart(t *testing.T) {
	s := newScene(t)
	s.read("/review", "!By what fight slips say")
	s.game.Send(decide.Damage{Character: "sal", Amount: new(1), Cause: "Written on paper", Paper: decide.Paper{Slip: new(7)}})
	s.game.SendAs(s.joey.Token, decide.Confirm{Entries: []events.Seq{s.late}})
	_, slips, _ := strings.Cut(s.read("/review", "confirmed by the players who lost by them</dt><dd>1<"), "By what fight slips say")
	s.read(s.linkTo(slips, "1<"), "Written on paper", "1 line,")
	s.read("/log?character=sal&tilt=harmed", "!Written on paper")
	s.read("/log?kind=damage&character="+s.joey.Character, "confirmed by the players who lost by it", "!not reviewed")
}
