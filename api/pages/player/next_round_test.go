package player_test

import (
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/api/engine"
	"larpledger/api/pages/player"
	"larpledger/events"
	"larpledger/ops/testkit/browsertest"
	"larpledger/ops/testkit/gametest"
	"larpledger/ops/testkit/pagetest"
	"larpledger/projections"
	"larpledger/projections/view"
	"larpledger/rules"
	"larpledger/rules/flip"
	"larpledger/rules/sop"
)

// A duel is a game of Joey, who wears badge 1, and Sal, with a browser each that has no script.
type duel struct {
	*pagetest.Game
	t                   *testing.T
	server              *pagetest.Server
	joey, sal           engine.Login
	joeysPage, salsPage pagetest.Browser
}

func newDuel(t *testing.T, ruleset events.Ruleset) duel {
	t.Helper()
	t.Parallel()
	server := pagetest.Serve(t, player.Section)
	d := duel{Game: server.Game("con", ruleset), t: t, server: server}
	if ruleset == events.SOP {
		d.joey, d.sal = d.Cast("Joey", 0, 5, 5, 0), d.Cast("Sal", 0, 5, 5, 0)
	} else {
		d.joey, d.sal = d.CastFlip("Joey", flip.Traits{"Hacking": 4}), d.CastFlip("Sal", flip.Traits{"Security": 3})
	}
	d.joeysPage, d.salsPage = pagetest.NewBrowser(t, server.URL, d.joey.Token), pagetest.NewBrowser(t, server.URL, d.sal.Token)
	return d
}

func entryPath(id events.Seq) string { return fmt.Sprint("/g/con/entries/", id) }

// wantOn checks that a page has each text, or lacks each one that starts with "!".
func (d duel) wantOn(browser pagetest.Browser, path string, texts ...string) {
	d.t.Helper()
	page := strings.NewReplacer("\u2068", "", "\u2069", "").Replace(browser.Send(path, nil).Body)
	for _, text := range texts {
		if words, lacks := strings.CutPrefix(text, "!"); strings.Contains(page, words) == lacks {
			d.t.Errorf("%s fails %q:\n%s", path, text, page)
		}
	}
}

func (d duel) contests(state projections.Stage) []view.Contest {
	return pagetest.Read(d.Game, func(v view.Viewer) (view.Page[view.Contest], error) {
		return v.Contests(view.ContestFilter{State: state}, view.Paging{})
	}).Items
}

func TestTwoChallengesAtOnceAreOneRound(t *testing.T) {
	d := newDuel(t, events.SOP)
	joeys, sals := d.SendAs(d.joey.Token, gametest.Punch("joey", "sal")), d.SendAs(d.sal.Token, gametest.Punch("sal", "joey"))
	d.joeysPage.Send(fmt.Sprintf("/g/con/challenges/%d/answer", sals), url.Values{"move": {"punch"}})
	late := d.salsPage.Send(fmt.Sprintf("/g/con/challenges/%d/answer", joeys), url.Values{"move": {"punch"}})
	if played := d.contests(projections.Resolved); len(played) != 1 || !strings.HasPrefix(late.Header.Get("Location"), entryPath(sals)) {
		t.Errorf("%d rounds were played, and the later answer leads to %q", len(played), late.Header.Get("Location"))
	}
	d.wantOn(d.salsPage, entryPath(joeys), "Another round took its place", "Go to the latest round", "!withdrew")
}

func TestACrossedChallengeUnderALabelStands(t *testing.T) {
	d := newDuel(t, events.SOP)
	d.Send(decide.IssuePower{Character: "joey", PowerCard: decide.PowerCard{Name: "Cloak", Color: sop.White, Conceals: true}})
	unseen := gametest.Punch("joey", "sal")
	unseen.Actor.As = "A shadow"
	d.SendAs(d.joey.Token, unseen)
	d.SendAs(d.joey.Token, decide.AnswerContest{Contest: d.SendAs(d.sal.Token, gametest.Punch("sal", "joey")), Reply: decide.Reply{Answer: events.Yield}})
	if len(d.contests(projections.Pending)) != 1 {
		t.Error("Joey's answer ended the shadow's challenge, which unmasks him")
	}
}

func TestARefusalDoesNotTellWhoIsAwake(t *testing.T) {
	d := newDuel(t, events.SOP)
	d.SendAs(d.joey.Token, gametest.Punch("joey", "sal"))
	probes := []url.Values{
		{"badge": {"2"}, "actor.move": {"punch"}},
		{"badge": {"2"}, "actor.move": {"own"}, "actor.attribute": {"strength"}, "actor.damage": {"3"}},
	}
	for range 2 {
		for _, probe := range probes {
			d.joeysPage.Want(d.joeysPage.Send("/g/con/challenges", probe), http.StatusConflict, "is still waiting")
		}
		d.joeysPage.Send("/g/con/challenges", url.Values{"badge": {"2"}, "actor.move": {"punch"}, "together": {"on"}})
		noAttribute := url.Values{"actor.move": {"punch"}, "opponent.move": {"own"}, "opponent.pin": {d.sal.PIN}}
		d.joeysPage.Want(d.joeysPage.Send("/g/con/together", noAttribute), http.StatusUnprocessableEntity, `data-field="opponent.attribute"`)
		d.joeysPage.Send("/g/con/take-back", url.Values{"code": {d.joey.Code}})
		d.Send(decide.Damage{Character: "sal", Amount: new(100)})
	}
}

func TestAMistypedTraitIsAskedAbout(t *testing.T) {
	d := newDuel(t, events.Flip)
	d.joeysPage.Send("/g/con/challenges", url.Values{"badge": {"2"}, "actor.move": {"trait:Hacking"}, "together": {"on"}})
	form := url.Values{"actor.move": {"own"}, "opponent.move": {"own"}, "opponent.trait": {"security"}, "opponent.pin": {d.sal.PIN}}
	mistyped := maps.Clone(form)
	mistyped.Set("opponent.trait", "Securty")
	d.joeysPage.Want(d.joeysPage.Send("/g/con/together", mistyped), http.StatusUnprocessableEntity, `data-field="opponent.trait"`)
	d.wantOn(d.salsPage, "/g/con/", "Securty") // so nobody can try out her Traits unseen
	d.joeysPage.Send("/g/con/together", form)
	played := d.contests(projections.Resolved)
	if len(played) != 1 || played[0].Actor.Rating != 4 || played[0].Opponent.Rating != 3 || len(d.contests(projections.Pending)) != 0 {
		t.Errorf("after the corrections, a challenge waits or the rounds are %+v", played)
	}
}

func TestAnotherRoundAsksBeforeItSpendsACard(t *testing.T) {
	d := newDuel(t, events.SOP)
	first := gametest.Beats("joey", "sal")
	first.Cards = nil
	first.Actor.Power = d.Send(decide.IssuePower{Character: "joey", PowerCard: decide.PowerCard{Name: "Rage", Color: sop.Red, Uses: new(2)}})
	round := d.Send(first)
	d.wantOn(d.joeysPage, entryPath(round), "Show “Rage” again? It has 1 use left.", `name="actor.power" value="" required`)
	for _, shown := range []events.Seq{0, first.Actor.Power} {
		d.joeysPage.Send(fmt.Sprintf("/g/con/challenges/%d/again", round), url.Values{"actor.power": {fmt.Sprint(shown)}})
		next := d.contests(projections.Pending)[0]
		if (next.Actor.Power != nil) != (shown != 0) {
			t.Errorf("asked to show card %d, the round shows %+v", shown, next.Actor.Power)
		}
		d.SendAs(d.joey.Token, decide.AnswerContest{Contest: next.ID, Reply: decide.Reply{Answer: events.Withdraw}})
	}
}

func TestASharedPhoneRemembersRealCardsAndOwnActions(t *testing.T) {
	d := newDuel(t, events.SOP)
	d.joeysPage.Send("/g/con/challenges", url.Values{"badge": {"2"}, "actor.move": {"punch"}, "together": {"on"}})
	d.joeysPage.Send("/g/con/together", url.Values{
		"actor.move": {"own"}, "actor.action": {"I throw a vase"}, "actor.attribute": {"psyche"}, "actor.weapon": {"other"},
		"opponent.move": {"dodge"}, "opponent.pin": {d.sal.PIN}, "cards": {"K"}, "their-cards": {"2"},
	})
	d.wantOn(d.joeysPage, fmt.Sprint("/g/con/together?since=", d.contests(projections.Resolved)[0].ID+1), `name="actor.move" value="own" checked`, `value="I throw a vase"`, `value="psyche" selected`,
		`value="other" selected`, `name="opponent.move" value="dodge" checked`, `id="real-draw" open`)
}

func TestAChallengeThatAnEjectionEndsSaysSo(t *testing.T) {
	d := newDuel(t, events.SOP)
	challenges := []events.Seq{d.SendAs(d.joey.Token, gametest.Punch("joey", "sal")), d.SendAs(d.sal.Token, gametest.Punch("sal", "joey"))}
	d.Send(decide.Rule{Kind: events.Adjust, Character: "joey", Status: rules.Ejected, Reason: "Rude"})
	for _, id := range challenges {
		d.wantOn(d.salsPage, entryPath(id), "A GM called it off", "!withdrew", "! declined")
	}
}

func TestAKnockOutIsToldAndAKillingBlowEndsTheFight(t *testing.T) {
	d := newDuel(t, events.SOP)
	fight := gametest.Beats("joey", "sal")
	d.wantOn(d.joeysPage, entryPath(d.Send(fight)), "Joey wins", "!knocked")
	fight.Actor.Damage = new(100)
	d.wantOn(d.joeysPage, entryPath(d.Send(fight)), "That knocked Sal out.")

	blow, last := d.SendAs(d.joey.Token, gametest.Punch("joey", "sal")), d.SendAs(d.joey.Token, gametest.Punch("joey", "sal"))
	call := d.SendAs(d.joey.Token, decide.MakeCall{Place: "The bar", Target: blow})
	d.wantOn(d.joeysPage, entryPath(last), "Another round", "!knocked")
	d.Send(decide.DeclareDeath{Call: call, Death: decide.Death{Reason: "So"}})
	for _, phone := range []pagetest.Browser{d.joeysPage, d.salsPage} {
		d.wantOn(phone, entryPath(last), "!Another round", "!A different action")
	}
}

func TestNothingHarmfulComesUnderAThumb(t *testing.T) {
	s := newScene(t, events.SOP)
	joeysLogin, miras := s.Cast("Joey", 0, 9, 9, 0), s.Cast("Mira", 0, 9, 9, 0)
	s.Cast("Sal", 0, 9, 9, 0)
	joey := s.phone(joeysLogin)
	fight := gametest.Beats("joey", "sal")
	fight.Cards = nil
	round := s.Send(fight)
	// wantSafe notes where the buttons for the next round are, and checks that change puts no button that sends there.
	wantSafe := func(name string, change func()) {
		t.Helper()
		joey.Visit(entryPath(round))
		joey.Wait(`window.aims = [...document.querySelector(".round-buttons").children].map((button) => button.getBoundingClientRect())`)
		change()
		joey.Look(name)
		if hit := browsertest.Eval[string](joey, `scrollTo(0, 0), guard.onScreen()
			.filter(({ control, box }) => guard.sends(control) && !control.closest("details:not([open])") && aims.some((aim) => box.top < aim.bottom + 16 && box.bottom > aim.top - 16))
			.map(({ control }) => control.textContent).join()`); hit != "" {
			t.Errorf("%s puts %q where a thumb was going", name, hit)
		}
		waiting := s.Entries(view.KindContest)
		s.Send(decide.AnswerContest{Contest: waiting[len(waiting)-1].ID, Reply: decide.Reply{Answer: events.Withdraw}})
	}
	wantSafe("their-next-round", func() {
		s.Send(decide.Contest{Ask: true, Actor: fight.Opponent.Side, Opponent: &decide.Opponent{Side: fight.Actor}})
		joey.See("Sal challenges you")
	})
	wantSafe("a-third-player", func() {
		s.SendAs(miras.Token, gametest.Punch("mira", "joey"))
		joey.See("Mira challenges you")
	})
	wantSafe("a-second-tap", func() {
		joey.Tap("Another round")
		joey.See("Waiting for Sal")
	})
}

func TestAPhoneStaysSharedUntilItIsTakenBack(t *testing.T) {
	s := newScene(t, events.SOP)
	owner, sal := s.Cast("Joey", 0, 5, 5, 0), s.Cast("Sal", 0, 5, 5, 0)
	joey := s.phone(owner)
	joey.Fill("Their badge", "2")
	joey.Tap("On one phone")
	joey.See("To take your phone back")
	joey.Look("take-back-digits")
	digits := browsertest.Eval[string](joey, `document.querySelector(".take-back-code b").textContent.match(/\d+/)[0]`)
	joey.Tap("Punch")
	joey.Tap("Their action > Punch")
	joey.Tap("We drew real cards")
	joey.Tap("7")
	joey.Tap("7")
	joey.Fill("Their PIN", sal.PIN)
	joey.Tap("Play it")
	joey.See("It is a tie")
	wantTaps(t, "a round with real cards", joey, 9)
	joey.Look("tie")
	joey.Tap("King")
	joey.Tap("2")
	joey.Tap("Play it")
	joey.See("Joey wins")
	joey.Look("shared-result")

	joey.Back()
	joey.See("Against Sal")
	joey.Back()
	joey.See("This phone is shared")
	joey.Wait("offlineSheet.held === null")
	joey.Reload()
	joey.DoubleTap("Take this phone back")
	joey.See("This phone is shared")
	joey.Fill("Your four digits", "none")
	joey.Tap("Take it back")
	joey.See("not the four digits")
	joey.Look("take-back")
	joey.Fill("Your four digits", digits)
	joey.Tap("Take it back")
	joey.See("Their badge", "Playing as Joey")
	joey.SeeNo(owner.PIN)
	joey.Tap("My next PIN")
	joey.See(owner.PIN)
	joey.Tap("Cross it off")
	joey.See("is crossed off")
	joey.Tap("My next PIN")
	joey.See(owner.PINs[1])
	joey.Look("own-pin")
	joey.Wifi(browsertest.Offline)
	joey.Tap("Cards")
	joey.See("Out of range")
	joey.Tap("Sheet")
	joey.Tap("My next PIN")
	joey.Wait(`document.querySelector("#offline details[open] .own-code").textContent === "` + owner.PINs[1] + `"`)
	joey.Look("offline-pin")
}
