package view_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"larpledger/api/commands/decide"
	"larpledger/api/commands/imports"
	"larpledger/api/download"
	"larpledger/events"
	"larpledger/ops/testkit/gametest"
	"larpledger/projections/audit"
	"larpledger/projections/view"
	"larpledger/rules/flip"
)

// allThatIsShown returns every view that staff have of a game, at each point of its ledger.
func allThatIsShown(g *gametest.Game) string {
	var shown []byte
	for seq := range g.Head() {
		v := g.View(olive).AsOf(seq + 1)
		shown = slices.Concat(shown, must(json.Marshal(must(v.Entries(view.EntryFilter{}, everything)))), must(json.Marshal(v.Cast())),
			must(download.RosterFile(v)), slices.Concat(must(download.RulingsCSV(v, view.RulingFilter{Wide: true}))...))
	}
	return string(shown)
}

func TestAStrikeTakesWordsOutAtEveryPointAndARevokePutsThemBack(t *testing.T) {
	g := gametest.Open(t, events.SOP, "Joey", "Sal")
	rude := gametest.Punch("joey", "sal")
	rude.Actor.Action = "SLUR"
	fight := g.Must(joey, rude)
	strike := g.Strike(fight)
	g.Must(sal, decide.AnswerContest{Contest: fight, Reply: decide.Reply{Answer: events.Accept, Side: decide.Side{Action: "SLUR back"}}})
	dispute := g.Must(sal, decide.RaiseDispute{Target: fight, Question: "Room 101"})
	void := g.Must(bob, decide.Rule{Kind: events.Void, Target: fight, Reason: "No"})
	g.Strike(dispute)

	if shown := allThatIsShown(g) + string(g.PublicCopy()); strings.Contains(shown, "SLUR") || strings.Contains(shown, "Room 101") {
		t.Error("struck words are still shown")
	}
	if d := must(g.View(sal).Dispute(dispute)); d.Question != "[struck]" || d.State != view.DisputeOpen {
		t.Errorf("the dispute is %s, and asks %q", d.State, d.Question)
	}
	if e, line := must(g.View(sal).Entry(fight)), must(g.View(sal).Ruling(strike)); e.InForce != void || !line.Stands {
		t.Errorf("the ruling in force is %d, and the strike stands: %t", e.InForce, line.Stands)
	}
	if words := must(g.View(olive).StruckWords(fight)); !slices.Equal(words, []string{"SLUR", "SLUR back"}) {
		t.Errorf("the auditor reads %q", words)
	}
	if words, err := g.View(ann).StruckWords(fight); err == nil {
		t.Errorf("a GM reads %q", words)
	}
	g.Must(bob, decide.Rule{Kind: events.Revoke, Target: strike, Reason: "It was in character"})
	if action := must(g.View(sal).Contest(fight)).Actor.Action; action != "SLUR" {
		t.Errorf("after the revoke the action is %q", action)
	}
	if verdict := must(audit.Verify(bytes.NewReader(g.Ledger), nil)); !verdict.Passed() {
		t.Errorf("verify objects: %v", verdict.Finding)
	}
}

func TestStruckCastingGoesFromLaterEditsAndNoImportBringsItBack(t *testing.T) {
	g := gametest.Open(t, events.SOP)
	roster := func(file string) decide.Command { return imports.NewRoster([]byte(file), *g.Fold.Phase(), false) }
	const original = "Name,Strength,Notes,Powers\nRealname,5,Allergy,Roomnumber (red)\n"
	g.Must(ann, roster(original))
	c := g.Fold.Characters()[0]
	strike := g.Strike(c.Created)
	g.Strike(g.Fold.Now().Powers(c)[0].ID)
	if sheet := must(g.View(ann).Sheet(c.ID)); sheet.Name != "Realname" || sheet.Notes != "[struck]" {
		t.Errorf("while its name is in use, the sheet has %q and %q", sheet.Name, sheet.Notes)
	}
	g.Must(ann, decide.EditCharacter{Character: c.ID, Casting: decide.Casting{Name: new("Joey"), Notes: new("[struck]")}})
	for _, file := range []string{original, strings.ReplaceAll(original, "Allergy", "Allergy "), string(must(download.RosterFile(g.View(ann))))} {
		if stored := g.Must(ann, roster(file)); stored != 0 {
			t.Errorf("importing %q stored entry %d", file, stored)
		}
	}
	shown := allThatIsShown(g) + string(g.PublicCopy())
	for _, words := range []string{"Realname", "Allergy", "Roomnumber"} {
		if strings.Contains(shown, words) {
			t.Errorf("%q is still shown", words)
		}
	}
	g.Must(ann, decide.Rule{Kind: events.Revoke, Target: strike, Reason: "Needed after all"})
	if notes := must(g.View(ann).Sheet(c.ID)).Notes; notes != "Allergy" {
		t.Errorf("after the revoke the notes are %q", notes)
	}
}

func TestAStrikeLeavesASheetsTraitsAndTheResult(t *testing.T) {
	g := gametest.Open(t, events.Flip, "Joey", "Sal")
	g.Must(ann, decide.Rule{Kind: events.Adjust, Character: "joey", Traits: flip.Traits{"Sly": 5}, Reason: "Cast late"})
	fight := g.Must(ann, decide.Contest{
		Actor: decide.Side{Character: "joey", Trait: "Sly"}, Opponent: &decide.Opponent{Side: decide.Side{Character: "sal", Trait: "SLUR"}},
	})
	g.Strike(fight)
	c := must(g.View(sal).Contest(fight))
	if c.Actor.Trait != "Sly" || c.Opponent.Trait != "[struck]" || c.Effective.Winner != "actor" || c.Affected {
		t.Errorf("it is %+v", c)
	}
	if verdict := must(audit.Verify(bytes.NewReader(g.PublicCopy()), nil)); !verdict.Passed() {
		t.Errorf("verify objects to the copy: %v", verdict.Finding)
	}
}

func TestWordsToStrikeAreFoundElsewhereHoweverTheyWereTyped(t *testing.T) {
	g := gametest.Open(t, events.SOP, "Joey")
	echo := g.Must(joey, decide.RaiseDispute{Question: "Ask ZOE STRAUSS, please"})
	g.Must(joey, decide.RaiseDispute{Question: "Ask Zoë Straußberg"})
	if found := g.View(ann).EntriesSaying([]string{"Zoë Strauß"}, 9); len(found) != 1 || found[0].ID != echo {
		t.Errorf("found %+v", found)
	}
}
