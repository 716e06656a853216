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

func TestRowsThatCouldBeHeadings(t *testing.T) {
	const cast = "Romeo,5,,5\nJuliet,5,,5\n"
	for rows, want := range map[string]string{
		"House M,,FALSE,0\n" + cast:                 "-House M",
		"House M,,,\n" + cast + "House C,,,\n":      "-House M -House C",
		cast + ",,,\nWaiting list,,,\nPat Lee,,,\n": "-Waiting list -Pat Lee",
		cast + "Nurse,,,\nTybalt,,,\n":              "?Nurse ?Tybalt",
		"Nurse,0,,0\n" + cast:                       "?Nurse",
		cast + "\nNurse,,,\nTybalt,,,\nParis,,,\n":  "",
	} {
		g := gametest.Open(t, events.SOP)
		answer := imported(t, g, roster(g, "Character,Strength,Unlisted,Points\n"+rows))
		var got []string // "-" for a row that is passed over, and "?" for a character that is asked about
		for _, h := range answer.Headings {
			got = append(got, "-"+h.Text)
		}
		for _, c := range answer.Characters {
			if c.MayBeHeading {
				got = append(got, "?"+c.Sheet.Name)
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q gives %q, want %q", rows, got, want)
		}
	}
}

func TestRenumberedBadgesMoveNobodyIntoAnotherRole(t *testing.T) {
	g := gametest.Open(t, events.Flip)
	g.Must(ann, roster(g, "Badge,Name\n1,Ada\n2,Bea\n"))
	for _, file := range []string{"Badge,Name\n1,Cyd\n2,Ada\n3,Bea\n", "Badge,Name\n1,Bea\n2,Ada\n"} {
		if p := g.Refused(ann, roster(g, file), "invalid_file"); !strings.Contains(p.Errors[len(p.Errors)-1].Message, "name of Ada (badge 1) but the badge of Bea (badge 2)") {
			t.Errorf("%q is refused with %v", file, p.Errors)
		}
	}
	g.Must(ann, roster(g, "Badge,Name,Id\n1,Cyd,\n2,Ada,ada\n3,Bea,bea\n"))
	g.Must(ann, roster(g, "Badge,Name\n2,Adah\n"))
	if ada := g.Fold.Now().Profile(g.Fold.Character("ada")); ada.Badge != 2 || ada.Name != "Adah" {
		t.Errorf("with ids, and then renamed by her badge, Ada is %+v", ada)
	}
}

func TestAYieldOfOneCouldBeTheActorsBadge(t *testing.T) {
	g := gametest.Open(t, events.SOP)
	g.Must(ann, roster(g, "Badge,Name,Str,End\n1,Ada,2,3\n2,Bea,2,3\n"))
	const header = "Slip,When,Actor,Actor attribute,Opponent,Opponent attribute,Yielded\n"
	if p := g.Refused(ann, slips(g, header+"1,22:00,Ada,str,2,str,1\n"), "invalid_file"); !strings.Contains(p.Detail, "or the actor, Ada") {
		t.Errorf("it is refused with %q", p.Detail)
	}
	got := imported(t, g, slips(g, header+"1,22:00,2,str,1,str,1\n2,22:00,1,str,2,str,yes\n")).Slips
	if got[0].WinnerName != "Bea" || got[1].WinnerName != "Ada" {
		t.Errorf("where the cell is clear, the slips are %+v", got)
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
