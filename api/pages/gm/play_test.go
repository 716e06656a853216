package gm_test

import (
	"fmt"
	"maps"
	"net/http"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/projections/view"
	"larpledger/rules/flip"
)

const joeyAgainstSal = "actor.character=joey&actor.attribute=strength&actor.weapon=none&opponent.character=%232&opponent.attribute=warfare&opponent.weapon=none"

func TestEachWayToSettleAContest(t *testing.T) {
	s := newScene(t, events.SOP)
	ann := s.clerk()
	for form, want := range map[string]string{
		"way=draw&reason=Unused&winner=actor":              "Another round", // what the form hides is passed over
		"way=yield&actor.as=A+shadow":                      "The opponent yielded.",
		"way=table&cards=2H&their-cards=joker":             "Sal wins",
		"way=winner&winner=opponent&reason=Fair+is+fair":   "By a GM’s word: “Fair is fair”.",
		"way=winner&winner=actor&cards=KH&their-cards=2S+": "real cards",
	} {
		ann.see(ann.post("acts/contest", joeyAgainstSal+"&"+form), want)
	}
	ann.refused("acts/contest", joeyAgainstSal+"&way=table", http.StatusUnprocessableEntity, "too few")
	ann.refused("acts/contest", joeyAgainstSal+"&way=table&cards=14&their-cards=7", http.StatusUnprocessableEntity, "is not a card")
	ann.refused("acts/contest", joeyAgainstSal+"&way=draw&occurred_at=9:30pm", http.StatusUnprocessableEntity, "never draws for the past")
	ann.confirm("contest", joeyAgainstSal+"&way=table&cards=K&their-cards=2&occurred_at=9:30pm&slip=4", "", "Joey wins", "Fri 21:30")
	if e := s.last(); e.Slip != 4 || !e.Backdated {
		t.Errorf("the contest has slip %d, and is back-dated: %t", e.Slip, e.Backdated)
	}
	ann.see(fmt.Sprintf("record?again=%d&actor.character=1&opponent.character=nobody", s.last().ID), "Joey", "Nobody is called “nobody”.")
}

func TestPendingContestIsAnsweredFromTheDesk(t *testing.T) {
	s := newScene(t, events.SOP)
	ann := s.clerk()
	for answer, want := range map[string]string{"accept": "wins", "yield": "Joey wins", "decline": "Ann declined for Sal", "withdraw": "Ann withdrew for Joey"} {
		page := ann.post("acts/contest", joeyAgainstSal+"&way=ask&opponent.damage=3")
		ann.see("", "Joey challenged Sal.")
		ann.see("entries?show=pending", "Joey")
		ann.Want(ann.see(page, "Answer for Sal"), http.StatusOK, `name="damage" value="3"`)
		ann.post(page+"/answer", "attribute=psyche&weapon=none&answer="+answer, want)
		if c := s.last().Contest; answer == "accept" && (c.Opponent.Attribute != "psyche" || *c.Opponent.Damage != 3) {
			t.Errorf("want the attribute in the form, and the damage that was proposed: %s", c.Text)
		}
	}
	ann.see("", "Nothing waits for a GM")
}

func TestCharactersAreFoundAsPeopleTypeThem(t *testing.T) {
	s := newScene(t, events.SOP)
	for _, name := range []string{"Dan", "Daniel", "Zoë", "Guard", "Guard"} {
		s.Cast(name, 0, 5, 5, 0)
	}
	ann := s.clerk()
	for typed, want := range map[string]string{"dan": "dan", "dani": "daniel", "ZOE": "zoe", "7": "guard-2", "guard-2": "guard-2"} {
		if ann.post("acts/damage", "amount=1&character="+typed); s.last().Character != want {
			t.Errorf("%q found %s, want %s", typed, s.last().Character, want)
		}
	}
	ann.refused("acts/damage", "amount=1&character=guard", http.StatusConflict, "Guard (6) or Guard (7)")
	ann.refused("acts/damage", "amount=1&character=99", http.StatusNotFound, "Nobody wears badge 99")
	ann.see("cast?q=zoe", "Zoë", "!Daniel")
	ann.see("cast?q=3", "Dan", "Entry 3")
	if to := ann.Send("/g/con/badge/5", nil).Header.Get("Location"); to != "/g/con/cast/zoe" {
		t.Errorf("a scanned badge leads to %q", to)
	}
}

func TestHealthAndPowerCards(t *testing.T) {
	s := newScene(t, events.SOP)
	ann := s.clerk()
	ann.post("acts/damage", "character=1&amount=5&cause=A+pit", "Joey took 5 damage")
	ann.see("cast?show=down", "Joey", "unconscious", "!Sal")
	ann.post("acts/care", "character=1&care=hospital", "Joey is in hospital")
	ann.confirm("healing", "character=1&amount=1&occurred_at=Fri+21:15", "", "Nothing was healed: Joey was not hurt", "No sheet changes")
	ann.refused("acts/healing", "character=1&amount=1&occurred_at=Thu+21:15", http.StatusUnprocessableEntity, "not within the game")

	ann.post("cast/sal/powers", "name=Salve&color=white&heals=1")
	card := s.last().ID
	ann.see("cast/sal", "Heal by 1 with it")
	ann.post("acts/healing", fmt.Sprint("character=joey&power=", card), "Sal healed Joey by 1")
	ann.post(fmt.Sprintf("cast/sal/powers/%d/use", card), "shown_to=1", "to Joey")
	ann.post(fmt.Sprintf("cast/sal/powers/%d/withdraw", card), "", "back from Sal")

	ann.confirm("tick", "", "", "It healed Joey 3")
	if damage := s.sheet("joey").Damage; damage != 1 {
		t.Errorf("Joey has %d damage, want 1", damage)
	}
}

func TestEveryKindOfRuling(t *testing.T) {
	s := newScene(t, events.SOP)
	ann := s.clerk()
	hit := s.Send(decide.Damage{Character: "joey", Amount: new(1)})
	care := s.Send(decide.SetCare{Character: "sal", CareChange: decide.CareChange{Care: "resting"}})
	fight, tick := s.fight(), s.Send(decide.Tick{})
	rule := func(target events.Seq, form, offered, want string) {
		t.Helper()
		if target != 0 {
			ann.see(fmt.Sprint("entries/", target), offered)
			form += fmt.Sprint("&target=", target)
		}
		ann.confirm("ruling", form, "reason=Because&note=Quietly", want)
		s.wantLast("%s", want)
	}
	rule(care, "kind=void", "It never happened", "it never happened")
	rule(s.last().ID, "kind=revoke", "Revoke this ruling", "revoked Ann’s ruling on rest or hospital for")
	rule(hit, "kind=override&amount=5", "Change the amount", "the amount is 5")
	ann.see(fmt.Sprint("entries/", s.last().ID), "Results put in doubt", "Note for staff: Quietly")
	ann.see("", "Results in doubt")
	rule(fight, "kind=override&winner=opponent&damage=3", "On the corrected sheets", "Joey takes 3 damage")
	rule(tick, "kind=override&character=joey&points=2", "Change it for one character", "Joey heals 2")
	rule(tick, "kind=uphold&character=sal", "Their healing stands", "it stands for Sal")
	rule(0, "kind=adjust&character=2&attributes.psyche=9&damage=0&status=dead&occurred_at=", "", "now dead, Psyche is 9 and damage is 0")
	rule(0, "kind=decree&to=1+2", "", "announced to Joey and Sal")

	ann.refused("acts/ruling", "kind=adjust&character=1", http.StatusUnprocessableEntity, "at least one of")
	ann.refused("acts/ruling/confirm", "kind=decree&reason=", http.StatusUnprocessableEntity, "reason is missing")
	ann.see(fmt.Sprint("acts/ruling?kind=revoke&target=", hit), "must be a ruling", "!Confirm the ruling")
}

func TestRulingFromAStalePreviewIsRefused(t *testing.T) {
	s := newScene(t, events.SOP)
	ann, fight := s.clerk(), s.fight()
	rival := s.Send(decide.Rule{Kind: events.Uphold, Target: fight, Reason: "I saw it"})
	ann.refused("acts/ruling/confirm", fmt.Sprint("kind=void&reason=No&target=", fight), http.StatusConflict, "Another ruling came first")
	// A link cannot tick the box for the GM.
	page := ann.see(fmt.Sprintf("acts/ruling?kind=void&target=%d&supersedes=%d", fight, rival), "has already ruled on this")
	if hiddenIn(page).Has("supersedes") {
		t.Error("the preview supersedes a ruling unasked")
	}
}

func TestDisputeQueueCountsAndEjects(t *testing.T) {
	s := newScene(t, events.SOP)
	ann := s.clerk()
	ann.see(ann.post("disputes", "character=joey&against=2&question=Is+it+locked&flip=on"), "The coin fell", "Answer in words", "!It never happened")
	dispute := s.last().ID
	ann.see("disputes", "Is it locked", "Joey 1 open", "Eject Joey")
	answer := fmt.Sprint("kind=decree&dispute=", dispute)
	ann.confirm("ruling", answer, "reason=It+is", "announced to Joey and Sal", "!already answered")
	ann.see("acts/ruling?"+answer, "Ann has already answered this dispute")
	ann.confirm("ruling", "kind=adjust&status=ejected&character=1", "reason=Enough")
	ann.see("disputes", "No dispute is waiting", "ejected", "!Eject Joey")
}

func TestDeskShowsOthersRulingsUntilTheyAreRead(t *testing.T) {
	s := newScene(t, events.SOP)
	const heading = "Rulings since you last looked"
	ann, bob := s.clerk(), s.Login(decide.AddStaff{Name: "Bob", Role: events.GM})
	s.Send(decide.Rule{Kind: events.Decree, Reason: "My own"})
	ann.see("", "!"+heading, "There is no backup", "Not logged in yet")
	first := s.SendAs(bob.Token, decide.Rule{Kind: events.Decree, Reason: "First"})
	second := s.SendAs(bob.Token, decide.Rule{Kind: events.Decree, Reason: "Second"})
	ann.post("desk/seen", fmt.Sprint("what=rulings&seq=", first))
	ann.see("", heading+" Bob announced: “Second”")
	ann.post("desk/seen", fmt.Sprint("what=rulings&seq=", second))
	ann.see("", "!"+heading)
}

func TestTypedSlips(t *testing.T) {
	s := newScene(t, events.SOP)
	ann := s.clerk()
	const slip = "Slip=3&When=Fri+21:10&Actor=jo&Actor+attribute=strength&Actor+weapon=fists&Actor+card=2&Opponent=2&Opponent+attribute=warfare&Opponent+weapon=none&Opponent+card=K&Winner=1"
	ann.see(ann.post("record/slip", slip, "By the rules Sal would have won"), "not the winner by the rules")
	ann.post("record/slip", slip, "counts once")
	ann.see(ann.post("record/slip", "Slip=4&When=21:20&Character=sal&Damage=1&Healing=&Care=&Cause=-a+fall"), "Sal took 1 damage: “-a fall”", "or healing")
	a := ann.ask("record/slip", ann.parse("Slip=5&When=teatime&Character=sal&Care=none"), http.StatusUnprocessableEntity, nil)
	ann.Want(a, http.StatusUnprocessableEntity, `data-field="When"`)
	if contests := s.Entries(view.KindContest); len(contests) != 1 {
		t.Errorf("the ledger has %d contests, want 1", len(contests))
	}
}

func TestFlip(t *testing.T) {
	s := newScene(t, events.Flip)
	ann := s.clerk()
	for _, page := range []string{"", "cast", "cast/joey", "casting", "casting?like=joey", "record?actor.character=1", "record/slip", "record/import", "entries", "disputes", "game"} {
		ann.see(page, "!Warfare", "!Damage", "! tick", "!ower card")
	}
	ann.see(ann.post("acts/contest", "actor.character=1&actor.trait=hacking&difficulty=3&opponent.character=2&way=table&coins=T+T"), "Joey fails", "Joey succeeds instead")
	ann.refused("acts/contest", "actor.character=1&opponent.character=2&way=table", http.StatusUnprocessableEntity, "too few")
	page := ann.post("acts/contest", "actor.character=2&opponent.character=1&way=ask")
	ann.see(page, "Hacking rated 4", "Stealth rated 1")
	ann.post(page+"/answer", "answer=accept&trait=Stealth")
	ann.post("record/slip", "Slip=1&When=21:30&Actor=1&Actor+trait=Hacking&Opponent=&Difficulty=4&Coins=H", "Slip 1 is recorded")

	ann.confirm("ruling", "kind=adjust&character=1&rating=&rating=0+Stealth&traits=Fortune+telling+3", "reason=Training", "Stealth is lost")
	ann.post("casting", "id=kit&name=Kit&traits=Guile+5%0AWit+2")
	for id, want := range map[string]flip.Traits{"joey": {"Hacking": 4, "Fortune telling": 3}, "kit": {"Guile": 5, "Wit": 2}} {
		if got := s.sheet(id).Traits; !maps.Equal(got, want) {
			t.Errorf("%s has %v, want %v", id, got, want)
		}
	}
}
