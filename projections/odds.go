package projections

import (
	"slices"

	"larpledger/events"
	"larpledger/rules"
	"larpledger/rules/sop"
)

// Odds returns the chance that the actor had of winning, by the figures that the contest was played with.
// It reports false unless cards or coins decided the contest.
func (c *Contest) Odds() (odds float64, drawn bool) {
	if c.Played == nil {
		return 0, false
	}
	switch c.Played.DecidedBy {
	case rules.ByTotal, rules.ByEndurance:
		return sop.Odds(PlayedFigures(c.Played.Actor), PlayedFigures(c.Played.Opponent)), true
	case rules.ByCoins:
		return c.FlipContest().Odds(), true
	}
	return 0, false
}

// playedOdds is [Contest.Odds], but also knows the odds of a contest whose ratings were too far apart for a coin.
func (c *Contest) playedOdds() (odds float64, known bool) {
	if c.Played != nil && c.Played.DecidedBy == rules.ByOutmatched {
		return c.FlipContest().Odds(), true
	}
	return c.Odds()
}

// OddsWithout returns the chance that the actor would have had without one condition's modifier. If condition
// is 0, it leaves out the modifiers that a GM gave instead. It reports false unless the contest's figures decided it.
func (c *Contest) OddsWithout(condition events.Seq) (odds float64, known bool) {
	if c.Played == nil {
		return 0, false
	}
	without := *c
	without.Played = new(*c.Played)
	for _, f := range []*events.Figures{&without.Played.Actor, &without.Played.Opponent} {
		f.Modifiers = slices.DeleteFunc(slices.Clone(f.Modifiers), func(m events.Modifier) bool { return m.Condition == condition })
	}
	return without.playedOdds()
}

// FairOdds returns the chance that the actor of a contest would have had if the rules had decided it: with no
// yield, no refusal and no named winner. A side that named no attribute is taken to use the other side's
// attribute, or else its own best. A side that named no Trait is taken to use its best Trait.
func (r Reading) FairOdds(e *Entry) float64 {
	contest := r.Contest(e)
	if odds, known := contest.playedOdds(); known {
		return odds
	}
	return r.game.phase.Rules().judge.odds(r.Before(e.position.seq), contest.Play(), e.position)
}

// UnmodifiedOdds is [Reading.FairOdds] without the modifiers that a GM gave in the contest.
func (r Reading) UnmodifiedOdds(e *Entry) float64 {
	contest := r.Contest(e)
	if contest.Modified == nil {
		return r.FairOdds(e)
	}
	if odds, known := contest.OddsWithout(0); known {
		return odds
	}
	play := contest.Play()
	play.Modified = nil
	return r.game.phase.Rules().judge.odds(r.Before(e.position.seq), play, e.position)
}
