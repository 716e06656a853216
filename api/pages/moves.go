package pages

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"larpledger/api/commands/decide"
	"larpledger/projections/text"
	"larpledger/projections/view"
	"larpledger/rules/sop"
)

// OwnMove is the value of a form's move when the form's other fields describe the side.
const OwnMove = "own"

// usualIcons has the icon of each of the rulebook's moves, by its key.
var usualIcons = map[string]string{"punch": "fist", "knife": "knife", "sword": "sword", "gun": "crosshair", "dodge": "wind", "wits": "brain"}

// A MoveFace is a move or a Trait, as its button shows it.
type MoveFace struct {
	Key, Icon   string
	Label, Hint string // ready to be shown
	Damage      int
}

// MoveFaces returns the buttons for an SOP game's moves.
func (r *Request) MoveFaces() []MoveFace {
	faces := make([]MoveFace, len(r.Game.House.Moves))
	for i, m := range r.Game.House.Moves {
		faces[i] = MoveFace{MoveKey(m), moveIcon(m), r.MoveName(m), r.AttributeName(m.Attribute), m.Damage}
	}
	return faces
}

// Under returns a copy of r that shows the game under other rules, for a preview.
func (r *Request) Under(house sop.House) *Request {
	other := *r
	other.Game.House = house
	return &other
}

// MoveName returns a move's name, ready to be shown.
func (r *Request) MoveName(m sop.Move) string { return r.Tell(text.Move(m)) }

// moveIcon lets a move that a game has kept from the rulebook keep its icon too.
func moveIcon(m sop.Move) string {
	usual := m
	if m.Own() {
		usual, _ = sop.Rulebook.Move(m.Name)
	}
	return cmp.Or(usualIcons[usual.Key], Either(m.Damage > 0, "swords", "sparkles"))
}

// MoveKey returns the value that a form sends for a move. It holds all that the move's
// button says, so that the command is refused if a GM has changed the move meanwhile.
func MoveKey(m sop.Move) string {
	if !m.Own() {
		return m.Key
	}
	return fmt.Sprintf("%d:%s:%s", m.Damage, m.Attribute, m.Name)
}

// Move returns the side that plays the move in a field, and reports whether the field holds a [MoveKey].
func (f *Fields) Move(name string) (decide.Side, bool) {
	key := f.Text(name)
	for _, m := range sop.Rulebook.Moves {
		if m.Key == key {
			return decide.SideOf(m), true
		}
	}
	digits, rest, _ := strings.Cut(key, ":")
	attribute, move, whole := strings.Cut(rest, ":")
	damage, err := strconv.Atoi(digits)
	if err != nil || !whole || move == "" {
		return decide.Side{}, false
	}
	return decide.SideOf(sop.Move{Name: move, Attribute: sop.Attribute(attribute), Damage: damage}), true
}

// MoveOf returns the move that a side played, and reports whether the game has that move now, with the same numbers.
func MoveOf(house sop.House, s view.Side) (sop.Move, bool) {
	for _, m := range house.Moves {
		named := s.Move == m.Name && s.Damage != nil && *s.Damage == m.Damage
		described := s.Move == "" && !m.Own() && s.Action == m.Action && s.Weapon == m.Weapon
		if s.Attribute == m.Attribute && (named || described) {
			return m, true
		}
	}
	return sop.Move{}, false
}
