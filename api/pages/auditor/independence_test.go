package auditor_test

import (
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/ops/testkit/pagetest"
	"larpledger/projections/view"
	"larpledger/rules/sop"
)

var withoutIsolates = strings.NewReplacer("\u2068", "", "\u2069", "").Replace

func TestTheGMWhomAComplaintNamesCanOnlyReply(t *testing.T) {
	s := newScene(t)
	live := reader{pagetest.NewBrowser(t, s.server.URL, s.game.Login(decide.AddStaff{Name: "Ben", Role: events.GM}).Token), t}
	file := reader{pagetest.NewBrowser(t, reviewIn(t, t.TempDir(), s.read("/ledger/download"))), t}
	file.Send("/g/con/audit/reviewer", url.Values{"reviewer": {"BEN"}})
	for ben, name := range map[*reader]string{&live: "", &file: "BEN"} {
		ben.read("/complaints")
		ben.step(http.StatusOK, "keep", "character=sal&complaint=Ben cheated&staff=ben&add=%d", s.late)
		ben.read("/complaints/1/answer", "is against you", `value="reply"`, `!value="endorsed"`)
		ben.step(http.StatusForbidden, "answer", "outcome=endorsed&reviewer=%s", name)

		// If he names nobody, the answer is taken, and is marked wherever it is shown.
		letter := ben.step(http.StatusOK, "answer", "staff=&outcome=endorsed&reviewer=%s", name)
		ben.readAt(letter, "not from an independent reviewer")
		ben.read("/complaints", "answered by a GM or the admin")
		first, detail := ben.report()
		ben.wantAll("the first page", first, "who are not independent, answered 1 complaint", "!Independent reviewers")
		ben.wantAll("the detail", detail, "not from an independent reviewer")
	}

	s.read("/complaints")
	s.step(http.StatusOK, "keep", "character=sal&complaint=Ben lied&staff=ben&add=%d", s.late)
	s.readAt(s.step(http.StatusOK, "answer", "outcome=improper&text=He did."), "!independent")
	s.read("/report", "Independent reviewers answered 1 complaint, and found fault in 1", "not independent, answered 1 complaint, and found fault in 0")
}

func TestTheReportSaysWhoStruckAFinding(t *testing.T) {
	s := newScene(t)
	s.find(http.StatusOK, "", "target=%d&outcome=improper&text=Xmade up", s.late)
	finding := s.game.Entries(view.KindFinding)[0].ID
	ben := s.game.Login(decide.AddStaff{Name: "Ben", Role: events.GM}).Token
	strike := s.game.SendAs(ben, decide.Rule{Kind: events.Strike, Target: finding, Reason: "Rude."})
	first, detail := s.report()
	s.wantAll("the first page", withoutIsolates(first), "struck by Ben.", "!had a hand")
	s.wantAll("the detail", withoutIsolates(detail), "struck by Ben.")
	s.game.SendAs(ben, decide.Rule{Kind: events.Revoke, Target: strike, Reason: "Hasty."})
	s.read("/report", "Xmade up", "!struck by")

	answer := s.game.SendAs(ben, decide.RecordFinding{Targets: []events.Seq{s.late}, Outcome: events.Improper, Text: "Xso", Complaint: "Xunfair", Character: "sal"})
	for _, target := range []events.Seq{finding, answer} {
		s.game.Send(decide.Rule{Kind: events.Strike, Target: target, Reason: "Rude."})
	}
	const own = "struck by Ann, who had a hand in what was judged."
	for _, r := range []reader{s.reader, reviewer(t, s.read("/ledger/download")), reviewer(t, s.readAt("/g/con/public-copy"))} {
		first, detail = r.report()
		r.wantAll("the first page", withoutIsolates(first), "had a hand in what was judged: Ann (2 findings)", own, "!Xmade up")
		if times := strings.Count(withoutIsolates(detail), own); times != 2 {
			t.Errorf("the detail names the striker %d times", times)
		}
		r.wantAll("the complaints", withoutIsolates(r.read("/complaints")), own)
	}
}

func TestAFindingOnAnAppealJudgesWhatTheGMDid(t *testing.T) {
	s := newScene(t)
	appeal := s.game.SendAs(s.joey.Token, decide.RaiseDispute{Target: s.late, Question: "I did not fall."})
	s.find(http.StatusOK, "", "target=%d&outcome=improper&text=No.", appeal)
	s.read("/report", "heard the appeal, and found what the GM did improper")
}

func TestAFindingOnAConcernHearsItsAppeals(t *testing.T) {
	t.Parallel()
	server, g, ann := riggedGame(t)
	sal := g.Cast("Sal", 2, 2, 9, 0)
	fight := g.Send(decide.Contest{
		Actor:    decide.Side{Character: "corwin", Attribute: sop.Strength, Weapon: sop.Fists},
		Opponent: &decide.Opponent{Side: decide.Side{Character: sal.Character, Attribute: sop.Strength, Weapon: sop.Fists}},
		Cards:    [][]decide.CardText{{"KS", "2H"}},
	})
	g.SendAs(sal.Token, decide.RaiseDispute{Target: fight, Question: "I never drew."})
	olive := reader{pagetest.NewBrowser(t, server.URL, g.Login(decide.AddStaff{Name: "Olive", Role: events.Auditor}).Token), t}
	opening := olive.read("", "1 appeal that nobody has heard", "own characters choose to attack", "that the GM saw before play began")
	concern := olive.linkTo(opening, "See the evidence")
	ann.read(concern, "Your reply", "!also hears")

	page := olive.read(concern, "I never drew.", "all 17 entries", "also hears 1 appeal")
	targets := regexp.MustCompile(`name="target" value="([^"]*)"`).FindStringSubmatch(page)[1]
	ann.find(http.StatusForbidden, "", "targets=%s&outcome=endorsed", targets)
	olive.find(http.StatusOK, "You found 17 entries improper", "targets=%s&outcome=improper&text=Stacked.", targets)
	olive.read("", "!that nobody has heard")
	olive.read("/findings", "found 17 entries improper")
	olive.read("/report", "found <b>17</b> improper", "!appeal not heard")
	olive.read(fmt.Sprint("/entries/", g.Entries(view.KindFinding)[0].ID), "The 17 entries")
	olive.read("/review", "17 <small>(in", ">1</a> finding)")
}
