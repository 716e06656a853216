package auditor_test

import (
	"fmt"
	"html"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/api/pages/auditor"
	"larpledger/api/pages/gm"
	"larpledger/api/pages/player"
	"larpledger/events"
	"larpledger/ops/testkit/pagetest"
	"larpledger/projections/view"
	"larpledger/rules"
)

var (
	countLink  = regexp.MustCompile(`<a class="count" href="/g/con/audit([^"]*)">(?:<b>)?(\d+)`)
	moreLink   = regexp.MustCompile(`href="/g/con/audit([^"]*)">More<`)
	formTarget = regexp.MustCompile(`name="target" value="([\d ]+)"`)
)

// find sends a finding's form, which must be answered with a status and some text.
func (r reader) find(status int, text, form string, args ...any) {
	r.t.Helper()
	fields, err := url.ParseQuery(fmt.Sprintf(form, args...))
	if err != nil {
		r.t.Fatal(err)
	}
	r.Want(r.Send("/g/con/audit/findings", fields, "Larp-Script", "1"), status, text)
}

// handed returns the case that the queue hands out, or 0.
func (r reader) handed(query string, texts ...string) events.Seq {
	r.t.Helper()
	found := formTarget.FindStringSubmatch(r.read("/queue"+query, texts...))
	if found == nil {
		return 0
	}
	id, _ := strconv.Atoi(found[1])
	return events.Seq(id)
}

func (r reader) upload(file []byte) pagetest.Answer {
	r.t.Helper()
	return r.Upload("/g/con/audit/findings/import", nil, pagetest.File{Field: "file", Name: "some.findings.json", Content: string(file)})
}

func TestEveryCountOpensJustItsLines(t *testing.T) {
	t.Parallel()
	file := sampleExport(t)
	browser := pagetest.NewBrowser(t, reviewIn(t, t.TempDir(), file))
	open := func(page string) string {
		answer := browser.Send("/g/harbour/audit"+html.UnescapeString(page), nil)
		browser.Want(answer, http.StatusOK, "")
		return strings.ReplaceAll(answer.Body, "/g/harbour/", "/g/con/")
	}
	browser.Send("/g/harbour/audit/reviewer", url.Values{"reviewer": {"olive"}})
	for _, outcome := range []string{"improper", "questioned", "endorsed"} {
		form := url.Values{"target": {formTarget.FindStringSubmatch(open("/queue?after_concern=99"))[1]}, "outcome": {outcome}, "text": {"Hm."}, "reviewer": {"olive"}}
		browser.Want(browser.Send("/g/harbour/audit/findings", form), http.StatusSeeOther, "")
	}
	counts := countLink.FindAllStringSubmatch(open("/review"), -1)
	if len(counts) < 40 {
		t.Fatalf("the review has only %d counts", len(counts))
	}
	for _, count := range counts {
		lines := 0
		for next := count; next != nil; {
			page := open(next[1])
			lines, next = lines+strings.Count(page, "<li data-line>"), moreLink.FindStringSubmatch(page)
		}
		if strconv.Itoa(lines) != count[2] {
			t.Errorf("the count %s opens %d lines at %s", count[2], lines, count[1])
		}
	}
}

func TestReviewersAtOnceAreHandedDifferentActs(t *testing.T) {
	s := newScene(t)
	bob := reader{pagetest.NewBrowser(t, s.server.URL, s.game.Login(decide.AddStaff{Name: "Bob", Role: events.GM}).Token), t}
	ann := reader{pagetest.NewBrowser(t, s.server.URL, s.game.GM.Token), t}
	if first := bob.handed("", "3 left"); first != s.dispute {
		t.Errorf("Bob was handed %d, not the appeal", first)
	}
	bob.find(http.StatusOK, "", "target=%d&outcome=endorsed", s.dispute)
	olives, bobs := s.handed("", "2 left", "=knife"), bob.handed("", "Fell off the stage")
	if olives != s.ruling || bobs != s.late || s.handed("") != olives || ann.handed("", "Your own acts (2) wait for someone else") != 0 {
		t.Errorf("Olive was handed %d, and Bob %d", olives, bobs)
	}
	ann.find(http.StatusForbidden, "your own act", "target=%d&outcome=endorsed", s.late)
	ann.read(fmt.Sprint("/entries/", s.late), `value="reply"`, `!value="endorsed"`)
	s.find(http.StatusUnprocessableEntity, "say why", "target=%d&outcome=improper", olives)
	for range 2 {
		s.find(http.StatusOK, `"next":"/g/con/audit/queue"`, "target=%d&outcome=endorsed&_key=k&next=/g/con/audit/queue", olives)
	}
	s.find(http.StatusOK, `"next":""`, "target=%d&outcome=endorsed&_key=k&next=//elsewhere.test/", olives)
	if found := s.game.Entries(view.KindFinding); len(found) != 2 {
		t.Errorf("two forms made %d findings", len(found))
	}
	s.handed("", "1 left", "Another reviewer has this case open too")
	s.handed(fmt.Sprint("?after=", s.late), "Go round again")
	s.handed("?by=bob", "Nothing waits for you")
}

func TestAnAppealFromTheDeadIsHeardBySomeoneElse(t *testing.T) {
	t.Parallel()
	server := pagetest.Serve(t, player.Section, gm.Section, auditor.Section)
	g := server.Game("con", events.SOP)
	browser := func(token string) reader { return reader{pagetest.NewBrowser(t, server.URL, token), t} }
	joey, ann := browser(g.Cast("Joey", 0, 3, 2, 0).Token), browser(g.GM.Token)
	bob := browser(g.Login(decide.AddStaff{Name: "Bob", Role: events.GM}).Token)
	sees := func(r reader, page string, texts ...string) { r.t.Helper(); r.readAt("/g/con/"+page, texts...) }

	death := g.Send(decide.Rule{Kind: events.Adjust, Character: "joey", Status: rules.Dead, Reason: "Overboard."})
	sees(joey, fmt.Sprint("entries/", death), `id="dispute-this">`)
	joey.Want(joey.Send("/g/con/disputes", url.Values{"target": {fmt.Sprint(death)}, "question": {"Nobody asked me."}}), http.StatusSeeOther, "")
	appeal := g.Entries(view.KindDispute)[0].ID
	g.Send(decide.Rule{Kind: events.Decree, Dispute: appeal, Reason: "It stands."})
	page := fmt.Sprint("entries/", appeal)
	sees(joey, page, "appeal: not heard yet", "An appeal against what Ann did", "!no hearing")
	sees(ann, "", "against your own act", "It waits for someone else")
	sees(ann, page, "It changed no sheet.", "!Hear this appeal")
	sees(bob, page, "Hear this appeal", "Your ruling answers Joey’s appeal")
	ann.find(http.StatusForbidden, "Someone else must hear Joey’s appeal", "target=%d&outcome=endorsed", appeal)

	if got := bob.handed("", `name="shared" checked`); got != appeal {
		t.Errorf("Bob was handed %d, not the appeal", got)
	}
	bob.find(http.StatusOK, "improper", "target=%d&outcome=improper&text=He+was+in+hospital.&shared=on", appeal)
	sees(joey, page, "appeal: heard", "found what the GM did improper", "He was in hospital.")
	revoke := fmt.Sprintf("acts/ruling?kind=revoke&amp;target=%d", death)
	sees(ann, "", revoke, "A reviewer asks about your acts", "He was in hospital.", "!It waits for someone else")
	sees(bob, "", revoke, "!A reviewer asks")
	sees(bob, html.UnescapeString(revoke), "Sheets changed")
	bob.read("/report", "Found improper, and not undone", "The GM has not replied.")

	ann.find(http.StatusOK, "replied", "target=%d&outcome=reply&text=Xsorry.", death)
	g.Send(decide.Rule{Kind: events.Revoke, Target: death, Reason: "He lives."})
	sees(ann, "", "!A reviewer asks", "!still standing")
	sees(joey, page, "!Xsorry")
	bob.read("/report", "Xsorry.", "It has since been undone.", "!Found improper, and not undone", "!The GM has not replied.")

	card := g.Send(decide.IssuePower{Character: "joey", PowerCard: decide.PowerCard{Name: "Marque", Color: "red"}})
	bob.find(http.StatusOK, "", "target=%d&outcome=improper&text=A+gift.", card)
	sees(bob, "", "Withdraw the card")
	g.Send(decide.WithdrawPower{Power: card})
	bob.read("/report", "!Found improper, and not undone")
}

func TestFindingsOnAFileAreImportedOnce(t *testing.T) {
	s := newScene(t)
	folder := t.TempDir()
	r := reader{pagetest.NewBrowser(t, reviewIn(t, folder, s.read("/ledger/download"))), t}
	r.read("/queue", "Who is reviewing?", `!value="endorsed"`)
	r.find(http.StatusUnprocessableEntity, "give a name", "target=%d&outcome=endorsed", s.late)
	r.Send("/g/con/audit/reviewer", url.Values{"reviewer": {" ANN "}})
	r.read("/queue", "Your own acts (3)")
	r.find(http.StatusForbidden, "your own act", "target=%d&outcome=endorsed&reviewer=ANN", s.late)
	r.find(http.StatusOK, "", "target=%d&outcome=questioned&text=<b>Joey</b>+fell%%3F&reviewer=Priya", s.late)
	for _, page := range s.pages() {
		r.read(page, "!<b>Joey", "!imported by")
	}
	r.read(fmt.Sprint("/entries/", s.late), "Priya questioned", "not yet in the ledger")
	if r.read("/ledger/download") != s.read("/ledger/download") {
		t.Error("the ledger has changed")
	}

	file, err := os.ReadFile(filepath.Join(folder, "game.priya.findings.json"))
	if err != nil {
		t.Fatal(err)
	}
	ann := reader{pagetest.NewBrowser(t, s.server.URL, s.game.GM.Token), t}
	ann.Want(ann.upload(file), http.StatusOK, "that is your own act")
	s.Want(s.upload(file), http.StatusOK, "<dt>New</dt><dd>1<")
	s.Want(s.upload(file), http.StatusOK, "<dt>Already in the ledger</dt><dd>1<")
	s.Want(s.upload(file[:len(file)/2]), http.StatusUnprocessableEntity, "cut off")
	s.read("/findings", "Priya questioned", "imported by Olive")

	// The later export has the finding, and the file beside it adds nothing.
	later := reader{pagetest.NewBrowser(t, reviewIn(t, folder, s.read("/ledger/download"))), t}
	later.read("/findings", "imported by Olive", "!not yet in the ledger")
	reviewer(t, s.read("/ledger/download")).read("/queue", "Findings cannot be kept", `!value="endorsed"`)
}

func TestFindingTheEvidence(t *testing.T) {
	s := newScene(t)
	slip := s.game.Send(decide.Damage{Character: "sal", Amount: new(1), Cause: "A trap", Paper: decide.Paper{Slip: new(7)}})
	for query, want := range map[string]events.Seq{"entry=7&slip=yes": slip, fmt.Sprint("entry=", s.fight+2): s.fight} {
		s.Want(s.Send("/g/con/audit/find?"+query, nil), http.StatusSeeOther, fmt.Sprintf(`/entries/%d"`, want))
	}
	for _, query := range []string{"entry=8&slip=yes", "entry=0", "entry=999"} {
		s.Want(s.Send("/g/con/audit/find?"+query, nil), http.StatusNotFound, "Nothing here")
	}
	s.read(fmt.Sprint("/entries/", s.fight+2), "’s fight with Sal</h1>")
	s.read("/entries?slip=7", "A trap", "!Fell off")
	s.read("/entries?from=2026-10-30T21:30&to=2026-10-30T21:30", "Fell off", "!A trap")
	s.read("/entries?known_at=2026-10-30T21:59", "No entries")
	s.read("/entries?known_at=2026-10-30T22:00", "A trap", `href="/g/con/audit/log?known_at=`)
	s.game.Send(decide.Rule{Kind: events.Uphold, Target: slip, Reason: "Fine."})
	s.read("/log?kind=uphold", "It changed no sheet.")
	s.read("/log?kind=override", "!It changed no sheet.")
}
