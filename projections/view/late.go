package view

import (
	"slices"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/text"
	"larpledger/rules/flip"
	"larpledger/rules/sop"
)

// Late is the real draw of a late fight, as its actor noted it.
type Late struct {
	Cards [][]sop.Card `json:"cards,omitzero" doc:"SOP: a pair for each round, the actor's first."`
	Coins []flip.Face  `json:"coins,omitzero" doc:"Flip."`

	Accepted bool `json:"-"`
}

// showLate adds what was noted of a late fight. The actor typed only the number of the opponent's power card, and
// may have guessed it. So the actor is shown that card only once the opponent has accepted.
func (v Viewer) showLate(e *projections.Entry, c *projections.Contest, out *Contest) {
	if c.Noted == nil || out.Opponent == nil {
		return
	}
	out.Late = &Late{Coins: c.Noted.Coins, Accepted: c.Agreed()}
	for _, round := range projections.RoundsOf(c.Noted.Cards) {
		out.Late.Cards = append(out.Late.Cards, []sop.Card{round.Actor, round.Opponent})
	}
	if !c.Agreed() && !v.gate.Owns(e.Parties[1]) {
		out.Opponent.Power = nil
	}
}

// SameFight returns the nearest other contest that the two sides of a late fight have at about its time, or nil.
// Both may have noted the same fight. Only a contest that counts or still waits, and names both to the caller, is found.
func (v Viewer) SameFight(id events.Seq) *Contest {
	late := v.gate.Entry(id)
	if late == nil || !late.IsLateFight() || len(late.Parties) < 2 {
		return nil
	}
	namesBoth := func(e *projections.Entry) bool {
		return !slices.ContainsFunc(late.Parties, func(c *projections.Character) bool { return !v.gate.Names(e, c) })
	}
	if !namesBoth(late) {
		return nil
	}
	var nearest *projections.Entry
	least := events.Time(projections.FightGap)
	for _, e := range late.Parties[0].Entries() {
		gap := max(v.occurredAt(e)-late.OccurredAt, late.OccurredAt-v.occurredAt(e))
		if e == late || !e.IsContest() || e.IsOtherRoundOf(late) || gap > least || !v.visible(e) || !namesBoth(e) {
			continue
		}
		if stage := v.r.Contest(e).Stage; stage == projections.Pending || stage == projections.Resolved && !v.r.Effect(e).Void {
			nearest, least = e, gap
		}
	}
	if nearest == nil {
		return nil
	}
	return new(v.contest(nearest))
}

// noted tells the draw of a late fight that has no result. A result tells the draw itself.
func (c ContestWords) noted() text.Text {
	if c.Late == nil || c.Played != nil {
		return ""
	}
	var drawn text.Text
	for _, pair := range c.Late.Cards {
		round := text.Tell("{actor} drew {card} and {opponent} drew {other}", text.With("actor", c.actor().who), text.With("card", text.CardName(pair[0])),
			text.With("opponent", c.opponent().who), text.With("other", text.CardName(pair[1])))
		if drawn != "" {
			// TRANSLATORS: Each is a whole clause, such as "Joey drew a 7 and Sal drew a 7".
			round = text.Tell("{earlier}; then {later}", text.With("earlier", drawn), text.With("later", round))
		}
		drawn = round
	}
	if len(c.Late.Coins) > 0 {
		drawn = text.Tell("the coins fell {faces}", text.With("faces", facesOf(c.Late.Coins)))
	}
	// TRANSLATORS: {draw} is a whole clause, such as "the coins fell heads, tails". Put it after a colon if you need to.
	noted := text.Tell("As noted, {draw}.", text.With("draw", drawn))
	undecided := text.Tell("a contest|It was accepted, but the rules cannot decide it on the sheets of its time.")
	return text.Sentences(noted, text.If(c.WaitingFor == projections.TheGMs, undecided))
}
