package auditor_test

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/api/pages/auditor"
	"larpledger/api/pages/player"
	"larpledger/events"
	"larpledger/ops/testkit/browsertest"
	"larpledger/ops/testkit/gametest"
	"larpledger/ops/testkit/pagetest"
	"larpledger/projections/view"
)

// step sends a form to a step of the first complaint, and returns where it leads.
func (r reader) step(status int, step, form string, args ...any) string {
	r.t.Helper()
	fields, err := url.ParseQuery(fmt.Sprintf(form, args...))
	if err != nil {
		r.t.Fatal(err)
	}
	answer := r.Send("/g/con/audit/complaints/1/"+step, fields, "Larp-Script", "1")
	r.Want(answer, status, "")
	_, next, _ := strings.Cut(answer.Body, `"next":"`)
	next, _, _ = strings.Cut(next, `"`)
	return next
}

func ticked(id events.Seq) string { return fmt.Sprintf(`name="entry" value="%d" checked`, id) }

func TestAComplaintGoesFromArrivalToLetter(t *testing.T) {
	t.Parallel()
	server := pagetest.Serve(t, auditor.Section, player.Section)
	g := server.Game("con", events.SOP)
	joey, corwin := g.Cast("Joey", 0, 3, 2, 0), g.Cast("Corwin", 0, 3, 2, 0)
	own := g.Send(decide.Damage{Character: "joey", Amount: new(1), Cause: "A trap"})
	hidden := g.Send(decide.Damage{Character: "corwin", Amount: new(1), Cause: "Xpoison"})
	ruling := g.Send(decide.Rule{Kind: events.Void, Target: own, Reason: "It was sprung", Note: "Xnote"})
	olive := reader{pagetest.NewBrowser(t, server.URL, g.Login(decide.AddStaff{Name: "Olive", Role: events.Auditor}).Token), t}

	olive.read("/complaints", "No complaint has been answered", "/complaints/1/allegation")
	olive.step(http.StatusUnprocessableEntity, "allegation", "character=joey&complaint=+")
	olive.step(http.StatusOK, "allegation", "character=joey&complaint=She <favoured> Corwin&staff=ann&about=corwin")
	olive.read("/complaints/1/entries", "No concern", "harmed them 1 time", "Xpoison", "hidden from", "!A trap")
	olive.read("/complaints/1/entries?search=yes&q=trap", "A trap", "!Xpoison")
	olive.read("/complaints/1/answer", "No entry is ticked")
	olive.step(http.StatusOK, "entries", "add=%d %d %d 1", own, hidden, ruling)
	olive.step(http.StatusOK, "keep", "listed=1&add=9999&text=Half written")
	olive.read("/complaints", "Not answered yet", "/complaints/2/allegation")
	olive.read("/complaints/1/answer", "Half written", ticked(own), ticked(hidden), "!"+ticked(1), "may see 2 of them", "printed as you type")
	olive.step(http.StatusUnprocessableEntity, "answer", "text=We looked")
	letter := olive.step(http.StatusOK, "answer", "outcome=questioned&listed=9999")
	if again := olive.step(http.StatusOK, "answer", "outcome=questioned"); again != letter || len(g.Entries(view.KindFinding)) != 1 {
		t.Errorf("the form, sent again, leads to %q in place of %q, or makes a second finding", again, letter)
	}

	olive.readAt(letter, "She &lt;favoured&gt; Corwin", "We looked", "needs explaining", "Olive", "A trap", "It was sprung", "!Xpoison", "!Xnote", "!3 entries")
	olive.read("/complaints", letter, "!Not answered yet")
	olive.readAt(strings.Replace(letter, "letter", "entries", 1), "Xpoison")
	olive.read("/findings", "We looked")
	answer := fmt.Sprint("/g/con/entries/", g.Entries(view.KindFinding)[0].ID)
	phone := reader{pagetest.NewBrowser(t, server.URL, joey.Token), t}
	phone.readAt("/g/con/", "We looked")
	phone.readAt(answer, "We looked", fmt.Sprintf(`entries/%d"`, own), fmt.Sprintf(`!entries/%d"`, hidden))
	reader{pagetest.NewBrowser(t, server.URL, corwin.Token), t}.readAt("/g/con/", "!We looked")
}

func TestAGMCanOnlyReplyToAComplaintAboutTheirOwnActs(t *testing.T) {
	s := newScene(t)
	ann := reader{pagetest.NewBrowser(t, s.server.URL, s.game.GM.Token), t}
	ann.read("/complaints")
	ann.step(http.StatusOK, "keep", "character=sal&complaint=Xunfair&add=%d", s.late)
	ann.read("/complaints/1/answer", `value="reply"`, `!value="endorsed"`)
	ann.step(http.StatusForbidden, "answer", "outcome=endorsed")
	s.read("/complaints", "!Xunfair")
	ann.step(http.StatusOK, "discard", "_key=k")
	ann.read("/complaints", "!Xunfair")
}

func TestAComplaintIsAnsweredFromAFile(t *testing.T) {
	t.Parallel()
	g := gametest.Open(t, events.SOP, "Joey", "Sal")
	own := g.Must(gametest.Ann, decide.Damage{Character: "joey", Amount: new(1), Cause: "A trap"})
	hidden := g.Must(gametest.Ann, decide.Damage{Character: "sal", Amount: new(1), Cause: "Xpoison"})
	folder := t.TempDir()
	priya := reader{pagetest.NewBrowser(t, reviewIn(t, folder, string(g.Ledger))), t}
	priya.read("/complaints")
	priya.step(http.StatusOK, "keep", "character=joey&complaint=Unfair&add=%d %d", own, hidden)
	priya.read("/complaints/1/answer", "Who is reviewing?")
	letter := priya.step(http.StatusOK, "answer", "outcome=endorsed&reviewer=Priya")
	priya.find(http.StatusOK, "You found 2 entries improper", "target=%d&targets=%d&outcome=improper&text=Both&reviewer=Max", own, hidden)

	later := reader{pagetest.NewBrowser(t, reviewIn(t, folder, string(g.Ledger))), t}
	later.readAt(letter, "Unfair", "nothing wrong", "Priya", "A trap", "!Xpoison", "!Both")
	later.read(fmt.Sprint("/entries/", hidden), "Both", "Unfair")
}

func TestAComplaintOutlivesAReloadAndAWrongTurn(t *testing.T) {
	t.Parallel()
	d := browsertest.Open(t, reviewIn(t, t.TempDir(), sampleExport(t))).Laptop()
	reload := func() {
		d.Wait("!kept.running")
		d.Reload()
	}
	d.Visit("/g/harbour/audit/complaints")
	d.Tap("Record a complaint")
	d.Fill("Who complained?", "Joey")
	d.Fill("What did they allege?", "Ann was unfair all weekend")
	d.Fill("Against which GM?", "Ann")
	reload()
	d.Look("complaint-allegation")
	d.Tap("Look into it")
	d.See("The figures for", "Ann was unfair all weekend")
	d.Tap("Tick all")
	d.Wait(`document.querySelector("[name=entry]").defaultChecked`)
	browsertest.Eval[any](d, `document.querySelector("[name=entry]").click()`)
	reload()
	d.Wait(`!document.querySelector("[name=entry]").checked && document.querySelector("[name=entry]:checked")`)
	d.Look("complaint-entries")
	d.Tap("Go on to the answer")
	d.Fill("Your name", "Priya")
	d.Tap("Review under this name")
	d.Tap("It needs explaining")
	d.Fill("Your answer", "We have asked Ann to explain.")
	d.Wait("!kept.running")
	d.Tap("1. Complaint")
	d.See("Who complained?")
	d.Tap("3. Answer")
	d.See("Your words are printed")
	d.Look("complaint-answer")
	d.Tap("Record the answer")
	d.See("The answer to your complaint", "needs explaining", "We have asked Ann to explain.")
	d.Look("complaint-letter")
	d.Print("letter", 1)
	d.Tap("All complaints")
	d.See("What was looked at")
	d.Look("complaints")
}

func TestAComplaintGathersAConcernOrAFight(t *testing.T) {
	t.Parallel()
	_, g, ann := riggedGame(t)
	contests := g.Entries(view.KindContest)
	ann.read("/complaints")
	ann.step(http.StatusOK, "keep", "character=corwin&complaint=Too kind&staff=ann")
	page := ann.read("/complaints/1/entries", "may have favoured", "Tick its 16 entries", "Won 16 of 16", "!No concern")
	_, ofConcern, _ := strings.Cut(page, `name="add" value="`)
	ofConcern, _, _ = strings.Cut(ofConcern, `"`)
	ann.step(http.StatusOK, "entries", "add=%s", ofConcern)
	ann.read("/complaints/1/answer", "Ticked: 16 entries")
	ann.read(fmt.Sprint("/complaints/1/entries?fight=", contests[0].ID), "This fight", ticked(contests[0].ID))
	ann.step(http.StatusOK, "entries", "remove=%s", ofConcern)
	ann.read("/complaints/1/answer", "No entry is ticked")
}
