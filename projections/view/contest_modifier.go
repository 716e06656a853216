package view

import (
	"cmp"

	"larpledger/events"
	"larpledger/projections/text"
)

// A ConditionModifier is what one of a character's conditions added in a contest.
type ConditionModifier struct {
	ID       events.Seq `json:"id"`
	Name     string     `json:"name"`
	Modifier int        `json:"modifier"`
}

// showConditions lists the conditions that counted for a side, and returns the side's value or rating. A condition
// is its holder's secret. So anyone else gets no list, and a value that has the conditions counted into it.
func (v Viewer) showConditions(s *events.Side, f events.Figures, out *Side) (value int) {
	value = f.Value
	for _, m := range f.Modifiers {
		switch {
		case m.Condition == 0:
		case v.gate.Owns(v.game.Character(s.Character)):
			out.Conditions = append(out.Conditions, ConditionModifier{m.Condition, v.conditionName(m.Condition), m.Amount})
		default:
			value += m.Amount
		}
	}
	return value
}

// showRating fills in a side's figures in Flip.
func (v Viewer) showRating(s *events.Side, f events.Figures, out *Side) {
	out.Rating = v.showConditions(s, f, out)
	out.Default = new(f.Default && out.Rating == f.Value)
}

// ModifiedRating returns the rating that a side played at in Flip, with all its modifiers.
func (s *Side) ModifiedRating() int {
	rating := s.Rating + s.Modifier
	for _, c := range s.Conditions {
		rating += c.Modifier
	}
	return rating
}

// TRANSLATORS: Each follows a figure, as in "7 + Strength 2 − 1 wounded = 8". Choose a noun.
var (
	woundedTerm   = text.Tell("term of a sum|wounded")
	powerTerm     = text.Tell("term of a sum|power card")
	modifierTerm  = text.Tell("term of a sum|modifier")
	conditionTerm = text.Tell("term of a sum|condition")
)

// modifiers gives all that a side adds to its attribute or its rating, each as a term of a sum.
func (s SideWords) modifiers() text.Text {
	terms := text.Term(-orZero(s.Penalty), woundedTerm) + text.Term(s.Bonus, powerTerm) + text.Term(s.Modifier, modifierTerm)
	for _, c := range s.Conditions {
		terms += text.Term(c.Modifier, cmp.Or(text.Name(c.Name), conditionTerm))
	}
	return terms
}

// Given tells of the modifier that a GM gave a side, with the reason. It is empty if there is none.
func (s SideWords) Given() text.Text { return text.Modifier(s.Modifier, s.Why) }
