package imports_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/api/commands/imports"
	"larpledger/events"
	"larpledger/ops/testkit/gametest"
)

func fromPage(g *gametest.Game, file string, rows imports.RowChoices) imports.Import {
	return imports.NewRoster([]byte(file), *g.Fold.Phase(), false).FromPage(rows)
}

func TestGroupHeadingsArePassedOver(t *testing.T) {
	g := gametest.Open(t, events.SOP)
	const file = "Character,Strength,Endurance\nHouse Montague,,\nRomeo,3,2\nHouse Capulet,,\nJuliet,3,2\n"
	for _, want := range []string{"2 0", "0 2"} {
		answer := imported(t, g, roster(g, file))
		if w := answer.Warnings; fmt.Sprint(answer.Created, answer.Unchanged) != want || len(w) != 2 || w[0].Row != 2 || w[1].Row != 4 {
			t.Errorf("got %d new and %d unchanged, with %v", answer.Created, answer.Unchanged, w)
		}
	}
	if answer := imported(t, g, fromPage(g, file, imports.RowChoices{4: imports.NewCharacter})); answer.Created != 1 || len(answer.Headings) != 1 {
		t.Errorf("with one chosen as a character, got %+v", answer)
	}
	if answer := imported(t, g, roster(g, file)); answer.Unchanged != 3 || len(answer.LeftOut) > 0 {
		t.Errorf("a row that names a character of the game is passed over: %+v", answer)
	}
	if answer := imported(t, g, roster(g, "Name,Notes\nAda,\nBea,\nCyd,Late\n")); answer.Created != 3 {
		t.Errorf("of an unfinished roster, %d were made", answer.Created)
	}
}

func TestACorrectedNameIsOfferedAsARename(t *testing.T) {
	g := gametest.Open(t, events.Flip, "Comtese Rouge", "Ben", "Cut")
	g.Must(ann, decide.EditCharacter{Character: "cut", Casting: decide.Casting{Retired: new(true)}})
	const file = "Name\nComtesse Rouge\nBen\n"
	if answer := imported(t, g, fromPage(g, file, imports.RowChoices{2: "comtese-rouge"})); answer.Updated != 1 || answer.LeftOut == nil || len(answer.LeftOut) > 0 {
		t.Errorf("the rename gives %+v", answer)
	}
	answer := imported(t, g, roster(g, "Name\nComtesse Rouje\n"))
	if !slices.Equal(answer.LeftOut, []string{"comtese-rouge", "ben"}) || answer.Characters[0].MayBe != "comtese-rouge" || len(answer.Warnings) != 1 {
		t.Errorf("a misspelling gives %+v", answer)
	}
}

func TestIDsFromAPageSpellNoName(t *testing.T) {
	g := gametest.Open(t, events.Flip)
	const file = "Name,Id\nPat Quimby,\nSal,\nZoë,zoe\n"
	g.Must(ann, fromPage(g, file, nil))
	wantUnchanged(t, g, fromPage(g, file, nil))
	g.Must(gametest.Admin, decide.AddStaff{Name: "Pat Quimby", Role: events.GM, OpaqueID: true})
	if ledger := string(g.Ledger); strings.Contains(ledger, "quimby") || g.Fold.Character("sal") != nil || g.Fold.Character("zoe") == nil {
		t.Errorf("the ledger is\n%s", ledger)
	}
}

func TestAVoidSlipsNumberIsFree(t *testing.T) {
	g := gametest.Open(t, events.SOP, "Joey", "Sal")
	slip := func(who string) imports.Import { return slips(g, "Slip,When,Character,Damage\n104,22:00,"+who+",1\n") }
	void := func(entry events.Seq) events.Seq {
		return g.Must(ann, decide.Rule{Kind: events.Void, Target: entry, Reason: "Mistyped"})
	}
	wrong := g.Must(ann, slip("Joey"))
	g.Refused(ann, slip("Sal"), "invalid_file")
	firstVoid := void(wrong)
	right := imported(t, g, slip("Sal"))
	if right.Created != 1 || len(right.Warnings) != 1 || !strings.Contains(right.Warnings[0].Message, "was voided") {
		t.Errorf("typed rightly, it gives %+v", right)
	}
	wantUnchanged(t, g, slip("Sal"))

	g.Refused(ann, decide.Rule{Kind: events.Revoke, Target: firstVoid, Reason: "Twice"}, "slip_taken")
	g.Refused(ann, decide.Rule{Kind: events.Override, Target: wrong, Supersedes: firstVoid, Amount: new(2), Reason: "Twice"}, "slip_taken")

	void(right.ID)
	again := imported(t, g, slip("Sal"))
	if again.Created != 1 {
		t.Errorf("typed unchanged, it gives %+v", again)
	}
	void(again.ID)
	g.Must(ann, decide.Rule{Kind: events.Revoke, Target: firstVoid, Reason: "It was Joey"})
	g.Refused(ann, decide.Damage{Character: "sal", Amount: new(1), Paper: decide.Paper{Slip: new(104)}}, "slip_taken")
}

func TestWhatIsSaidOfAFileHasALimit(t *testing.T) {
	g := gametest.Open(t, events.SOP, "Joey")
	for _, command := range []imports.Import{
		roster(g, numbered("Name,Str\n", "Guard %d,lots\n", 500)),
		roster(g, numbered("Name,Str\n", "Guard %d,9\n", 500)),
		slips(g, numbered("Slip,When,Character,Damage\n", "%d,22:00,Nobody,1\n", 500)),
	} {
		if p := g.Refused(ann, command, "invalid_file"); len(p.Errors) != imports.MaxErrors || !strings.Contains(p.Detail, "more than the 200") {
			t.Errorf("%d errors are listed: %s", len(p.Errors), p.Detail)
		}
	}
	if w := imported(t, g, roster(g, numbered("Name,Shoe\nJoey,1\n", ",%d\n", 1500))).Warnings; len(w) != 1001 || !strings.Contains(w[1000].Message, "501 in all") {
		t.Errorf("%d warnings are listed, and the last is %v", len(w), w[len(w)-1])
	}
	g.Refused(ann, roster(g, numbered("Name,Powers\n", "Guard %d,"+strings.Repeat("a (red);", 100)+"\n", 201)), "too_large")
	if p := g.Refused(ann, slips(g, "Slip,When,Character,Damage\n1,22:00,"+strings.Repeat("a ", 200)+",1\n"), "invalid_file"); !strings.Contains(p.Detail, "too long") {
		t.Errorf("a long name is refused with %q", p.Detail)
	}
}
