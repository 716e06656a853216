package sop

// MaxMargin is the most by which one card can beat another: a joker against an ace.
const MaxMargin = 12

// margins counts the rounds that a deck can deal, by the actor's card less the opponent's, from -MaxMargin.
var margins = func() (rounds [2*MaxMargin + 1]int) {
	for i, actor := range deck {
		for j, opponent := range deck {
			if i != j {
				rounds[Round{actor, opponent}.Margin()+MaxMargin]++
			}
		}
	}
	return rounds
}()

// Margin returns the value of the actor's card less the value of the opponent's.
func (r Round) Margin() int { return r.Actor.Value() - r.Opponent.Value() }

// RoundsWithMargin returns how many of the rounds that a deck can deal have a margin, from -[MaxMargin] to [MaxMargin].
func RoundsWithMargin(margin int) int { return margins[margin+MaxMargin] }

// Odds returns the actor's exact chance of winning a draw.
func Odds(actor, opponent Figures) float64 {
	const anyCard Card = "A"
	lead := actor.Total(anyCard) - opponent.Total(anyCard)
	won, lost := 0, 0 // a round that is neither is drawn again, so it does not change the odds
	for i, rounds := range margins {
		ahead := i - MaxMargin + lead
		if ahead == 0 {
			ahead = actor.Endurance - opponent.Endurance
		}
		if ahead > 0 {
			won += rounds
		} else if ahead < 0 {
			lost += rounds
		}
	}
	return float64(won) / float64(won+lost)
}

// Best returns the attribute with the highest value.
func (a Attributes) Best() Attribute {
	best := Warfare
	for name, value := range a.All() {
		if value > a.Of(best) {
			best = name
		}
	}
	return best
}
