package player

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"larpledger/api/commands/decide"
	"larpledger/api/pages"
	"larpledger/events"
	"larpledger/projections/problem"
	"larpledger/projections/text"
	"larpledger/projections/view"
	"larpledger/rules/flip"
	"larpledger/rules/sop"
)

// The values of a form's move, besides [pages.OwnMove] and those of [pages.MoveKey].
const (
	proposedMove = "proposed" // whatever the actor proposed, or an obstacle takes
	traitMove    = "trait:"   // before the Trait's name
)

func traitMoves(r *pages.Request, traits flip.Traits) (all []pages.MoveFace) {
	add := func(name, label string, rating int) {
		all = append(all, pages.MoveFace{Key: traitMove + name, Label: label, Hint: r.Say("rated {rating}", text.With("rating", rating))})
	}
	for _, name := range slices.Sorted(maps.Keys(traits)) {
		add(name, text.Isolate(name), traits[name])
	}
	add(text.NoTrait, r.Say(text.NoTrait), flip.DefaultRating)
	return all
}

// choices are what one side of a contest can pick from.
type choices struct {
	Prefix   string // of the side's field names, which are those of the command
	Moves    []pages.MoveFace
	Powers   []view.Power
	Conceal  bool      // the side may be played under a label
	Proposed *int      // the damage in a challenge, which stands whichever of the rulebook's moves is picked
	Against  int       // how many challenges a move accepts at once, or 0 for one
	Last     view.Side // this side in the round before, which the form starts from
}

// choicesOf returns the choices of r's login, whose sheet self is. It must not be called while the game is locked.
func choicesOf(r *pages.Request, prefix string, self view.Sheet, last view.Side) choices {
	if self.Health == nil {
		return choices{Prefix: prefix, Moves: traitMoves(r, self.Traits), Last: last}
	}
	powers := slices.DeleteFunc(slices.Clone(self.Powers), view.Power.UsedUp)
	return choices{Prefix: prefix, Moves: r.MoveFaces(), Powers: powers, Conceal: r.Can().Conceal(self.ID).OK, Last: last}
}

// pickedCard returns the power card that the form starts with, or 0.
func (c choices) pickedCard() events.Seq { return stillHeld(c.Last, c.Powers) }

// lastMove returns the key of the SOP move in the round before, or "" if there was none, or a GM has changed it since.
func (c choices) lastMove(r *pages.Request) string {
	if m, has := pages.MoveOf(r.Game.House, c.Last); has {
		return pages.MoveKey(m)
	}
	return pages.If(c.Last.Attribute != "" && c.Last.Move == "", pages.OwnMove)
}

// ownLast returns the side in the round before if the player described it themselves, for the fields to start from.
func (c choices) ownLast(r *pages.Request) view.Side {
	if c.Last.Attribute != "" && c.lastMove(r) != pages.OwnMove {
		return view.Side{}
	}
	return c.Last
}

// overridden reports whether the damage that was proposed takes the place of each move's. A game's own moves keep theirs.
func (c choices) overridden(r *pages.Request) bool {
	return c.Proposed != nil && !r.Game.House.OwnMoves()
}

// ownDamage returns what the field for an action's damage starts with. An answer with none would keep a move that was proposed.
func (c choices) ownDamage(r *pages.Request) string {
	return cmp.Or(pages.ValueOf(c.Proposed), pages.If(r.Game.House.OwnMoves() && c.Prefix == "", "0"))
}

// readSide returns the side whose fields start with prefix.
func readSide(f *pages.Fields, prefix string) decide.Side {
	side, isMove := f.Move(prefix + "move")
	key := f.Text(prefix + "move")
	trait, isTrait := strings.CutPrefix(key, traitMove)
	switch {
	case isMove:
	case isTrait:
		side = decide.Side{Trait: trait, Action: f.Text(prefix + "action")}
	case key == pages.OwnMove:
		side = decide.Side{
			Action: f.Text(prefix + "action"), Trait: f.Text(prefix + "trait"), Damage: f.Number(prefix + "damage"),
			Attribute: sop.Attribute(f.Text(prefix + "attribute")), Weapon: sop.Weapon(f.Text(prefix + "weapon")),
		}
	case key != proposedMove:
		f.Fail(problem.Missing(prefix+"move", "pick an action"))
	}
	side.Power, side.As = f.Seq(prefix+"power"), f.Text(prefix+"as")
	return side
}

// readAcceptance returns the side with which a form accepts a challenge.
func readAcceptance(r *pages.Request) (decide.Side, error) {
	side := readSide(r.Fields, "")
	return pages.Read(r, func(v view.Viewer) (decide.Side, error) {
		side.Nonce, side.As = r.Fields.Nonce(), cmp.Or(side.As, pages.LabelOfCard(v, side.Power))
		return side, nil
	})
}

// repeat returns a side to be played again, without its card or label, which an opponent may not propose.
func repeat(s *view.Side) decide.Side {
	side := decide.Side{Character: s.Character, Action: s.Action, Move: s.Move, Attribute: s.Attribute, Trait: s.Trait, Weapon: s.Weapon, Damage: s.Damage}
	if s.Move == "" {
		side.Damage = pages.AgreedDamage(*s)
	}
	return side
}

// moveChanged reports whether a side played one of the game's own moves, which a GM has since changed or taken away.
func moveChanged(r *pages.Request, s *view.Side) bool {
	_, has := pages.MoveOf(r.Game.House, *s)
	return s.Move != "" && !has
}
