package projections

import (
	"slices"

	"larpledger/events"
	"larpledger/rules"
	"larpledger/rules/flip"
	"larpledger/rules/sop"
)

// A Ruleset says what one rule set has and does. Code should ask whether a
// rule set has a feature, and not which rule set it is.
type Ruleset struct {
	ID   events.Ruleset
	Name string

	Attributes bool // a character has attributes, and each side of a contest names one
	Health     bool // weapons, damage, care, healing and ticks
	Powers     bool // power cards
	Cards      bool // contests are drawn from a deck, under house rules
	Traits     bool // a character has Traits, and each side of a contest names one
	Coins      bool // contests are decided by coins
	Difficulty bool // a GM's number can stand in for an opponent

	MaxModifier int // the most that one modifier adds or takes off

	judge judge
}

// A judge decides a rule set's contests.
type judge interface {
	// resolve plays a new contest, fills in the figures of resolved, and returns the cards or coins.
	resolve(r Reading, p *Play, resolved *events.ContestResolved) ([]events.Data, rules.Outcome, error)
	// rejudge decides a resolved contest again, on the sheets at a position.
	rejudge(r Reading, c *Contest, at position) (rules.Outcome, error)
	// stands reports whether a contest's result still holds, on the sheets at a position.
	stands(r Reading, c *Contest, at position) bool
	// odds returns the actor's chance of winning a contest, on the sheets at a position.
	odds(r Reading, p Play, at position) float64
}

var rulesets = []Ruleset{
	{ID: events.SOP, Name: "SOP", Attributes: true, Health: true, Powers: true, Cards: true, MaxModifier: sop.MaxModifier, judge: sopJudge{}},
	{ID: events.Flip, Name: "Flip", Traits: true, Coins: true, Difficulty: true, MaxModifier: flip.MaxModifier, judge: flipJudge{}},
}

// Rulesets returns every rule set that a game can play.
func Rulesets() []Ruleset { return slices.Clone(rulesets) }

// RulesetOf returns the rule set with an id. An unknown rule set has no name and no features, and decides no contest.
func RulesetOf(id events.Ruleset) Ruleset {
	for _, known := range rulesets {
		if known.ID == id {
			return known
		}
	}
	return Ruleset{ID: id, judge: noJudge{}}
}

// Rules returns the rule set that the game plays.
func (p *Phase) Rules() Ruleset { return RulesetOf(p.Ruleset) }

type noJudge struct{}

func (noJudge) resolve(Reading, *Play, *events.ContestResolved) ([]events.Data, rules.Outcome, error) {
	return nil, rules.Outcome{}, rules.ErrUndecided
}

func (noJudge) rejudge(Reading, *Contest, position) (rules.Outcome, error) {
	return rules.Outcome{}, rules.ErrUndecided
}

func (noJudge) stands(Reading, *Contest, position) bool { return false }

func (noJudge) odds(Reading, Play, position) float64 { return 0 }
