package imports_test

import (
	"strings"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/api/commands/imports"
	"larpledger/api/download"
	"larpledger/events"
	"larpledger/ops/testkit/gametest"
	"larpledger/projections/problem"
)

var ann = gametest.Ann

// imported has Ann send a file that must be taken, and returns her answer.
func imported(t *testing.T, g *gametest.Game, command imports.Import) imports.Imported {
	t.Helper()
	first := g.Head() + 1
	if g.Must(ann, command) == 0 {
		first = 0
	}
	answer, err := imports.ImportedBy(g.View(ann), command, first)
	if err != nil {
		t.Fatal(err)
	}
	return answer
}

func roster(g *gametest.Game, file string) imports.Import {
	return imports.NewRoster([]byte(file), *g.Fold.Phase(), false)
}

func slips(g *gametest.Game, file string) imports.Import {
	return imports.NewSlips([]byte(file), *g.Fold.Phase(), g.Now)
}

func wantUnchanged(t *testing.T, g *gametest.Game, command imports.Import) {
	t.Helper()
	if answer := imported(t, g, command); answer.ID != 0 || len(answer.Warnings) > 0 {
		t.Errorf("the file stores entry %d, with the warnings %v", answer.ID, answer.Warnings)
	}
}

func TestTheDownloadedRosterMarksCutRoles(t *testing.T) {
	g, next := gametest.Open(t, events.SOP), gametest.Open(t, events.SOP)
	g.Must(ann, roster(g, "Name,Strength,Powers\nJoey,5,\nSal,5,Salve (white)\n"))
	g.Must(ann, decide.EditCharacter{Character: "sal", Casting: decide.Casting{Retired: new(true)}})
	file, err := download.RosterFile(g.View(ann))
	if err != nil || !strings.Contains(string(file), ",Role cut\n") {
		t.Fatalf("the roster is %s, %v", file, err)
	}
	wantUnchanged(t, g, roster(g, string(file)))

	if added := imported(t, next, roster(next, string(file))).Added; added[0].IsRetired() || !added[1].IsRetired() || len(added[1].Powers) != 1 {
		t.Errorf("another game gets %+v", added)
	}
	g.Must(ann, decide.EditCharacter{Character: "sal", Casting: decide.Casting{Retired: new(false)}})
	if answer := imported(t, g, roster(g, string(file))); answer.ID != 0 || len(answer.Warnings) != 1 || answer.Warnings[0].Column != "Role cut" {
		t.Errorf("once the role is back, the old file stores entry %d, with the warnings %v", answer.ID, answer.Warnings)
	}
}

func TestAnImportNamesOnlyWhatItChanged(t *testing.T) {
	g := gametest.Open(t, events.SOP)
	g.Must(ann, roster(g, "Name,Strength,Powers\nJoey,5,Salve (white 2 uses)\n"))
	if told := imported(t, g, roster(g, "Name,Notes\nJoey,Late\n")).Changes[0].Text.String(); told != "Joey: notes changed." {
		t.Errorf("it says %q", told)
	}
}

const slipsHeader = "Slip,When,Actor,Actor attribute,Actor power,Actor card,Opponent,Opponent attribute,Opponent card\n"

func TestSlipsSpendASecondCardOfTheSameName(t *testing.T) {
	g := gametest.Open(t, events.SOP, "Joey", "Sal")
	potion := decide.IssuePower{Character: "joey", PowerCard: decide.PowerCard{Name: "Potion", Color: "white", Uses: new(1)}}
	first, second := g.Must(ann, potion), g.Must(ann, potion)
	g.Wait(events.Hour)
	const file = slipsHeader + "1,22:10,Joey,Strength,Potion,K,Sal,Strength,2\n2,22:20,Joey,Strength,Potion,K,Sal,Strength,2\n"
	g.Must(ann, slips(g, file))
	if now := g.Fold.Now(); !now.UsedUp(g.Fold.Power(first)) || !now.UsedUp(g.Fold.Power(second)) {
		t.Error("a potion is left")
	}
	wantUnchanged(t, g, slips(g, file))
}

func TestASlipMeansTheObstacleOfItsTime(t *testing.T) {
	g := gametest.Open(t, events.SOP, "Joey")
	door := decide.CreateObstacle{Name: "Door", Attribute: "strength", Rating: new(1)}
	old := g.Must(ann, door)
	g.Wait(30 * events.Minute)
	g.Must(ann, decide.WithdrawObstacle{Obstacle: old})
	remade := g.Must(ann, door)
	g.Wait(events.Hour)
	g.Must(ann, slips(g, slipsHeader+"1,22:10,Joey,,,K,Door,,2\n2,22:40,Joey,,,K,Door,,2\n"))
	for slip, want := range map[int]events.Seq{1: old, 2: remade} {
		if got := g.Fold.Now().Contest(g.Fold.Slip(slip)).Obstacle.ID; got != want {
			t.Errorf("slip %d tried obstacle %d, want %d", slip, got, want)
		}
	}
	g.Must(ann, door)
	if refusal := g.Refused(ann, slips(g, slipsHeader+"3,23:30,Joey,,,K,Door,,2\n"), "invalid_file"); !strings.Contains(refusal.Detail, "several obstacles") {
		t.Errorf("with two doors in play: %s", refusal.Detail)
	}
}

func TestSlipsImportAgainAfterTheirWordsAreStruck(t *testing.T) {
	g := gametest.Open(t, events.SOP, "Joey")
	card := g.Must(ann, decide.IssuePower{Character: "joey", PowerCard: decide.PowerCard{Name: "Rude card", Color: "white"}})
	door := g.Must(ann, decide.CreateObstacle{Name: "Rude door", Attribute: "strength", Rating: new(1)})
	file := slipsHeader + "1,22:00,Joey,,Rude card,K,Rude door,,2\n"
	g.Must(ann, slips(g, file))
	g.Strike(card)
	g.Strike(door)
	wantUnchanged(t, g, slips(g, file))

	g = gametest.Open(t, events.Flip, "Joey")
	file = "Slip,When,Actor,Actor trait,Difficulty,Coins\n1,22:00,Joey,Rude,2,H\n"
	g.Strike(g.Must(ann, slips(g, file)))
	wantUnchanged(t, g, slips(g, file))
}

// An earlier release took this file, and a client may repeat that request with its key.
func TestARepeatOfAFileThatIsNowRefused(t *testing.T) {
	g := gametest.Open(t, events.SOP, "Zoë")
	if _, err := imports.ImportedBy(g.View(ann), roster(g, "Name\nZo\xEB\n"), g.Head()); err == nil || problem.From(err).Code != imports.UnknownEncoding {
		t.Errorf("got %v", err)
	}
}
