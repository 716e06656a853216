package gm_test

import (
	"fmt"
	"html"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"sync"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/api/pages"
	"larpledger/events"
	"larpledger/ops/testkit"
	"larpledger/ops/testkit/browsertest"
	"larpledger/ops/testkit/pagetest"
	"larpledger/projections/view"
)

var (
	selects = regexp.MustCompile(`(?s)<select name="([^"]*)".*?</select>`)
	options = regexp.MustCompile(`<option value="([^"]*)"( selected)?`)
)

// ordersOn returns what a board sends if the GM changes nothing.
func ordersOn(board pagetest.Answer) url.Values {
	fields := hiddenIn(board)
	for _, list := range selects.FindAllStringSubmatch(board.Body, -1) {
		for i, option := range options.FindAllStringSubmatch(list[0], -1) {
			if i == 0 || option[2] != "" {
				fields.Set(list[1], html.UnescapeString(option[1]))
			}
		}
	}
	return fields
}

func (s scene) rounds() (count int) {
	s.t.Helper()
	for _, e := range s.Entries(view.KindContest) {
		if e.Contest.Round == e.ID {
			count++
		}
	}
	return count
}

func (s scene) wantRounds(want int) {
	s.t.Helper()
	if got := s.rounds(); got != want {
		s.t.Fatalf("the ledger has %d rounds, want %d", got, want)
	}
}

func TestATenPersonBrawlTakesOneTapARound(t *testing.T) {
	s := newScene(t, events.SOP)
	phone := s.phone()
	var player string
	for _, name := range []string{"Bosun Kell", "Li Wei", "Mira van der Holt", "Pike", "Dr Okafor", "Zoë d’Arc", "The Harbourmaster", "Old Tom"} {
		player = s.Cast(name, 2, 7, 4, 0).Token
	}
	tom := browsertest.Open(t, s.server.URL).Phone()
	tom.LogIn(player)
	phone.Tap("Record")
	phone.Tap("Brawl")
	phone.Fill("Side A", "1 3 4 5 6")
	phone.Fill("Side B", "2 7 8 9 10")
	phone.Look("brawl-start")
	phone.Tap("Line them up")
	phone.See("Play round 1")
	phone.Taps()
	for round := 1; round <= 2; round++ {
		phone.Tap(fmt.Sprint("Play round ", round))
		phone.See(fmt.Sprint("Play round ", round+1))
		if taps := phone.Taps(); taps != 1 {
			t.Errorf("round %d took %d taps, want 1", round, taps)
		}
	}
	if !browsertest.Eval[bool](phone, `(() => {
		const [results, button] = ["#results", "#play"].map((part) => document.querySelector(part).getBoundingClientRect());
		return results.top >= 0 && results.bottom <= button.top && button.bottom <= innerHeight + 1;
	})()`) {
		t.Error("the results and the button are not all on the screen")
	}
	phone.Look("brawl-ten")
	tom.See("Pike", "wins")

	phone.Fill("Pike’s weapon", "Sword")
	s.Send(decide.Damage{Character: "dr-okafor", Amount: new(20)}) // so Bosun Kell needs a new target, in a form that is begun
	phone.SeeNo("Dr Okafor’s target")
	phone.Wifi(browsertest.LoseAnswers)
	sent := phone.Posts()
	phone.DoubleTap("Play round 3")
	testkit.Eventually(t, "the round is sent again", func() bool { return phone.Posts() > sent+1 })
	phone.Reload()
	phone.Wifi(browsertest.Online)
	phone.See("Play round 4")
	phone.Wait(`!outbox.items.length && document.querySelector("[name='pike.weapon']").value === "sword"`)
	phone.SeeNo("refused")
	s.wantRounds(3)
}

func TestTwoGMsShareOneBoard(t *testing.T) {
	s := newScene(t, events.Flip)
	s.CastFlip("Kim", nil)
	s.CastFlip("Lou", nil)
	ann, ben := s.clerk(), newClerk(t, s.server, s.Login(decide.AddStaff{Name: "Ben", Role: events.GM}).Token)
	ann.refused("record/brawl", "A.to=1&B.to=", http.StatusUnprocessableEntity, "at least one badge")
	ann.refused("record/brawl", "A.to=1 2&B.to=2", http.StatusUnprocessableEntity, "Sal, who is on the other side too")
	board := ann.post("record/brawl", "A.to=1&B.to=2 3&_key=k")
	if again := ann.post("record/brawl", "A.to=1&B.to=2 3&_key=k"); again != board || strings.Count(ben.see("", "Joey against Sal, Kim").Body, board) != 1 {
		t.Errorf("a form that was sent twice led to %s and %s, want one brawl on the desk", board, again)
	}

	orders := ordersOn(ben.see(board, "Hacking 4", "Bonus for side B", "Play round 1 side B +1"))
	orders.Set("joey.trait", "Stealth")
	orders.Set("numbers", "0")
	var tapping sync.WaitGroup
	for _, gm := range []clerk{ann, ben, ann, ben} {
		tapping.Go(func() { gm.Send(board+"/round", orders, "Larp-Script", "1") })
	}
	tapping.Wait()
	s.wantRounds(1)
	ben.refused(board+"/round", orders.Encode(), http.StatusConflict, "has just been played")
	orders = ordersOn(ann.see(board, "Round 1", "beats", "Play round 2", "!side B +1"))
	if orders.Get("joey.trait") != "Stealth" {
		t.Errorf("the next round starts from %v", orders)
	}

	ben.post(board+"/join", "A.to=lou")
	ann.see(ann.post(board+"/round", orders.Encode()), "Nothing was played", "Lou’s target")
	s.wantRounds(1)
	orders = ordersOn(ann.see(board))
	orders.Set("_key", "second")
	ann.post(board+"/round", orders.Encode())
	ben.post(board+"/leave", "character=kim")
	ann.see(ann.post(board+"/round", orders.Encode()), "Round 2", "!Nothing was played", "!Kim’s target")
	s.wantRounds(2)

	undo := regexp.MustCompile(`/g/con/acts/undo[^"]*`).FindString(ann.see(board).Body)
	preview := ann.see(html.UnescapeString(undo), "This will be undone", "A round of 4 contests")
	ann.see(ann.post("acts/undo/confirm", "reason=Lou was not there&"+hiddenIn(preview).Encode()), "The last round was undone", "Play round 2")

	ann.post(board+"/leave", "character=sal")
	ann.see(board, "Only one side is left standing", "!Play round")
	ann.see(ann.post(board+"/end", ""), "!Open brawls")
	ben.see(board, "This brawl is over")
	ben.refused(board+"/round", "after=999&joey.target=sal", http.StatusNotFound, "has ended this brawl")
	ben.refused(board+"/join", "A.to=1", http.StatusNotFound, "has ended this brawl")
}

func TestABrawlOutlivesARestartAndIsOnlyForGMs(t *testing.T) {
	t.Parallel()
	s := testkit.Start(t)
	game := s.Admin.NewGame(testkit.SOPGame)
	joey := game.Cast(testkit.Joey)
	game.Cast(testkit.Sal)
	ann := clerk{pagetest.NewBrowser(t, s.URL, game.GM.Token), t}
	board := ann.post("record/brawl", "A.to=joey&B.to=sal")
	orders := ordersOn(ann.see(board))
	orders.Set("joey.weapon", "none")
	ann.post(board+"/round", orders.Encode())

	s.Restart()
	ann.Browser = ann.At(s.URL)
	if next := ordersOn(ann.see(board, "Round 1", "Play round 2")); next.Get("joey.weapon") != "none" {
		t.Errorf("after a restart the board sends %v", next)
	}
	player := clerk{pagetest.NewBrowser(t, s.URL, joey.Token), t}
	player.ask(board, nil, http.StatusForbidden, []string{"!Sal"})
	player.refused(board+"/end", "", http.StatusForbidden)
}

func TestTheRecordFormTakesAModifier(t *testing.T) {
	s := newScene(t, events.SOP)
	ann := s.clerk()
	const sides = "actor.character=1&actor.attribute=strength&opponent.character=2&opponent.attribute=warfare"
	ann.see(ann.post("acts/contest", sides+"&way=table&cards=9H&their-cards=9S&actor.modifier=-3&actor.why=In the dark"), "Sal wins", "In the dark")
	if again := ordersOn(ann.see(fmt.Sprint("record?again=", s.last().ID))); again.Get("actor.modifier") != "-3" || again.Get("opponent.modifier") != "" {
		t.Errorf("another round starts from %v", again)
	}
}

func TestTheServerDrawsForNobodyInARoundWithRealDraws(t *testing.T) {
	for ruleset, c := range map[events.Ruleset]struct{ joeys, sals, field string }{
		events.SOP:  {"joey.cards=KS&joey.their-cards=2H", "sal.cards=JOKER&sal.their-cards=3H", "sal.cards"},
		events.Flip: {"joey.coins=H&joey.trait=", "sal.coins=H&sal.trait=", "sal.coins"},
	} {
		t.Run(string(ruleset), func(t *testing.T) {
			s := newScene(t, ruleset)
			ann := s.clerk()
			board := ann.post("record/brawl", "A.to=1&B.to=2")
			orders := ordersOn(ann.see(board))
			maps.Copy(orders, ann.parse(c.joeys+"&joey.weapon="+pages.If(ruleset == events.SOP, "none")))
			refusal := ann.ask(board+"/round", orders, http.StatusUnprocessableEntity, []string{"Nothing was played. Sal attacks Joey:", "too few"})
			if !strings.Contains(refusal.Body, `data-field="`+c.field+`"`) {
				t.Errorf("the refusal is not beside %s", c.field)
			}
			s.wantRounds(0)
			maps.Copy(orders, ann.parse(c.sals))
			ann.see(ann.post(board+"/round", orders.Encode()), "Joey beats Sal", "Sal beats Joey")
			for _, e := range s.Entries(view.KindContest) {
				if e.Contest.Source != events.FromTable {
					t.Errorf("the draw of %s is from the %s", e.Text, e.Contest.Source)
				}
			}
		})
	}
}

func TestAChoiceOnOneBoardIsOnEveryBoard(t *testing.T) {
	s := newScene(t, events.SOP)
	s.Cast("Kim", 0, 3, 2, 0)
	s.Cast("Lou", 0, 3, 2, 0)
	ann := s.clerk()
	board := ann.post("record/brawl", "A.to=1 3&B.to=2 4")
	for _, change := range []string{"joey.target=lou", "sal.target=", "kim.weapon=sword", "lou.as=A guard", "lou.as=", "numbers=2", "joey.cards=K", "nobody.weapon=sword"} {
		ann.post(board+"/keep", change)
	}
	orders := ordersOn(ann.see(board, "as A guard"))
	for field, want := range map[string]string{"joey.target": "lou", "kim.target": "lou", "sal.target": "", "kim.weapon": "sword", "numbers": "2"} {
		if got := orders.Get(field); got != want {
			t.Errorf("%s is %q, want %q", field, got, want)
		}
	}
	ann.refused(board+"/keep", "lou.as="+strings.Repeat("x", 2000), http.StatusUnprocessableEntity, "too long")
}

func TestOnlyAGMWhoEmptiesALabelUnmasksAFighter(t *testing.T) {
	s := newScene(t, events.Flip)
	ann := s.clerk()
	board := ann.post("record/brawl", "A.to=1&B.to=2")
	play := func(orders url.Values) string {
		orders.Set("sal.as", "")
		ann.post(board+"/round", orders.Encode())
		return s.last().Contest.Actor.As
	}
	stale := ordersOn(ann.see(board))
	ann.post(board+"/keep", "sal.as=A guard")
	if label := play(stale); label != "A guard" {
		t.Errorf("a board that had not seen Sal's label played her as %q", label)
	}
	if label := play(ordersOn(ann.see(board))); label != "" {
		t.Errorf("a board on which her label was emptied played her as %q", label)
	}
}
