package phones_test

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"larpledger/api/commands/decide"
	"larpledger/ops/testkit/browsertest"
	"larpledger/projections/view"
)

// knockedOut adds Mira, who wears badge 3 and is unconscious.
func (s scene) knockedOut() {
	s.t.Helper()
	s.Cast("Mira", 1, 1, 1, 0)
	s.Send(decide.Damage{Character: "mira", Amount: new(9)})
}

func waitForChoices(d *browsertest.Device, choices ...string) {
	for _, choice := range choices {
		d.Wait(`document.querySelector("#contest").dataset.chosen.split(" ").includes("` + choice + `")`)
	}
}

func TestRealCardsStayRealAcrossRefreshesAndReloads(t *testing.T) {
	s := newScene(t)
	s.knockedOut()
	desk := s.desk("record?actor.character=3&opponent.character=2")
	desk.Fill("Actor’s cards", "KS")
	desk.Fill("Opponent’s cards", "2H")
	desk.Fill("Actor", "1")
	desk.See("Draw now")
	waitForChoices(desk, "way=table")

	desk.Fill("Actor", "3")
	desk.SeeNo("Draw now")
	s.Send(decide.Heal{Character: "mira", Amount: new(9)})
	desk.See("Draw now")
	waitForChoices(desk, "way=table")

	desk.Tap("Mira > Sword")
	desk.Reload()
	waitForChoices(desk, "way=table", "actor.weapon=sword")
	if stored := desk.Stored(); strings.Contains(stored, "sword") {
		t.Errorf("after the reload the browser still stores %s", stored)
	}
	desk.Tap("Draw now")
	desk.Tap("Play it")
	desk.See("real cards are typed here", "Actor’s cards")
	desk.Tap("Real cards")
	desk.Tap("Play it")
	desk.See("Another round")
	if played := s.Entries(view.KindContest); len(played) != 1 || played[0].Contest.Source != "table" || played[0].Contest.Actor.Weapon != "sword" {
		t.Errorf("the ledger has %+v, want one contest with a sword and real cards", played)
	}
}

func TestAChoiceThatGoesIsNotReplacedByAnother(t *testing.T) {
	s := newScene(t)
	s.knockedOut()
	card := s.giveCard("joey")
	desk := s.desk("record?actor.character=1&opponent.character=2")
	desk.Tap("They yield")
	desk.Fill("Actor", "3")
	desk.SeeNo("They yield")
	desk.Tap("Play it")
	desk.See("“How it is settled” is no longer on offer")
	desk.Fill("Actor", "1")
	waitForChoices(desk, "way=yield")

	desk.Tap("Joey > Action, power card and more")
	desk.Tap("Second sight")
	s.Send(decide.WithdrawPower{Power: card})
	desk.SeeNo("Second sight")
	desk.Tap("Play it")
	desk.See("“Power card” is no longer on offer")
	desk.Tap("Power card > None")
	desk.Tap("Play it")
	desk.See("The opponent yielded")
	if played := s.Entries(view.KindContest); len(played) != 1 {
		t.Errorf("there are %d contests, want 1", len(played))
	}
}

func TestAReloadKeepsASlipsListsButNoNameAndDiscardKeepsTheKeyboard(t *testing.T) {
	s := newScene(t)
	desk := s.desk("record/slip")
	desk.Wait(`document.activeElement.name === "Slip"`)
	desk.Press("7\t21:30\t1\ts\tf\tKS\t99\tw\tk\t2H" + kb.Enter + "\t21:31\t1\tp\tg\tQ")
	desk.Tap("Discard")
	desk.SeeNo("was refused")
	desk.Press("S\tSal")
	desk.Reload()
	desk.Wait(`["When", "Actor attribute", "Actor weapon", "Actor card", "Opponent"].map((name) => document.forms.slip[name].value).join() === "21:31,psyche,firearm,QS,"`)
}
