package view

import (
	"fmt"
	"maps"
	"slices"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/text"
	"larpledger/rules"
	"larpledger/rules/flip"
	"larpledger/rules/plain"
	"larpledger/rules/sop"
)

// Warnings returns the signs that an entry was mistyped, for its preview. Only staff are told.
func (v Viewer) Warnings(id events.Seq) []text.Text {
	e := v.game.Entry(id)
	if e == nil || len(e.Parties) == 0 || !v.gate.Staff() {
		return nil
	}
	if ruling := e.Ruling(); ruling != nil {
		return append(v.nearTraits(e, ruling.Traits), v.deathsRestingOn(ruling)...)
	}
	if warning := TypedTwice(v.game, e); warning != "" {
		return []text.Text{warning}
	}
	return nil
}

// deathsRestingOn warns of each death that was declared at a contest, when a ruling voids or overrides that contest.
func (v Viewer) deathsRestingOn(ruling *events.RulingIssued) (warnings []text.Text) {
	contest := v.game.Entry(ruling.Target)
	if ruling.Kind != events.Void && ruling.Kind != events.Override || contest == nil || !contest.IsContest() {
		return nil
	}
	at, _ := contest.Placed()
	for _, c := range contest.Parties {
		for _, e := range c.Entries() {
			if d := e.Ruling(); d != nil && d.Status == rules.Dead && d.Character == c.ID && e.OccurredAt == at && v.r.Revocation(e) == nil {
				warnings = append(warnings, text.StaysDead(v.name(c.ID), e.ID))
			}
		}
	}
	return warnings
}

// nearTraits warns of each Trait that an adjustment would add, if the character has a Trait that is spelled almost the same.
func (v Viewer) nearTraits(adjust *projections.Entry, adjusted flip.Traits) (warnings []text.Text) {
	c := adjust.Parties[0]
	had := v.game.Now().Before(adjust.ID).At(adjust.OccurredAt).State(c).Traits
	for _, typed := range slices.Sorted(maps.Keys(adjusted)) {
		near := plain.NearMiss(typed, slices.Sorted(maps.Keys(had)))
		// A GM who changes both Traits knows that they are different.
		if _, both := adjusted[near]; near != "" && !both {
			warnings = append(warnings, text.NearAdjustedTrait(v.name(c.ID), typed, near, had[near]))
		}
	}
	return warnings
}

// TypedTwice warns if e may have been typed from the same paper slip as an earlier entry. Otherwise it returns "".
func TypedTwice(game *projections.Game, e *projections.Entry) text.Text {
	duplicate := duplicateOf(game, e)
	if duplicate == nil {
		return ""
	}
	return text.SlipTwice(e.Slip(), duplicate.Slip(), duplicate.ID, e.IsContest() || e.IsDispute())
}

// duplicateOf returns an earlier entry that is not void and may have been typed from the same paper slip as e, or nil.
func duplicateOf(game *projections.Game, e *projections.Entry) *projections.Entry {
	said := slipContent(game, e)
	if said == "" {
		return nil
	}
	for _, other := range e.Parties[0].Entries() {
		if other.ID >= e.ID {
			break
		}
		if MinuteOf(other.OccurredAt) == MinuteOf(e.OccurredAt) && slipContent(game, other) == said && !game.Now().Before(e.ID).Effect(other).Void {
			return other
		}
	}
	return nil
}

// MinuteOf returns the number of the minute that t falls in. A slip's time is only exact to the minute.
func MinuteOf(t events.Time) events.Time { return t / events.Time(events.Minute) }

// slipContent returns a string that is the same for two typings of one slip, even if the sides are
// swapped or the suits are left out. It is "" for a contest that was not played.
func slipContent(game *projections.Game, e *projections.Entry) string {
	if care, is := e.Data.(*events.CareSet); is {
		return fmt.Sprint(care.Character, " ", care.Care)
	}
	if e.IsDispute() {
		return disputeSlipContent(e)
	}
	if !e.IsContest() {
		return fmt.Sprint(e.Data.Type(), " ", e.Parties[0].ID, " ", game.Now().Before(e.ID+1).Effect(e).Amount)
	}
	contest := game.Now().Contest(e)
	if contest.Played == nil {
		return ""
	}
	sides := []string{contest.Actor.Character, contest.Opponent.Character}
	for _, round := range contest.Rounds() {
		for i, card := range []sop.Card{round.Actor, round.Opponent} {
			sides[i] += fmt.Sprint(" ", card.Rank())
		}
	}
	slices.Sort(sides)
	if len(contest.Cards)+len(contest.Coins) == 0 {
		sides = append(sides, contest.Side(contest.Played.Winner).Character)
	}
	return fmt.Sprint(sides, contest.Coins, contest.Difficulty, e.Data.(*events.ContestOpened).Obstacle)
}

// disputeSlipContent is slipContent for a dispute. It is "" for a dispute with no real coin, which cannot have come from paper.
func disputeSlipContent(e *projections.Entry) string {
	if !e.HasRealCoin() {
		return ""
	}
	d := e.Data.(*events.DisputeRaised)
	favoured, other := d.Character, d.Against
	if e.Coin == flip.Tails {
		favoured, other = other, favoured
	}
	return fmt.Sprint(e.Data.Type(), " ", favoured, " ", other)
}
