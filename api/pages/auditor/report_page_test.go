package auditor_test

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/api/pages/auditor"
	"larpledger/events"
	"larpledger/ops/testkit/browsertest"
	"larpledger/ops/testkit/pagetest"
	"larpledger/projections/view"
	"larpledger/rules/sop"
)

// report returns the report's first page, and its detail.
func (r reader) report() (first, detail string) {
	r.t.Helper()
	first, detail, _ = strings.Cut(r.read("/report"), `id="detail"`)
	return first, detail
}

func TestTheReportTellsAFindingOnManyEntriesOnce(t *testing.T) {
	t.Parallel()
	_, g, ann := riggedGame(t)
	var contests []events.Seq
	for _, e := range g.Entries(view.KindContest) {
		contests = append(contests, e.ID)
	}
	first, _ := ann.report()
	ann.wantAll("the first page", first, "may have favoured", "Not reviewed yet.", "in 16 of the 16", "Concerns that wait for a reviewer")

	olive, priya := g.Login(decide.AddStaff{Name: "Olive", Role: events.Auditor}).Token, g.Login(decide.AddStaff{Name: "Priya", Role: events.Auditor}).Token
	g.SendAs(olive, decide.RecordFinding{Targets: contests, Outcome: events.Endorsed})
	g.SendAs(olive, decide.RecordFinding{Targets: contests, Outcome: events.Questioned, Text: "Too many kings."})
	g.SendAs(priya, decide.RecordFinding{Target: contests[0], Outcome: events.Improper, Text: "I saw the deck."})
	g.Send(decide.RecordFinding{Targets: contests[:10], Outcome: events.Reply, Text: "He was lucky."})
	g.SendAs(priya, decide.RecordFinding{Targets: contests, Outcome: events.Improper, Text: "It was so.", Complaint: "She favoured Corwin.", Character: "guard-1"})

	first, detail := ann.report()
	ann.wantAll("the first page", first, "15 entries, on the concern that", "Too many kings.", "I saw the deck.", "questioned <b>15</b> and found <b>1</b> improper",
		"1 complaint, and found fault in 1", "Changes of mind", "!Concerns that wait", "reply</dt><dd>6<", "!He was lucky.")
	ann.wantAll("the detail", detail, "against-chance", "’s fight with", "It still stands.", "That finding is on 16 entries", "The GM has not replied about 6 of them.")
	for _, words := range []string{"Too many kings.", "I saw the deck.", "He was lucky.", "She favoured Corwin.", "It was so.", "from <b>endorsed</b>"} {
		if times := strings.Count(detail, words); times != 1 {
			t.Errorf("the detail has %q %d times", words, times)
		}
	}
}

func TestTheReportAddsUpAndSaysWhomAGMFavoured(t *testing.T) {
	s := newScene(t)
	s.game.SendAs(s.sal.Token, decide.Confirm{Entries: []events.Seq{s.game.Send(decide.Damage{Character: "sal", Amount: new(1)})}})
	s.game.Send(decide.Heal{Character: "sal", Amount: new(1), Paper: decide.Paper{Slip: new(7)}})
	s.find(http.StatusOK, "", "target=%d&outcome=endorsed&text=Rightly.", s.ruling)
	first, detail := s.report()
	s.wantAll("the first page", first, "<b>4</b> acts", "endorsed <b>1</b>, questioned <b>0</b> and found <b>0</b>", "<b>1</b> confirmed", "<b>2</b> not reviewed",
		"Concerns: 0", "does not clear anyone", "!Rightly.")
	plain := strings.NewReplacer("\u2068", "", "\u2069", "").Replace(detail)
	s.wantAll("the detail", plain, "nobody has reviewed (2)", "Ann’s ruling on", "Ann: direct damage", "appeal not heard", "’s appeal against", "Sal only had a knife.",
		"Olive endorsed it: “Rightly.”",
		"Helped:</b> &lt;b&gt;Joey&lt;/b&gt; &amp; &#34;co&#34; (1).", "Helped by what fight slips say: Sal (1).")
	if !regexp.MustCompile(`id="endorsed"><li><a [^>]*>[^<]*</a> <span[^>]*>[^<]*</span>[^<]*</li></ul>`).MatchString(detail) {
		t.Errorf("the endorsed act takes more than a line:\n%s", detail)
	}
}

// wantSignaturesOnTheFirstPage prints the report without its detail, which starts on a page of its own.
func wantSignaturesOnTheFirstPage(d *browsertest.Device, name string) {
	d.Wait(`document.querySelector("#first-page #signatures")`)
	browsertest.Eval[bool](d, `document.querySelector("#detail").remove(), true`)
	d.Print(name, 1)
}

func TestTheDemosReportIsSignedOnItsFirstPage(t *testing.T) {
	t.Parallel()
	d := browsertest.Open(t, serveFile(t, sampleExport(t))).Phone()
	d.Visit("/g/harbour/audit/report")
	d.See("Ben may have favoured The Purser", "Whom each GM helped and harmed")
	d.Look("report")
	wantSignaturesOnTheFirstPage(d, "report-first-page")
}

func TestTheFullestReportIsSignedOnItsFirstPage(t *testing.T) {
	t.Parallel()
	long := func(start string) string {
		return (start + strings.Repeat(" Wordy", decide.MaxName))[:decide.MaxName-2] + "Z"
	}
	server := pagetest.Serve(t, auditor.Section)
	g := server.Game("con", events.SOP)
	g.Send(decide.ChangeSettings{Settings: decide.Settings{Name: new(long("Con"))}})
	var contests []events.Seq
	var favourite, rival, rivalsToken string
	for n := range 3 {
		login := g.Cast(long(fmt.Sprint("Rival ", n)), 1, 1, 1, 1)
		favourite, rival, rivalsToken = g.Cast(long(fmt.Sprint("Hero ", n)), 1, 1, 1, 1).Character, login.Character, login.Token
		for range luckyStreak {
			contests = append(contests, g.Send(decide.Contest{
				Actor: decide.Side{Character: favourite, Attribute: sop.Psyche}, Opponent: &decide.Opponent{Side: decide.Side{Character: rival, Attribute: sop.Psyche}},
				Cards: [][]decide.CardText{{"KS", "2H"}},
			}))
		}
	}
	var reviewer string
	for n := range 8 {
		reviewer = g.Login(decide.AddStaff{Name: long(fmt.Sprint("Reviewer ", n)), Role: events.Auditor}).Token
		g.SendAs(reviewer, decide.RecordFinding{Target: contests[n], Outcome: events.Endorsed})
		g.SendAs(reviewer, decide.RecordFinding{Target: contests[n], Outcome: events.Improper, Text: strings.Repeat("Bad.\n", 100)})
	}
	g.SendAs(reviewer, decide.RecordFinding{Targets: contests, Outcome: events.Improper, Text: "So it was.", Complaint: "Unfair.", Character: rival})
	answer := g.SendAs(pagetest.AdminToken, decide.RecordFinding{Targets: contests, Outcome: events.Endorsed, Complaint: "Unjust.", Character: rival})
	g.Send(decide.Rule{Kind: events.Strike, Target: answer, Reason: "Rude."})
	g.Send(decide.Damage{Character: favourite, Amount: new(2), Paper: decide.Paper{OccurredAt: events.At(pagetest.Start).Add(-events.Minute)}})
	g.SendAs(rivalsToken, decide.RaiseDispute{Target: contests[len(contests)-1], Question: "Why?"})
	g.SendAs(rivalsToken, decide.RaiseDispute{Question: "Is it lunch?"})

	checker := reader{pagetest.NewBrowser(t, server.URL, reviewer), t}
	checker.check(falseReceipt(contests[0])+" "+falseReceipt(contests[1]), "", nil)
	checker.setAside(http.StatusOK, contests[0], "")

	d := browsertest.Open(t, server.URL).Laptop()
	d.LogIn(reviewer)
	d.Visit("/g/con/audit/report")
	d.See("Concerns: 6", "and 3 more", "and 5 more", "The other reviewers sign under", "Results in doubt", "Other disputes", "result in doubt", "open dispute")
	wantSignaturesOnTheFirstPage(d, "report-fullest")
}
