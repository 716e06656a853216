package phones_test

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/api/pages/gm"
	"larpledger/events"
	"larpledger/ops/testkit"
	"larpledger/ops/testkit/browsertest"
	"larpledger/ops/testkit/pagetest"
	"larpledger/projections/view"
)

func TestABrawlIsScannedAndAnotherGMsChangeReachesItsBoard(t *testing.T) {
	t.Parallel()
	server := pagetest.Serve(t, gm.Section)
	hall, camera := browsertest.OpenWithCamera(t, server.URL)
	s := scene{venue: hall, Game: server.Game("con", events.SOP), t: t}
	s.Cast("Joey", 0, 20, 20, 0)
	s.Cast("Sal", 0, 20, 20, 0)
	s.Login(decide.CreateCharacter{Casting: decide.Casting{Name: new("Spy"), Unlisted: new(true), Attributes: &events.SomeAttributes{Strength: new(9)}, Human: new(false)}})
	s.giveCard("joey")
	code := pagetest.Read(s.Game, func(v view.Viewer) (string, error) { return v.BadgeCode("spy") })
	ann := s.venue.Phone()
	ann.Permit("camera", true)
	ann.LogIn(s.GM.Token)
	ann.Visit("/g/con/record/brawl")
	scan := func(side, link, told string) {
		camera.Film(s.qrCodes(oldAddress + "/g/con/" + link)...)
		ann.Tap(side + " > Scan")
		ann.See(told + " is added")
		ann.Tap("Done")
	}
	scan("Side A", "badge/1", "Badge 1")
	scan("Side B", "code/"+code, "Code "+code)
	ann.Tap("Line them up")
	ann.See("Spy as Someone unseen")

	ann.Tap("Hide a name")
	ann.Fill("Spy is seen as", "A shadow")
	ann.Fill("Joey shows", "Second sight (white)")
	ben := pagetest.NewBrowser(t, server.URL, s.Login(decide.AddStaff{Name: "Ben", Role: events.GM}).Token)
	ann.Wait(`Number(page.data.seq) === ` + fmt.Sprint(s.game().Head.Seq)) // so that no event refreshes the board later
	ben.Send(ann.Address()+"/join", url.Values{"A.to": {"2"}})
	ann.See("Sal’s target")
	ann.Fill("Joey’s weapon", "Sword")
	testkit.Eventually(t, "Ben’s board has the sword and the label", func() bool {
		board := ben.Send(ann.Address(), nil).Body
		return strings.Contains(board, `value="sword" selected`) && strings.Contains(board, `value="A shadow"`)
	})
	ben.Send(ann.Address()+"/keep", url.Values{"joey.weapon": {"none"}})
	ann.Wait(`document.forms.round.elements["joey.weapon"].value === "none"`)
	ann.Look("brawl-labels")
	ann.Tap("Play round 1")
	ann.See("Play round 2", "Spy as A shadow", "Joey shows Second sight")
	ann.Look("brawl-labelled")
	if stored := browsertest.Eval[string](ann, `document.forms.round.elements["spy.as"].value`); stored != "A shadow" {
		t.Errorf("the next round has the label %q", stored)
	}

	ann.Tap("Real cards")
	for _, attacker := range []string{"Joey", "Sal", "Spy"} {
		ann.Tap(attacker + " attacks with > King")
		ann.Tap(attacker + " attacks with > 2")
	}
	ann.Look("brawl-real-cards")
	ann.Tap("Play round 2")
	ann.See("Play round 3", "Joey beats Spy")
	if left := browsertest.Eval[string](ann, `document.forms.round.elements["joey.cards"].value`); left != "" {
		t.Errorf("the next round would be played with the card %q again", left)
	}

	ben.Send(ann.Address()+"/end", url.Values{"_key": {"end"}})
	ann.See("This brawl is over")
}
