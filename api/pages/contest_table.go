package pages

import (
	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/text"
	"larpledger/projections/view"
	"larpledger/rules"
	"larpledger/rules/flip"
	"larpledger/rules/sop"
)

// A table is a contest laid out for [Contest] to show. It works nothing out.
type table struct {
	ID                      events.Seq
	OccurredAt              events.Time
	Verdict, Detail, Needed text.Text
	Success                 string
	Sides                   [2]tableSide
	Coins                   []flip.Face
	Ties, Spares            []view.Round // the pairs before and after the one that is shown large
	Marks                   []text.Text
}

// A tableSide is one side of a table.
type tableSide struct {
	Label                       text.Text
	Action                      string
	Mask                        string // the label that it played under, if its name is shown
	Power                       *view.Power
	Card                        sop.Card
	Total, Sum, Declared, Given text.Text
	Won, Prevails, FaceDown     bool
}

func tableOf(c *view.Contest) *table {
	words := c.Words()
	t := &table{
		ID: c.ID, OccurredAt: c.OccurredAt, Success: c.Success, Coins: c.Coins,
		Verdict: words.Verdict(), Detail: words.Detail(), Needed: words.Needed(), Marks: words.Tags(),
	}
	var large view.Round
	if rounds, i := roundsOf(c); len(rounds) > 0 {
		t.Ties, large, t.Spares = rounds[:i], rounds[i], rounds[i+1:]
	}
	t.Sides = [2]tableSide{tableSideOf(c, rules.Actor, large.Actor), tableSideOf(c, rules.Opponent, large.Opponent)}
	return t
}

// roundsOf returns a contest's pairs of cards, and the index of the pair that decided it.
// Of a late fight that is not judged yet, only the first pair is sure to count.
func roundsOf(c *view.Contest) (rounds []view.Round, deciding int) {
	if c.Late != nil && c.Played == nil {
		for _, pair := range c.Late.Cards {
			rounds = append(rounds, view.Round{Actor: view.Draw{Card: pair[0]}, Opponent: view.Draw{Card: pair[1]}})
		}
		return rounds, 0
	}
	for i, round := range c.Rounds {
		if !round.Needless {
			deciding = i
		}
	}
	return c.Rounds, deciding
}

func tableSideOf(c *view.Contest, which rules.Side, draw view.Draw) tableSide {
	side := c.Side(which)
	s := tableSide{
		Label: side.Called(), Action: side.Action, Power: side.Power, Card: draw.Card,
		Prevails: c.Prevailing == which && c.Obstacle == nil,
		Won:      c.Effective != nil && c.Effective.Winner == which,
		FaceDown: c.State == projections.Pending && side.Damage != nil, // a view has damage only where there are cards
	}
	if side.Name != "" {
		s.Mask = side.As
	}
	words := side.Words()
	if c.Played != nil {
		s.Total, s.Sum = words.Sum(draw)
	}
	switch {
	case s.Total != "":
		s.Declared, s.Given = words.Arms(), words.Given()
	case which == rules.Opponent && c.Opponent == nil:
		s.Total = text.Difficulty(c.Difficulty)
	default:
		s.Declared = words.Declared()
	}
	return s
}

// AgreedDamage returns the damage that a side declared, or nil if that is the weapon's own damage.
func AgreedDamage(s view.Side) *int {
	if declared := (events.Side{Move: s.Move, Weapon: s.Weapon, Damage: s.Damage}); declared.OwnDamage() {
		return nil
	}
	return s.Damage
}
