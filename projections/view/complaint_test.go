package view_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/go-json-experiment/json"

	"larpledger/api/commands/decide"
	"larpledger/api/commands/imports"
	"larpledger/events"
	"larpledger/ops/testkit/gametest"
	"larpledger/projections"
	"larpledger/projections/audit"
	"larpledger/projections/report"
	"larpledger/projections/view"
)

// A weekend is a game in which Bob hurt Joey, who appealed, and hurt Sal, who also hurt herself.
type weekend struct {
	*gametest.Game
	onJoey, appeal, onSal, salsOwn events.Seq
}

func playWeekend(t *testing.T) weekend {
	t.Helper()
	w := weekend{Game: gametest.Open(t, events.SOP, "Joey", "Sal")}
	w.onJoey = w.Must(bob, decide.Damage{Character: "joey", Amount: new(1)})
	w.appeal = w.Must(joey, decide.RaiseDispute{Target: w.onJoey, Question: "Why?"})
	w.onSal = w.Must(bob, decide.Damage{Character: "sal", Amount: new(1)})
	w.salsOwn = w.Must(sal, decide.Damage{Amount: new(1)})
	return w
}

func (w weekend) all() []events.Seq { return []events.Seq{w.onJoey, w.appeal, w.onSal, w.salsOwn} }

func (w weekend) joint(outcome events.Outcome) decide.RecordFinding {
	return decide.RecordFinding{Targets: w.all(), Outcome: outcome, Text: "Xanswer", Shared: true}
}

func (w weekend) answer() decide.RecordFinding {
	answer := w.joint(events.Improper)
	answer.Complaint, answer.Character = "Xalleged", "joey"
	return answer
}

func wantVerified(t *testing.T, ledger []byte) {
	t.Helper()
	if verdict := must(audit.Verify(bytes.NewReader(ledger), nil)); !verdict.Passed() {
		t.Errorf("verify objects: %v", verdict.Finding)
	}
}

func TestAJointFindingGivesEachTargetItsVerdict(t *testing.T) {
	w := playWeekend(t)
	id := w.Must(olive, w.joint(events.Improper))
	v := w.View(olive)
	if acts := must(v.ReviewedActs(events.Improper)); len(acts) != 3 || len(acts[0].Appeals) != 1 || len(acts[0].Findings) != 1 || !*must(v.Dispute(w.appeal)).Heard {
		t.Errorf("the improper acts are %+v", acts)
	}
	w.Must(olive, find(w.onSal, events.Endorsed))
	v = w.View(olive)
	if must(v.Ruling(w.onJoey)).Outcome != events.Improper || must(v.Ruling(w.onSal)).Outcome != events.Endorsed {
		t.Error("a later finding on one target must replace the verdict on that target alone")
	}
	if must(v.Finding(id)).Superseded() || !must(v.CaseFile(w.onSal, "")).Findings[0].Superseded() {
		t.Error("the joint finding must read as replaced only in the case of that target")
	}
	if got := must(report.ReviewersOf(v))[0].Outcomes; got != (report.Outcomes{Endorsed: 1, Improper: 2}) {
		t.Errorf("Olive's verdicts are %+v", got)
	}
	if seen := must(w.View(joey).Finding(id)); !slices.Equal(seen.Targets, w.all()[:2]) || seen.Text.String() != "Olive found damage to Joey, entered by Bob improper: “Xanswer”." {
		t.Errorf("Joey reads %q, on %v", seen.Text, seen.Targets)
	}
	if found := w.View(joey).Findings(view.FindingFilter{Target: w.onSal}, everything).Items; len(found) != 0 {
		t.Errorf("Joey learns from a filter that the finding is on Sal's entry: %+v", found)
	}
	wantVerified(t, w.Ledger)
}

func TestWhatAFindingWithTargetsRefuses(t *testing.T) {
	w := playWeekend(t)
	for name, c := range map[string]struct {
		change func(*decide.RecordFinding)
		code   string
	}{
		"no entries":    {func(f *decide.RecordFinding) { f.Targets = nil }, "missing_field"},
		"both fields":   {func(f *decide.RecordFinding) { f.Target = w.onSal }, "invalid_field"},
		"too many":      {func(f *decide.RecordFinding) { f.Targets = make([]events.Seq, projections.MaxTargets+1) }, "invalid_field"},
		"no complaint":  {func(f *decide.RecordFinding) { f.Complaint = " " }, "missing_field"},
		"no complainer": {func(f *decide.RecordFinding) { f.Character = "" }, "missing_field"},
	} {
		answer := w.answer()
		c.change(&answer)
		if _, refusal := w.Send(olive, answer); refusal == nil || refusal.Code != c.code {
			t.Errorf("%s gives %v, want %s", name, refusal, c.code)
		}
	}
	w.Refused(bob, w.joint(events.Endorsed), "forbidden")
	w.Refused(bob, w.answer(), "forbidden")
	w.Refused(bob, decide.RecordFinding{Targets: []events.Seq{w.appeal}, Outcome: events.Endorsed}, "forbidden")
	w.Must(bob, w.joint(events.Reply))
	if kind, _ := w.Fold.Event(w.Must(olive, decide.RecordFinding{Targets: []events.Seq{w.onSal, w.onSal}, Outcome: events.Endorsed})); kind != "finding.recorded" {
		t.Errorf("a finding on one act is stored as %s", kind)
	}
}

func TestAnAnswerReachesOnlyWhoComplained(t *testing.T) {
	w := playWeekend(t)
	id := w.Must(olive, w.answer())
	staff := w.View(ann)
	if must(staff.Ruling(w.onJoey)).Reviewed || *must(staff.Dispute(w.appeal)).Heard || len(must(staff.ReviewedActs(events.Improper, ""))) != 0 {
		t.Error("the answer gave a target a verdict")
	}
	if listed := staff.Complaints(); len(listed) != 1 || !slices.Equal(listed[0].Targets, w.all()) || len(must(staff.CaseFile(w.onSal, "")).Findings) != 1 {
		t.Errorf("staff list %+v", listed)
	}
	if seen := must(w.View(joey).Finding(id)); !slices.Equal(seen.Targets, w.all()[:2]) || seen.Complaint != "Xalleged" {
		t.Errorf("Joey reads %+v", seen)
	}
	search := view.EntryFilter{Words: "xalleged"}
	if len(must(w.View(joey).Entries(search, everything)).Items) != 1 {
		t.Error("Joey cannot find his complaint by its words")
	}
	w.Must(olive, decide.RecordFinding{Targets: []events.Seq{id, w.onSal}, Outcome: events.Endorsed, Shared: true})
	sals := must(json.Marshal([]any{must(w.View(sal).Entries(view.EntryFilter{}, everything)), must(w.View(sal).CaseFile(w.onSal, ""))}))
	public := w.PublicCopy()
	for name, read := range map[string][]byte{"Sal": sals, "the public copy": public, "a history": must(json.Marshal(must(w.View(joey).Record("joey"))))} {
		if bytes.Contains(read, []byte("Xa")) {
			t.Errorf("%s has the complaint or its answer", name)
		}
	}
	if !bytes.Contains(public, []byte(`{"character":"[withheld]","complaint":"[withheld]"`)) {
		t.Error("the public copy says who complained")
	}
	wantVerified(t, public)
	w.Strike(id)
	if struck := must(w.View(joey).Finding(id)); struck.Complaint != projections.Struck || struck.Words != projections.Struck || len(must(w.View(ann).Entries(search, everything)).Items) != 0 {
		t.Errorf("after a strike it reads %+v", struck)
	}
	wantVerified(t, w.Ledger)
}

func TestVerifyObjectsToAForgedAnswer(t *testing.T) {
	for name, forge := range map[string]func(*events.Event, *events.ComplaintAnswered){
		"by an author":   func(e *events.Event, _ *events.ComplaintAnswered) { e.By = bob },
		"to nobody":      func(_ *events.Event, d *events.ComplaintAnswered) { d.Character = "ghost" },
		"to nothing":     func(_ *events.Event, d *events.ComplaintAnswered) { d.Complaint = "" },
		"on no entries":  func(_ *events.Event, d *events.ComplaintAnswered) { d.Targets = nil },
		"out of order":   func(_ *events.Event, d *events.ComplaintAnswered) { slices.Reverse(d.Targets) },
		"on later lines": func(e *events.Event, d *events.ComplaintAnswered) { d.Targets = append(d.Targets, e.Seq, 999) },
	} {
		w := playWeekend(t)
		command, _, _ := w.Decide(olive, w.answer(), false)
		forge(&command[0], command[0].Data.(*events.ComplaintAnswered))
		chain := w.Fold.Chain()
		if verdict := must(audit.Verify(bytes.NewReader(must(chain.Append(w.Ledger, command))), nil)); verdict.Finding == nil || verdict.Finding.Seq != command[0].Seq {
			t.Errorf("an answer %s gives %v", name, verdict.Finding)
		}
	}
}

func TestAFileOfJointFindingsAndAnswersCountsOnce(t *testing.T) {
	w := playWeekend(t)
	file := imports.FindingsFile{Game: "con", Reviewer: "Priya", Receipt: w.Fold.Chain().Head, Findings: []imports.Filed{{RecordFinding: find(w.onSal, events.Endorsed), MadeAt: w.Now}}}
	if version := must(imports.ReadFindings(must(file.Bytes()))).Version; version != 1 {
		t.Errorf("a file of plain findings has version %d", version)
	}
	file.Findings = append(file.Findings, imports.Filed{RecordFinding: w.joint(events.Improper), MadeAt: w.Now + 1}, imports.Filed{RecordFinding: w.answer(), MadeAt: w.Now + 1})
	saved := must(file.Bytes())
	if version := must(imports.ReadFindings(saved)).Version; version != 2 {
		t.Errorf("a file with targets has version %d", version)
	}
	for _, step := range []struct {
		importer events.Author
		want     int
	}{{bob, 0}, {ann, 3}, {olive, 3}} {
		if _, refusal := w.Send(step.importer, imports.NewFindings(saved)); refusal != nil || len(w.Fold.Findings()) != step.want {
			t.Errorf("after %s's import there are %d findings, want %d: %v", step.importer.ID, len(w.Fold.Findings()), step.want, refusal)
		}
	}
	wantVerified(t, w.Ledger)
}

func TestTheOrderOfImportsChangesNoVerdictAndNoAnswer(t *testing.T) {
	read := func(reviewers ...string) (verdicts []events.Outcome, answeredBy []string) {
		w := playWeekend(t)
		head, made := w.Fold.Chain().Head, w.Now-events.Time(events.Minute)
		files := map[string][]imports.Filed{
			"Priya": {{RecordFinding: w.joint(events.Improper), MadeAt: made}, {RecordFinding: w.answer(), MadeAt: made}},
			"priya": {{RecordFinding: decide.RecordFinding{Targets: w.all()[1:3], Outcome: events.Endorsed}, MadeAt: made + 1}},
			"Max":   {{RecordFinding: find(w.onSal, events.Questioned), MadeAt: made}, {RecordFinding: w.answer(), MadeAt: made}},
		}
		for _, name := range reviewers {
			w.Must(ann, imports.NewFindings(must(imports.FindingsFile{Game: "con", Reviewer: name, Receipt: head, Findings: files[name]}.Bytes())))
		}
		v := w.View(olive)
		for _, id := range []events.Seq{w.onJoey, w.onSal, w.salsOwn} {
			verdicts = append(verdicts, must(v.Ledger()).ReviewsOf(w.Fold.Entry(id)).Outcome)
		}
		for _, answer := range v.Complaints() {
			answeredBy = append(answeredBy, answer.Reviewer)
		}
		return verdicts, answeredBy
	}
	for _, order := range [][]string{{"Priya", "priya", "Max"}, {"Max", "priya", "Priya"}, {"priya", "Priya", "Max"}} {
		verdicts, answeredBy := read(order...)
		if !slices.Equal(verdicts, []events.Outcome{events.Endorsed, events.Questioned, events.Improper}) || !slices.Equal(answeredBy, []string{"Max", "Priya"}) {
			t.Errorf("in the order %v the verdicts are %v, and the answers are by %v", order, verdicts, answeredBy)
		}
	}
}

func TestALetterUnmasksNobody(t *testing.T) {
	g := gametest.Open(t, events.SOP, "Joey", "Spy")
	masked := gametest.Punch("spy", "joey")
	masked.Actor.As, masked.Opponent.Yield = "A shadow", true
	targets := []events.Seq{g.Must(bob, masked), g.Must(bob, decide.Damage{Character: "spy", Amount: new(1), Cause: "Xcause"})}
	id := g.Must(bob, decide.RecordFinding{Targets: targets, Outcome: events.Reply, Text: "Sorry", Complaint: "Unfair", Character: "joey"})
	letter := must(g.View(olive).Letter(id))
	if len(letter.Entries) != 1 || letter.Answer.Words != "Sorry" {
		t.Errorf("the letter is %+v", letter)
	}
	for _, secret := range []string{"Spy", "spy", "Bob", "bob", "Xcause"} {
		if bytes.Contains(must(json.Marshal(letter)), []byte(secret)) {
			t.Errorf("the letter has %q", secret)
		}
	}
	if _, err := g.View(joey).Finding(id); err == nil {
		t.Error("Joey can read an answer that was not shared")
	}
}
