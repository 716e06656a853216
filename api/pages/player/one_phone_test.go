package player_test

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/ops/testkit/gametest"
	"larpledger/projections"
	"larpledger/rules"
	"larpledger/rules/sop"
)

// share shares Joey's phone with Sal, and returns the address of the shared page.
func (d duel) share(move, label string) string {
	return d.joeysPage.Send("/g/con/challenges", url.Values{"badge": {"2"}, "actor.move": {move}, "actor.as": {label}, "together": {"on"}}).Header.Get("Location")
}

// punches is the shared page's form for a punch each, with real cards.
func (d duel) punches(joeys, sals string) url.Values {
	return url.Values{"actor.move": {"punch"}, "opponent.move": {"punch"}, "opponent.pin": {d.sal.PIN}, "cards": {joeys}, "their-cards": {sals}, "_nonce": {"fromTheScript"}}
}

// wantSettledBySal has Sal answer the waiting challenge on her own phone, and then sends form from the shared page.
func (d duel) wantSettledBySal(move, sharedPage string, form url.Values) {
	d.t.Helper()
	waiting := d.contests(projections.Pending)[0].ID
	d.wantOn(d.joeysPage, sharedPage, "Play it", "!is settled")
	d.salsPage.Send(fmt.Sprintf("/g/con/challenges/%d/answer", waiting), url.Values{"move": {move}})
	d.wantOn(d.joeysPage, sharedPage, "This round is settled", entryPath(waiting), "!Play it")
	address, _ := url.Parse(sharedPage)
	form.Set("since", address.Query().Get("since"))
	late := d.joeysPage.Send("/g/con/together", form).Header.Get("Location")
	if played := d.contests(projections.Resolved); len(played) != 1 || !strings.HasPrefix(late, entryPath(waiting)) {
		d.t.Errorf("%d rounds were played, and the shared phone's form leads to %q", len(played), late)
	}
}

func TestATieThatIsAnsweredOnTheOtherPhoneIsOneRound(t *testing.T) {
	d := newDuel(t, events.SOP)
	page := d.share("punch", "")
	d.joeysPage.Want(d.joeysPage.Send("/g/con/together", d.punches("7", "7")), http.StatusUnprocessableEntity, "It is a tie")
	d.wantOn(d.salsPage, "/g/con/", "being played on their phone", `!value="proposed"`)
	d.wantSettledBySal("punch", page, d.punches("7 K", "7 2"))
}

func TestAMistypedTraitThatIsAnsweredOnTheOtherPhoneIsOneRound(t *testing.T) {
	d := newDuel(t, events.Flip)
	page := d.share("trait:Hacking", "")
	form := url.Values{"actor.move": {"own"}, "opponent.move": {"own"}, "opponent.trait": {"Securty"}, "opponent.pin": {d.sal.PIN}}
	d.joeysPage.Send("/g/con/together", form)
	d.wantOn(d.salsPage, "/g/con/", "names “Securty” for you, but you have no such Trait", `!value="proposed"`)
	form.Set("opponent.trait", "Security")
	d.wantSettledBySal("trait:Security", page, form)
}

func TestOnlyATraitOnTheSheetIsAcceptedInOneTap(t *testing.T) {
	d := newDuel(t, events.Flip)
	for trait, want := range map[string][]string{
		"security": {`value="proposed"`, "!no such Trait", "!on their phone"},
		"No Trait": {`value="proposed"`, "!no such Trait"},
		"Securty":  {`!value="proposed"`, "no such Trait"},
	} {
		challenge := d.SendAs(d.joey.Token, decide.Contest{Opponent: &decide.Opponent{Side: decide.Side{Character: "sal", Trait: trait}}})
		d.wantOn(d.salsPage, "/g/con/", want...)
		d.SendAs(d.joey.Token, decide.AnswerContest{Contest: challenge, Reply: decide.Reply{Answer: events.Withdraw}})
	}
}

func TestAChallengeThatMovesToOnePhoneIsOneRound(t *testing.T) {
	d := newDuel(t, events.SOP)
	challenge := d.SendAs(d.joey.Token, gametest.Punch("joey", "sal"))
	d.wantOn(d.joeysPage, entryPath(challenge), fmt.Sprintf(`name="since" value="%d"`, challenge))
	shared := d.joeysPage.Send(fmt.Sprintf("/g/con/challenges/%d/share", challenge), url.Values{"since": {fmt.Sprint(challenge)}})
	d.wantSettledBySal("punch", shared.Header.Get("Location"), d.punches("K", "2"))
}

func TestAContestByNameDoesNotSettleARoundUnderALabel(t *testing.T) {
	d := newDuel(t, events.SOP)
	d.Send(decide.IssuePower{Character: "joey", PowerCard: decide.PowerCard{Name: "Cloak", Color: sop.White, Conceals: true}})
	d.share("punch", "A shadow")
	d.Send(gametest.Beats("joey", "sal"))
	result := d.joeysPage.Send("/g/con/together", d.punches("K", "2")).Header.Get("Location")
	d.wantOn(d.joeysPage, result, "A shadow wins", "a dispute by A shadow", "!Joey")
}

func TestASharedPhoneTakesNoGuessAtItsOwnersTraits(t *testing.T) {
	d := newDuel(t, events.Flip)
	d.wantOn(d.joeysPage, d.share("trait:Hacking", ""), "Your Trait: Hacking", `!name="actor.trait"`)
	d.joeysPage.Send("/g/con/together", url.Values{"actor.move": {"own"}, "actor.trait": {"Poisoner"}, "opponent.move": {"own"}, "opponent.pin": {d.sal.PIN}})
	if played := d.contests(projections.Resolved); len(played) != 1 || played[0].Actor.Trait != "Hacking" {
		t.Errorf("the rounds are %+v; want one, with the Trait that Joey picked", played)
	}
}

func TestASharedPhoneSaysWhoseDisputeItIs(t *testing.T) {
	d := newDuel(t, events.SOP)
	d.share("punch", "")
	result := d.joeysPage.Send("/g/con/together", d.punches("K", "2")).Header.Get("Location")
	d.wantOn(d.joeysPage, result, "a dispute by Joey", "Sal: to dispute, use your own phone or ask a GM")
	d.wantOn(d.salsPage, entryPath(d.contests(projections.Resolved)[0].ID), "Dispute this", "!a dispute by")
}

func TestAnotherRoundSharesThePhoneOnlyIfAPINIsNeededAgain(t *testing.T) {
	d := newDuel(t, events.SOP)
	d.wantOn(d.joeysPage, entryPath(d.Send(gametest.Beats("joey", "sal"))), `/again"`, `!/share"`)
	byPIN := gametest.Beats("joey", "sal")
	byPIN.Opponent.PIN = d.sal.PIN
	d.wantOn(d.joeysPage, entryPath(d.SendAs(d.joey.Token, byPIN)), `/share"`)
	d.Send(decide.Damage{Character: "sal", Amount: new(100)})
	d.wantOn(d.joeysPage, entryPath(d.SendAs(d.joey.Token, byPIN)), `/again"`, `!/share"`)
}

func TestASharedPhoneSeesItsRoundSettled(t *testing.T) {
	s := newScene(t, events.SOP)
	joey, salsLogin := s.phone(s.Cast("Joey", 0, 5, 5, 0)), s.Cast("Sal", 0, 5, 5, 0)
	sal := s.phone(salsLogin)
	joey.Fill("Their badge", "2")
	joey.Tap("On one phone")
	joey.Tap("Punch")
	joey.Tap("Their action > Punch")
	joey.Tap("We drew real cards")
	joey.Fill("Your cards", "7")
	joey.Fill("Their cards", "7")
	joey.Fill("Their PIN", salsLogin.PIN)
	joey.Tap("Play it")
	joey.See("It is a tie")
	sal.See("Joey challenges you")
	sal.Look("on-their-phone")
	sal.Tap("challenges you > Sword")
	joey.See("This round is settled")
	joey.Look("settled")
	joey.SeeNo("Nothing is decided yet")
	joey.Tap("See the result")
	joey.Tap("Dispute this")
	joey.Look("whose-dispute")
}

func TestASharedPhoneOffersNoRoundOnceARulingKnocksItsOwnerOut(t *testing.T) {
	d := newDuel(t, events.SOP)
	d.Send(decide.IssuePower{Character: "joey", PowerCard: decide.PowerCard{Name: "Cloak", Color: sop.White, Conceals: true}})
	d.share("punch", "A shadow")
	result := d.joeysPage.Send("/g/con/together", d.punches("", "")).Header.Get("Location")
	d.wantOn(d.joeysPage, result, "Another round")
	d.Send(decide.Rule{Kind: events.Override, Target: d.contests(projections.Resolved)[0].ID, Winner: rules.Opponent, Damage: new(100), Reason: "So"})
	d.wantOn(d.joeysPage, result, "That knocked A shadow out", "!Another round")
}
