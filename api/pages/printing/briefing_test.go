package printing_test

import (
	"strings"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/ops/testkit/browsertest"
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
