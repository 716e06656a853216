package player

import (
	"cmp"
	"net/http"
	"net/url"

	"larpledger/api/commands/decide"
	"larpledger/api/engine"
	"larpledger/api/pages"
	"larpledger/events"
	"larpledger/projections/problem"
	"larpledger/projections/text"
	"larpledger/projections/view"
	"larpledger/rules/sop"
)

// A shared phone cannot list its owner's cards or Traits. So the owner picks their side on a page of
// their own, and that tap shares the phone. The side goes to the shared page in its address, but for
// the label and the Trait, which hold until the phone is taken back.
//
// The address also says when the round began, in "since". A refresh cannot change that, so the page
// knows when its round has been played elsewhere, and does not take it for the round before.

// share makes this a shared phone, and goes on to the page where both sides are played.
// after is the round that the bout carries on from, or 0. since is the seq at which the round to be played began.
func share(r *pages.Request, opponent string, mine decide.Side, after, since events.Seq) error {
	if mine.Damage != nil && mine.Move == "" {
		r.Fields.Fail(problem.Invalid("actor.damage", "must be left empty on one phone: a PIN covers only the weapons' own damage"))
	}
	if err := r.Fields.Err(); err != nil {
		return err
	}
	r.Share(pages.Sharing{Opponent: opponent, Since: cmp.Or(after, since), Label: mine.As, Trait: mine.Trait})
	picked := url.Values{"action": {mine.Action}, "attribute": {string(mine.Attribute)}, "weapon": {string(mine.Weapon)}}
	if mine.Move != "" {
		picked = url.Values{"move": {mine.Move}, "attribute": {string(mine.Attribute)}, "damage": {pages.ValueOf(mine.Damage)}}
	}
	address := pages.WithQuery(r.URL("together")+"?"+picked.Encode(), "power", mine.Power)
	return r.Done(pages.WithQuery(address, "since", since), "")
}

// shareAfter carries a fight on from one of its rounds, on one phone. A form that moves a waiting
// challenge to one phone names the challenge in "since", because the challenge may be answered meanwhile.
func shareAfter(r *pages.Request) error {
	last, err := namedRound(r)
	if err != nil {
		return err
	}
	mine := repeat(&last.Mine)
	if mine.As = last.Mine.As; mine.Move == "" {
		mine.Damage = nil
	}
	if !last.Played && last.Mine.Power != nil { // after a round that was played, the shared page asks
		mine.Power = last.Mine.Power.ID
	}
	return share(r, last.Theirs.Character, mine, last.ID, cmp.Or(r.Fields.Seq("since"), last.ID+1))
}

// together is what the page "On one phone" shows.
type together struct {
	Opponent view.Sheet
	Last     round      // the bout's last round that was played
	Mine     view.Side  // what the owner's side starts as
	Card     events.Seq // that the owner picked before sharing the phone, or 0
	Since    events.Seq // at which this round began
	KeepsPIN bool
}

// settled reports whether the page's round has been played, here or on another phone.
func (t together) settled() bool { return t.Last.ID >= t.Since }

// roundSince returns the seq at which the round of a shared phone's page or form began. With none, it is the bout's first round.
func roundSince(r *pages.Request) events.Seq { return cmp.Or(r.Fields.Seq("since"), r.Shared.Since) }

// roundAfter returns the link to the shared page, for the round that follows a contest.
func roundAfter(r *pages.Request, contest events.Seq) string {
	return pages.WithQuery(r.Link("together"), "since", contest+1)
}

func showTogether(r *pages.Request) error {
	if r.Shared == nil { // such as by Back, once the phone is taken back
		return r.Redirect(r.URL())
	}
	t, err := pages.Read(r, func(v view.Viewer) (together, error) { return gatherTogether(r, v) })
	if err != nil {
		return err
	}
	t.KeepsPIN = r.KeptPIN() != ""
	return r.Render(togetherPage(r, t))
}

func gatherTogether(r *pages.Request, v view.Viewer) (t together, err error) {
	t.Last, t.Since = lastPlayed(v, r.Shared.Opponent), roundSince(r)
	if f := r.Fields; f.Has("attribute") {
		t.Mine = view.Side{
			Action: f.Text("action"), Move: f.Text("move"), Attribute: sop.Attribute(f.Text("attribute")), Weapon: sop.Weapon(f.Text("weapon")), Damage: f.Number("damage"),
		}
		t.Card = f.Seq("power")
	} else {
		t.Mine = t.Last.Mine
	}
	t.Opponent, err = v.Sheet(r.Shared.Opponent)
	return t, err
}

// playTogether plays the sides that were chosen on a shared phone, with the server's draw or a real one.
func playTogether(r *pages.Request) error {
	if r.Shared == nil {
		return pages.ErrNotShared
	}
	f := r.Fields
	contest := decide.Contest{
		Actor: readSide(f, "actor."), Opponent: &decide.Opponent{Side: readSide(f, "opponent.")},
		Cards: f.Cards("cards", "their-cards"), Coins: f.Coins("coins"), TypedTrait: true, RoundSince: roundSince(r),
	}
	contest.Actor.Trait = r.Shared.Trait
	contest.Opponent.Power = cmp.Or(f.Seq("opponent.card"), contest.Opponent.Power)
	return playShared(r, contest)
}

// newPINNeeded is for a shared phone that keeps no PIN, though it may have played a round.
const newPINNeeded text.Message = "Their last PIN has run out, or this phone no longer has it. Hand them the phone to type their next one."

// playShared sends a round of the shared phone's bout, and goes on to its result. If the round is left
// undecided it answers with a problem, so that the form stays on screen with all that was typed in it.
func playShared(r *pages.Request, contest decide.Contest) error {
	contest.Actor.Character, contest.Actor.As, contest.Actor.Nonce = r.Login.ID, r.Shared.Label, r.Fields.Nonce()
	contest.Opponent.Character, contest.Opponent.As, contest.Opponent.Nonce = r.Shared.Opponent, "", r.Fields.Nonce()
	if contest.Opponent.PIN = cmp.Or(r.Fields.Text("opponent.pin"), r.KeptPIN()); contest.Opponent.PIN == "" {
		r.Fields.Fail(problem.New(http.StatusUnprocessableEntity, "missing_field", "%s", newPINNeeded).In("opponent.pin"))
	}
	sent, err := pages.Send(r, contest, func(v view.Viewer, done engine.Done) (view.Contest, error) { return v.Contest(done.Entry) })
	if err != nil {
		if refused := problem.From(err); refused.Code == "overtaken" {
			return r.Done(r.URL("entries", refused.Entry), r.Catalogue.Say("This round was settled already, so it was not played again."))
		}
		return err
	}
	r.KeepPIN(contest.Opponent.PIN, sent.ID)
	if sent.Played == nil {
		field, why := whyUndecided(r, contest, sent.Opponent)
		return problem.New(http.StatusUnprocessableEntity, "undecided", "%s", text.Sentences(r.Catalogue.Say("Nothing is decided yet."), why)).In(field)
	}
	return r.Done(r.URL("entries", sent.ID), "")
}

// whyUndecided returns the field to correct, and what to do with it. stored is the opponent's side as the ledger took it.
func whyUndecided(r *pages.Request, sent decide.Contest, stored *view.Side) (field string, why text.Text) {
	const mostCoins = 3
	say, trait := r.Catalogue.Say, text.With("trait", stored.Trait)
	switch {
	case sent.Opponent.Power != 0 && stored.Power == nil:
		return "opponent.card", say("They do not hold that power card, or it is used up.")
	case r.Game.Has().Cards:
		return "cards", say("It is a tie. Each of you draw another card, and tap both.")
	case stored.Trait == "":
		return "coins", say("The ratings differ, so it takes more coins. Flip one more.")
	case len(sent.Coins) == 0 || len(sent.Coins) >= mostCoins:
		return "opponent.trait", say("They have no Trait “{trait}”. Spell it as on their sheet, or leave it empty to play with none.", trait)
	}
	return "coins", say("It takes more coins, or they have no Trait “{trait}”. Check the spelling, and flip one more.", trait)
}

// typedTrait returns a side's Trait as it is typed on a shared phone, where no Trait is an empty field.
func typedTrait(s view.Side) string { return pages.If(s.Trait != text.NoTrait, s.Trait) }

// sharers are the two players of a shared phone, by the names that both know.
type sharers struct{ Owner, Opponent text.Text }

func sharersOf(r *pages.Request, v view.Viewer) sharers {
	owner, _ := v.Sheet(r.Login.ID) // an owner under a label has no sheet here
	opponent, _ := v.Sheet(r.Shared.Opponent)
	return sharers{cmp.Or(text.Label(r.Shared.Label), text.Name(owner.Name)), text.Name(opponent.Name)}
}
