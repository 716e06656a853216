package simulation

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"larpledger/api/commands/decide"
	"larpledger/api/commands/imports"
	"larpledger/api/review"
	"larpledger/events"
	"larpledger/ops/testkit/gametest"
	"larpledger/projections/report"
	"larpledger/projections/view"
)

// gameToReview returns a game with acts of two GMs, appeals against them, clerical work, a plain dispute, a player's own entry
// and an act that its victim confirmed. It also returns their ids.
func gameToReview(t *rapid.T) (*game, []events.Seq) {
	g := &game{gametest.Open(t, events.SOP, "Joey", "Sal"), t}
	joey := gametest.Player("joey")
	targets := []events.Seq{g.Must(gametest.Ann, gametest.Beats("sal", "joey")), g.Must(joey, decide.RaiseDispute{Question: "Is it lunch?"})}
	for _, gm := range []events.Author{gametest.Ann, gametest.Bob} {
		act := g.Must(gm, decide.Rule{Kind: events.Adjust, Character: "joey", Damage: new(len(targets) % 2), Reason: "He fell"})
		targets = append(targets, act, g.Must(joey, decide.RaiseDispute{Target: act, Question: "I had a rope"}), g.Must(joey, decide.RaiseDispute{Target: act, Question: "And a net"}))
	}
	confirmed := g.Must(gametest.Bob, decide.Damage{Character: "sal", Amount: new(1)})
	g.Must(gametest.Player("sal"), decide.Confirm{Entries: []events.Seq{confirmed}})
	g.Must(gametest.Olive, decide.RecordFinding{Target: rapid.SampledFrom(targets).Draw(t, "judged in the game"), Outcome: events.Questioned, Text: "Hm"})
	return g, append(targets, confirmed, g.Must(joey, decide.Damage{Amount: new(1)}))
}

// drawFinding returns a finding on one entry or on several, or the answer to a complaint.
// The last target is a player's own entry, which only the form with several targets can name.
func drawFinding(t *rapid.T, targets []events.Seq) decide.RecordFinding {
	finding := decide.RecordFinding{Outcome: rapid.SampledFrom(decide.Outcomes).Draw(t, "outcome"), Text: "Because"}
	switch rapid.SampledFrom([]string{"one", "several", "complaint"}).Draw(t, "form") {
	case "one":
		finding.Target = rapid.SampledFrom(targets[:len(targets)-1]).Draw(t, "target")
		return finding
	case "complaint":
		finding.Complaint, finding.Character = "It was unfair", "joey"
		finding.Outcome = rapid.SampledFrom([]events.Outcome{events.Endorsed, events.Questioned, events.Improper, events.Reply}).Draw(t, "answer")
	}
	finding.Targets = rapid.SliceOfN(rapid.SampledFrom(targets), 1, 4).Draw(t, "targets")
	return finding
}

// drawFindingsFiles returns a file for each of four reviewers, two of whom are the GMs. Different reviewers' findings may have the same time.
func drawFindingsFiles(g *game, targets []events.Seq) (files [][]byte) {
	for _, reviewer := range []string{"Ann", "Bob", "Olive", "Priya"} {
		file, at := imports.FindingsFile{Game: "con", Reviewer: reviewer, Receipt: g.Fold.Chain().Head}, g.Now
		for range rapid.IntRange(0, 8).Draw(g.t, "findings") {
			at += events.Time(rapid.IntRange(1, 3).Draw(g.t, "later"))
			file.Findings = append(file.Findings, imports.Filed{RecordFinding: drawFinding(g.t, targets), MadeAt: at})
		}
		content, err := file.Bytes()
		if err != nil {
			g.t.Fatal(err)
		}
		files = append(files, content)
	}
	return files
}

// A wrapUp is what the report says of the findings, without their entry numbers and importers.
type wrapUp struct {
	Review report.Review
	Lines  []string
}

func (w *wrapUp) tell(as string, f view.Finding) {
	w.Lines = append(w.Lines, fmt.Sprint(as, f.Reviewer, f.Targets, f.Outcome, f.MadeAt, *f.Counts, f.Superseded()))
}

// addAct returns how many reviewers have judged the act.
func (w *wrapUp) addAct(t *rapid.T, act view.ReviewedAct, met cases) int {
	if act.Act != nil && act.Act.Outcome != act.Outcome {
		t.Fatalf("act %d is %s in the log and %s in the report", act.Entry.ID, act.Act.Outcome, act.Outcome)
	}
	w.Lines = append(w.Lines, fmt.Sprint(act.Entry.ID, act.Outcome, act.Unanswered(), act.NeedsRemedy()))
	judged := map[string]bool{}
	for _, f := range act.Findings {
		if w.tell("on the act", f); f.Outcome != events.Reply && f.Outcome != events.DealtWith {
			judged[cmp.Or(f.Reviewer, "Olive")] = true
		}
	}
	met.met("an appeal", len(act.Appeals) > 0)
	met.met("a reply", act.Act != nil && act.Outcome == events.Improper && !act.Unanswered())
	return len(judged)
}

func wrapUpOf(t *rapid.T, v view.Viewer, met cases) wrapUp {
	summed, reviewErr := report.ReviewOf(v)
	found, foundErr := report.FindingsOf(v)
	if err := errors.Join(reviewErr, foundErr); err != nil {
		t.Fatal(err)
	}
	w := wrapUp{Review: summed}
	listed, told, counting := map[events.Outcome]int{}, map[events.Seq]int{}, 0
	for _, group := range found.Groups {
		listed[group.Outcome()] += len(group.Acts)
		w.tell("lead", group.Lead)
		for _, note := range group.Notes {
			if w.tell(fmt.Sprint(note.On, note.Elsewhere), note.Finding); !note.Elsewhere {
				told[note.ID]++
			}
			met.met("a finding in two groups", note.Elsewhere)
		}
		for _, act := range group.Acts {
			same(t, "an act's verdict and its group's", act.Outcome, group.Outcome())
			counting += w.addAct(t, act, met)
		}
		met.met("a group of several", len(group.Acts) > 1)
	}
	for _, change := range found.Changes {
		w.Lines = append(w.Lines, fmt.Sprint(change.Reviewer, change.From.MadeAt, change.To.MadeAt, change.Acts))
		met.met("a change of mind", true)
	}
	for _, answer := range found.Complaints {
		w.tell(answer.Complaint, answer)
		told[answer.ID]++
		met.met("a complaint", true)
	}
	for _, f := range v.Findings(view.FindingFilter{}, view.Paging{Limit: view.NoLimit}).Items {
		same(t, "how often a finding is told", told[f.ID], 1)
	}
	met.met("a confirmed act", summed.Confirmed > 0)

	same(t, "the totals", summed.Outcomes, report.Outcomes{Endorsed: listed[events.Endorsed], Questioned: listed[events.Questioned], Improper: listed[events.Improper]})
	progress := []report.Progress{summed.Progress}
	for _, gm := range summed.Staff {
		progress = append(progress, gm.Progress)
	}
	for _, p := range progress {
		same(t, "the acts of judgement", p.Unreviewed+p.Confirmed+p.OfDiscretionary.Total(), p.Discretionary)
	}
	for _, reviewer := range summed.Reviewers {
		counting -= reviewer.Total()
	}
	same(t, "the acts that reviewers judged, less their rows", counting, 0)
	return w
}

func TestTheReportIsTheSameInAnyOrderOfFindingsFiles(t *testing.T) {
	t.Parallel()
	met, folder := cases{}, t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		g, targets := gameToReview(t)
		files := drawFindingsFiles(g, targets)

		read := func(files [][]byte) (w wrapUp) {
			config := review.Config{Clock: time.Now}
			for i, file := range files {
				config.Others = append(config.Others, filepath.Join(folder, fmt.Sprint(i, ".findings.json")))
				if err := os.WriteFile(config.Others[i], file, 0o600); err != nil {
					t.Fatal(err)
				}
			}
			session, err := review.Open(g.Ledger, config)
			if err == nil {
				err = session.View(func(v view.Viewer) error { w = wrapUpOf(t, v, met); return nil })
			}
			if err != nil {
				t.Fatal(err)
			}
			return w
		}
		want := read(files)
		same(t, "read in another order, with a file twice", read(rapid.Permutation(append(slices.Clone(files), files[3])).Draw(t, "read")), want)

		// Each file is imported by the auditor, and by both GMs, who must leave out what is about their own acts.
		importers := []events.Author{gametest.Ann, gametest.Bob, gametest.Olive}
		order := make([]int, len(files)*len(importers))
		for i := range order {
			order[i] = i
		}
		for _, i := range rapid.Permutation(order).Draw(t, "imported") {
			g.Wait(events.Minute)
			g.Must(importers[i%len(importers)], imports.NewFindings(files[i/len(importers)]))
		}
		same(t, "imported", wrapUpOf(t, g.View(gametest.Olive), met), want)
	})
	met.want(t, "a change of mind", "an appeal", "a reply", "a group of several", "a finding in two groups", "a complaint", "a confirmed act")
}
