package brawl

import (
	"cmp"
	"slices"
	"strings"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/problem"
	"larpledger/projections/text"
	"larpledger/rules/flip"
)

// MaxNumbers is the most that a GM can give the larger side. Both rule sets allow it.
const MaxNumbers = 4

// ErrOutdated says that orders were given for other fighters or moves than the brawl now has.
var ErrOutdated = problem.Conflict("overtaken", "Nothing was played, because the fighters or their moves have changed. Check the board, and play the round again.")

// Orders are what a GM chose for one round.
type Orders struct {
	Moves   map[string]Move `json:"moves"` // by character
	Numbers *int            `json:"numbers"`
	After   events.Seq      `json:"after"` // the ledger's head when the GM saw the board
	Nonce   string          `json:"nonce"`
	Draws   map[string]Draw `json:"draws,omitzero"` // by attacker. If any attack has a real draw, the server draws for none
}

// A Draw is the real cards or coins of one attack.
type Draw struct {
	Cards [][]decide.CardText `json:"cards,omitzero"`
	Coins []flip.Face         `json:"coins,omitzero"`
}

// drawnFor returns an attack with its real draw, or else with the nonce for the server's.
func (o Orders) drawnFor(attack decide.Contest, ruleset projections.Ruleset) decide.Contest {
	if len(o.Draws) == 0 {
		attack.Actor.Nonce = o.Nonce
		return attack
	}
	// The list must not be nil even if nothing was typed for this attack, or the server would draw instead.
	if draw := o.Draws[attack.Actor.Character]; ruleset.Cards {
		attack.Cards = append([][]decide.CardText{}, draw.Cards...)
	} else {
		attack.Coins = append([]flip.Face{}, draw.Coins...)
	}
	return attack
}

// Follow makes the orders b's plan, so that the next round starts from them. A move with no label keeps the one that is planned.
func (b *Brawl) Follow(o Orders) {
	b.Fighters, b.Numbers = slices.Clone(b.Fighters), o.Numbers
	for i, f := range b.Fighters {
		if move, given := o.Moves[f.Character]; given {
			move.As = cmp.Or(move.As, f.Move.As)
			b.Fighters[i].Move = move
		}
	}
}

// Check returns a problem unless the orders fit b as it now is. So of two GMs who see the same board, only the first plays its round.
func (b Brawl) Check(o Orders, game *projections.Game, now events.Time) error {
	if len(b.Fighters) == 0 {
		return problem.NotFound("Nothing was played, because a GM has ended this brawl.")
	}
	if last := b.History(game).Last; last > o.After {
		return problem.Conflict("overtaken", "That round has just been played, so it was not played again. Read its results first.").About(last)
	}
	if o.Numbers != nil && (*o.Numbers < 0 || *o.Numbers > MaxNumbers) {
		return problem.Invalid("numbers", "must be from 0 to %d", MaxNumbers)
	}
	if !slices.Equal(game.Now().AsOf(o.After).UnstruckMoves(), game.Now().UnstruckMoves()) { // the board showed other numbers
		return ErrOutdated
	}
	unordered := func(f Fighter) bool { _, given := o.Moves[f.Character]; return !given }
	if slices.ContainsFunc(b.Lineup(game, now).Standing, unordered) {
		return ErrOutdated
	}
	for character, move := range o.Moves {
		if !b.allows(game, character, move) || move.Power != 0 && !canShow(game, character, move.Power, now) {
			return ErrOutdated
		}
	}
	return nil
}

// allows reports whether a character is in the brawl, and its target and its move are still there. The round itself checks the rest.
func (b Brawl) allows(game *projections.Game, character string, m Move) bool {
	f, c := b.Fighter(character), game.Character(character)
	if f == nil || f.Left || c == nil {
		return false
	}
	if target := b.Fighter(m.Target); !m.Holds && (target == nil || target.Side == f.Side) {
		return false
	}
	if game.Phase().Rules().Attributes {
		return m.fits(game.Phase().House())
	}
	_, has := game.Now().State(c).Traits[m.Trait]
	return has || m.Trait == ""
}

// A Round is the command that plays a brawl's next round. Its idempotency key is matched against its orders alone, so
// sending it again with its key gets the first answer, however the brawl has changed since.
type Round struct {
	decide.Composite `json:"-"`
	Orders           Orders `json:"orders"`
}

// Terms implements [decide.Command].
func (Round) Terms() decide.Terms {
	terms := decide.Round{}.Terms()
	terms.Kind = "brawl_round"
	return terms
}

// Round returns the command that plays b's next round as the orders say.
func (b Brawl) Round(o Orders) Round {
	return Round{Orders: o, Composite: func(s decide.Steps) error {
		if err := b.Check(o, s.Game, s.Now); err != nil {
			return err
		}
		ordered := b
		ordered.Follow(o)
		contests := ordered.Lineup(s.Game, s.Now).contests(o, s.Game.Phase().Rules())
		if len(contests) == 0 {
			return problem.Conflict("not_playing", "Nothing was played, because nobody has anyone to attack.")
		}
		return s.Step(decide.Round{Contests: contests, Locate: func(i int, p *problem.Problem) *problem.Problem { return inAttack(s.Game, contests[i], p) }})
	}}
}

// inAttack makes a problem name the attack that it is about. Its field is then a fighter's id and one of that fighter's orders, as in "joey.cards".
func inAttack(game *projections.Game, attack decide.Contest, p *problem.Problem) *problem.Problem {
	name := func(id string) text.Text { return text.Name(game.Now().Profile(game.Character(id)).Name) }
	named := p.Prefaced(text.Say("Nothing was played. %s attacks %s:", name(attack.Actor.Character), name(attack.Opponent.Character)))
	if field, found := strings.CutPrefix(p.Field, "opponent."); found {
		return named.In(attack.Opponent.Character + "." + field)
	}
	return named.In(attack.Actor.Character + "." + strings.TrimPrefix(p.Field, "actor."))
}
