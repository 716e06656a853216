package auditor_test

import (
	"encoding/csv"
	"fmt"
	"html"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"larpledger/api/commands/decide"
	"larpledger/api/commands/spreadsheet"
	"larpledger/api/engine"
	"larpledger/api/pages/auditor"
	"larpledger/api/pages/gm"
	"larpledger/api/review"
	"larpledger/events"
	"larpledger/ops/testkit/pagetest"
	"larpledger/rules/flip"
	"larpledger/rules/sop"
)

const (
	markup    = `<b>Joey</b> & "co"`
	staffNote = "The door warden has the sword."
)

// A scene is a fight at Fri 22:00, its dispute and its ruling, and a slip from 21:30 that came late.
type scene struct {
	reader
	server                       *pagetest.Server
	game                         *pagetest.Game
	joey, sal                    engine.Login
	fight, dispute, ruling, late events.Seq
}

func newScene(t *testing.T) scene {
	t.Helper()
	t.Parallel()
	s := scene{server: pagetest.Serve(t, auditor.Section)}
	g := s.server.Game("con", events.SOP)
	s.game, s.joey, s.sal = g, g.Cast(markup, 0, 3, 2, 0), g.Cast("Sal", 17, 1, 2, 0)
	s.fight = g.Send(decide.Contest{
		Actor:    decide.Side{Character: s.joey.Character, Action: "I punch you", Attribute: sop.Strength, Weapon: sop.Fists},
		Opponent: &decide.Opponent{Side: decide.Side{Character: "sal", Attribute: sop.Warfare, Weapon: sop.Sword}},
		Cards:    [][]decide.CardText{{"7H", "KS"}},
	})
	s.dispute = g.SendAs(s.joey.Token, decide.RaiseDispute{Target: s.fight, Question: "Sal only had a knife."})
	s.ruling = g.Send(decide.Rule{Kind: events.Override, Target: s.fight, Damage: new(1), Dispute: s.dispute, Reason: "=knife", Note: staffNote})
	s.late = g.Send(decide.Damage{
		Character: s.joey.Character, Amount: new(3), Cause: "Fell off the stage",
		Paper: decide.Paper{OccurredAt: events.At(pagetest.Start).Add(-30 * events.Minute)},
	})
	s.reader = reader{pagetest.NewBrowser(t, s.server.URL, g.Login(decide.AddStaff{Name: "Olive", Role: events.Auditor}).Token), t}
	return s
}

// pages returns one of each page, below /g/con/audit.
func (s scene) pages() []string {
	return []string{
		"", "/log?wide=yes", "/review", "/disputes", "/entries", fmt.Sprint("/entries/", s.fight), fmt.Sprint("/entries/", s.ruling),
		"/characters", "/characters/" + s.joey.Character, "/fairness", "/fairness/sal", "/totals", "/verify", "/ledger", "/report", "/queue", "/findings",
	}
}

type reader struct {
	pagetest.Browser
	t *testing.T
}

// read returns a page, which must have each of texts, but none of those that start with "!".
func (r reader) read(page string, texts ...string) string {
	r.t.Helper()
	return r.readAt("/g/con/audit"+page, texts...)
}

// readAt is read for a page outside the audit.
func (r reader) readAt(page string, texts ...string) string {
	r.t.Helper()
	answer := r.Send(page, nil)
	r.Want(answer, http.StatusOK, "")
	r.wantAll(page, answer.Body, texts...)
	return answer.Body
}

func (r reader) wantAll(page, body string, texts ...string) {
	r.t.Helper()
	for _, text := range texts {
		if text, unwanted := strings.CutPrefix(text, "!"); strings.Contains(body, text) == unwanted {
			r.t.Errorf("%s has %q: %t\n%s", page, text, unwanted, body)
		}
	}
}

// serveFile serves a ledger file, and returns its address.
func serveFile(t *testing.T, file string) string {
	t.Helper()
	return reviewWith(t, file, review.Config{Clock: time.Now})
}

// reviewIn is serveFile for a ledger that is saved in a folder, where findings can be kept.
func reviewIn(t *testing.T, folder, file string) string {
	t.Helper()
	path := filepath.Join(folder, "game.jsonl")
	if err := os.WriteFile(path, []byte(file), 0o600); err != nil {
		t.Fatal(err)
	}
	return reviewWith(t, file, review.Config{Ledger: path, Clock: time.Now})
}

func reviewWith(t *testing.T, file string, config review.Config) string {
	t.Helper()
	session, err := review.Open([]byte(file), config)
	if err != nil {
		t.Fatal(err)
	}
	site, err := auditor.Review(session, slog.New(slog.NewTextHandler(t.Output(), nil)))
	if err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(site)
	t.Cleanup(server.Close)
	return server.URL
}

func reviewer(t *testing.T, file string) reader {
	t.Helper()
	return reader{pagetest.NewBrowser(t, serveFile(t, file)), t}
}

func TestEveryPageKeepsTextAsTextAndTimesInTheGamesZone(t *testing.T) {
	s := newScene(t)
	inUTC := regexp.MustCompile(`[ >]0[12]:[0-5]\d`)
	ann := reader{pagetest.NewBrowser(t, s.server.URL, s.game.GM.Token), t}
	for _, r := range []reader{s.reader, ann, reviewer(t, s.read("/ledger/download"))} {
		for _, page := range s.pages() {
			if found := inUTC.FindString(r.read(page, "!<b>Joey", "!TemplFailedSanitizationURL", "!FAILS")); found != "" {
				t.Errorf("%s shows the time %q", page, found)
			}
		}
		r.read("/entries", ">Fri 22:00, 30 Oct<", ">Fri 21:30, 30 Oct<", html.EscapeString(markup))
	}
}

func TestPlayersCannotAudit(t *testing.T) {
	s := newScene(t)
	player, stranger := pagetest.NewBrowser(t, s.server.URL, s.sal.Token), pagetest.NewBrowser(t, s.server.URL)
	for _, page := range append(s.pages(), "/log/download", "/ledger/download", "/characters/sal/download") {
		player.Want(player.Send("/g/con/audit"+page, nil), http.StatusForbidden, "")
		stranger.Want(stranger.Send("/g/con/audit"+page, nil), http.StatusUnauthorized, "")
	}
}

func TestTheOverrideLog(t *testing.T) {
	s := newScene(t)
	s.read("/log", "=knife", staffNote, "stands", "Strength 1 of 3</del>", "Strength 2 of 3</ins>", "!Fell off")
	s.read("/log?wide=yes", "=knife", "Fell off", "draw typed in", `href="/g/con/audit/log/download?wide=yes"`)
	s.read("/log?kind=damage", "Fell off", "!=knife")
	s.read("/log?wide=yes&character=sal", "=knife", "!Fell off")
	s.read("/log?by=admin", "Nothing in the log")
	s.read("/log?from=2026-10-30T22:00&to=2026-10-30T22:00", "=knife")
	s.read("/log?to=2026-10-30T21:59", "Nothing in the log")
	for _, bad := range []string{"kind=bribe", "from=Friday", "character=nobody", "as_of=9999", "after=x"} {
		s.Want(s.Send("/g/con/audit/log?"+bad, nil), http.StatusUnprocessableEntity, "")
		s.Want(s.Send("/g/con/audit/entries?kind=bribe&"+bad, nil), http.StatusUnprocessableEntity, "")
	}

	file, marked := strings.CutPrefix(s.read("/log/download?wide=yes&character=sal"), spreadsheet.ByteOrderMark)
	rows, err := csv.NewReader(strings.NewReader(file)).ReadAll()
	if !marked || err != nil || len(rows) != 4 || rows[3][1] != "Fri 22:00, 30 Oct" || rows[3][7] != "'=knife" {
		t.Errorf("the file has a byte-order mark: %t, and the rows %q (%v)", marked, rows, err)
	}
}

func TestTheFigures(t *testing.T) {
	s := newScene(t)
	s.read("/totals", "<dt>contests</dt><dd>1<", "<dt>ruling</dt><dd>1<", "<dt>entries back-dated</dt><dd>1<")
	s.read("", "wait for a GM</dt><dd>0<")
	s.read("/review", "<b>1</b> override", "<b>1</b> direct damage", "under a minute")
	s.read("/fairness", "Too few to tell: it takes 135 cards, and there are 2.")
	s.read("/disputes?state=ruled", "Sal only had a knife.", "=knife")
	s.read("/disputes?state=open", "No disputes")

	s.game.Send(decide.Rule{Kind: events.Revoke, Target: s.ruling, Reason: "Hasty."})
	s.game.Send(decide.Damage{Character: "sal", Amount: new(3), Paper: decide.Paper{OccurredAt: events.At(pagetest.Start).Add(-events.Minute)}})
	s.read("", `state=open">1<`, `kind=affected">1<`)
	s.read("/entries?kind=affected", "I punch you", "!Fell off")

	s.game.Send(decide.Rule{Kind: events.Void, Target: s.fight, Reason: "A dream."})
	s.read("/totals", "<dt>contests</dt><dd>0<", "<dt>contests voided</dt><dd>1<")
}

func TestACaseFileForAPlayerHoldsNoSecret(t *testing.T) {
	s := newScene(t)
	page := fmt.Sprint("/entries/", s.dispute)
	shared := []string{"’s fight with Sal</h1>", "I punch you", "real cards", "Sal only had a knife.", "=knife", "With the corrections since"}
	s.read(page, append(shared, staffNote, "Warfare 17", ">28<")...)
	s.read(page+"?for="+s.joey.Character, append(shared, "!"+staffNote, "!Warfare 17", "!>17<", "!>28<", "!= 28")...)
	s.read(page+"?for=sal", "Warfare 17", "!"+staffNote, "!With the corrections since", "!Strength 2 of 3")

	// A finding that is not shared is a secret too, but the copy must not deny that there is one.
	s.find(http.StatusOK, "", "target=%d&outcome=questioned&text=Why+so+soft", s.ruling)
	s.read(page+"?for=sal", "=knife", "!so soft", "!not reviewed")
}

func TestBothClocks(t *testing.T) {
	s := newScene(t)
	joey := "/characters/" + s.joey.Character
	sheet := func(query string, health int, texts ...string) {
		t.Helper()
		_, page, _ := strings.Cut(s.read(joey+query, texts...), "<h2>Sheet</h2>")
		if got, want := regexp.MustCompile(`Health \d`).FindString(page), fmt.Sprint("Health ", health); got != want {
			t.Errorf("%s shows %s, want %s", query, got, want)
		}
	}
	ruled := ">Ruled</a>"
	sheet("", 1, ruled, ">5 of 5<", ">2 of 5<", ">1 of 5<")
	sheet(fmt.Sprint("?as_of=", s.ruling-1), 3, "!"+ruled, fmt.Sprintf(`href="/g/con/audit/log?as_of=%d"`, s.ruling-1))
	sheet(fmt.Sprint("?as_of=", s.ruling), 4, ruled)
	sheet("?at=2026-10-30T21:29", 5)
	sheet("?at=2026-10-30T21:30", 2, "!"+ruled)
	sheet(fmt.Sprint("?at=2026-10-30T21:30&as_of=", s.ruling), 5)
	s.Want(s.Send(fmt.Sprintf("/g/con/audit/entries/%d?as_of=%d", s.late, s.ruling), nil), http.StatusNotFound, "The clock is turned back")
}

func TestAFailedLedgerSaysSoOnEveryPage(t *testing.T) {
	s := newScene(t)
	s.game.Send(decide.Tick{})
	honest := s.read("/ledger/download")
	r := reviewer(t, strings.Replace(honest, `"name":"Olive"`, `"name":"Oscar"`, 1))
	for _, page := range s.pages() {
		r.read(page, "This ledger FAILS verification", "!Verification passed")
	}
	r.Want(r.Send("/nowhere", nil), http.StatusNotFound, "FAILS")
	if name := r.Send("/g/con/audit/log/download", nil).Header.Get("Content-Disposition"); !strings.Contains(name, "FAILED") {
		t.Errorf("the download is %s", name)
	}

	// A change to the last line breaks no link, so only the rules can catch it.
	i := strings.LastIndex(honest, `"amount":1`)
	reviewer(t, honest[:i]+`"amount":2`+honest[i+len(`"amount":1`):]).read("", "FAILS", "!could be read")

	if _, err := review.Open([]byte("Name,Badge\n"), review.Config{}); err == nil || !strings.Contains(err.Error(), "line 1") {
		t.Errorf("a file that is no ledger gives %v", err)
	}
}

func TestAnExportIsTheSameLedger(t *testing.T) {
	s := newScene(t)
	file := s.read("/ledger/download")
	r := reviewer(t, spreadsheet.ByteOrderMark+strings.ReplaceAll(file, "\n", "\r\n"))
	lines := strings.Split(file, "\n")
	for _, r := range []reader{s.reader, r} {
		line := func(seq events.Seq) string { return ">" + html.EscapeString(lines[seq-1]) + "<" }
		r.read("/ledger", line(1))
		r.read(fmt.Sprint("/ledger?entry=", s.ruling), line(s.ruling), "!"+line(s.dispute))
	}
}

func TestFlipAndEmptyGames(t *testing.T) {
	t.Parallel()
	server := pagetest.Serve(t, auditor.Section)
	g := server.Game("con", events.Flip)
	r := reader{pagetest.NewBrowser(t, server.URL, g.GM.Token), t}
	lists := []string{"", "/log", "/review", "/disputes", "/entries", "/characters", "/totals", "/fairness", "/verify", "/ledger", "/report", "/queue", "/findings"}
	for _, page := range lists {
		r.read(page + "?as_of=0")
	}
	g.CastFlip("Mara", flip.Traits{"Hacking": 4})
	safe := g.Send(decide.Contest{Actor: decide.Side{Character: "mara", Trait: "Hacking"}, Difficulty: new(5), Coins: []flip.Face{flip.Heads, flip.Tails}})
	g.Send(decide.Rule{Kind: events.Adjust, Character: "mara", Traits: flip.Traits{"Hacking": 5}, Reason: "Practice."})
	for _, page := range lists {
		r.read(page)
	}
	r.read(fmt.Sprint("/entries/", safe), "Mara fails", "Heads")
	r.read("/characters/mara", "Hacking 4", "Hacking 5", "!Health over the game")
	r.read("/fairness", "Real coins", "!cards")
}

func TestALongCaseIsShownInParts(t *testing.T) {
	t.Parallel()
	server := pagetest.Serve(t, auditor.Section, gm.Section)
	g := server.Game("con", events.SOP)
	g.Cast("Joey", 0, 3, 2, 0)
	hit := g.Send(decide.Damage{Character: "joey", Amount: new(1)})
	var last events.Seq
	for n := range 51 {
		last = g.Send(decide.RaiseDispute{Character: "joey", Target: hit, Question: fmt.Sprintf("Question %d?", n+1)})
	}
	ann := reader{pagetest.NewBrowser(t, server.URL, g.GM.Token), t}
	for _, page := range []string{"/g/con/audit/entries/", "/g/con/entries/"} {
		ann.readAt(fmt.Sprint(page, hit), "part 1 of 2", "Question 50?", "!Question 51?", fmt.Sprint(page, hit, "?part=2"))
		ann.readAt(fmt.Sprint(page, hit, "?part=2"), "!Question 50?", "Question 51?", "!Later part")
		ann.readAt(fmt.Sprint(page, last), "part 2 of 2", "Question 51?")
	}
}
