package printing_test

import (
	"strings"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/ops/testkit/browsertest"
	"larpledger/rules"
)

func TestALongBriefingRunsOntoPagesOfItsOwn(t *testing.T) {
	r := newRoom(t, events.SOP)
	brief := func(name, words string) {
		r.game.Send(decide.CreateCharacter{Casting: decide.Casting{Name: &name, Briefing: &words, Groups: []string{"Xgroup"}}})
	}
	brief("Mira", strings.Repeat(strings.Repeat("The harbour is quiet tonight. ", 10)+"\n\n", 14)+"The end.")
	brief("Kim", "You are the heir.\n\nTell nobody.")
	d := browsertest.Open(t, r.server.URL).Laptop()
	d.LogIn(r.game.GM.Token)
	d.Visit("/g/con/print/sheets?character=mira")
	d.See("The end.")
	d.Print("briefing", 2)
	d.Visit("/g/con/print/sheets")
	d.See("Tell nobody.")
	d.SeeNo("Xgroup")
	d.Print("briefings", 2+2+1)
}

func TestAnEjectedPlayersSheetHasNoBriefing(t *testing.T) {
	r := newRoom(t, events.SOP)
	const briefing = "You are the heir."
	r.game.Send(decide.EditCharacter{Character: "sal", Casting: decide.Casting{Briefing: new(briefing)}})
	for _, status := range []rules.Status{rules.Dead, rules.Ejected, rules.Playing} {
		r.game.Send(decide.Rule{Kind: events.Adjust, Character: "sal", Status: status, Reason: "So be it."})
		for _, page := range []string{"sheets", "sheets?character=sal"} {
			if printed := strings.Contains(r.print(page, nil, "Sal"), briefing); printed == (status == rules.Ejected) {
				t.Errorf("%s has the briefing of a character who is %s: %t", page, status, printed)
			}
		}
	}
}
