package projections

import (
	"cmp"
	"errors"

	"larpledger/events"
	"larpledger/rules"
	"larpledger/rules/chance"
	"larpledger/rules/flip"
	"larpledger/rules/sop"
)

// ErrSurplus says that a contest was decided before its cards or coins ran out.
var ErrSurplus = errors.New("more cards or coins than it took to decide it")

// The reasons why a contest cannot be played, whoever is named its winner.
var (
	ErrUsedUp    = errors.New("a power card that it shows is used up")
	ErrNoTries   = errors.New("the actor has no tries left at the obstacle")
	ErrWithdrawn = errors.New("the obstacle has been withdrawn")
)

// A Play is a contest that both sides are committed to. Its characters must exist.
type Play struct {
	Actor, Opponent *events.Side
	Difficulty      int
	Obstacle        *Obstacle // see [Play.Against]
	Modified        *events.ContestModified
	Yielded         bool
	Consent         events.Consent
	At              events.Time

	// The draw comes from Stream if there is one, and else from Rounds or Coins.
	Stream *chance.Stream
	Rounds []sop.Round
	Coins  []flip.Face
	Source events.Source

	// A Winner that a GM names wins, whatever the rules say.
	Winner rules.Side
	Reason string
}

func (p *Play) side(side rules.Side) *events.Side {
	if side == rules.Actor {
		return p.Actor
	}
	return p.Opponent
}

// Resolve judges a new contest by the sheets at its time, and returns its events from the first card or coin
// to the hit. The server calls Resolve to play a contest, and an audit calls it to check one. It returns the
// errors declared above, [ErrRetired], and the errors of package rules.
func (g *Game) Resolve(p Play) ([]events.Data, error) {
	if err := cmp.Or(g.checkNotRetired(&p), g.Now().At(p.At).checkLimits(&p)); err != nil {
		return nil, err
	}
	resolved := &events.ContestResolved{Consent: p.Consent, Source: p.Source, Yielded: p.Yielded, Reason: p.Reason}
	draws, outcome, err := g.phase.Rules().judge.resolve(g.Now(), &p, resolved)
	if p.Winner != "" && p.Winner != outcome.Winner {
		outcome = rules.Outcome{Winner: p.Winner, DecidedBy: rules.ByGM}
	} else if p.Winner == "" && err != nil {
		return nil, err
	}
	resolved.Winner, resolved.DecidedBy = outcome.Winner, outcome.DecidedBy
	resolved.Damage, resolved.Absorbed = g.Now().hit(&p, outcome.Winner, endOf(p.At))
	if resolved.Damage == 0 {
		return append(draws, resolved), nil
	}
	return append(draws, resolved, &events.DamageDealt{Character: p.side(outcome.Winner.Other()).Character, Amount: resolved.Damage}), nil
}

// checkLimits refuses a new contest that shows a used-up card, or tries an obstacle that is withdrawn or has no tries left.
func (r Reading) checkLimits(p *Play) error {
	for _, side := range []*events.Side{p.Actor, p.Opponent} {
		if card := r.shownCard(side, endOf(p.At)); card != nil && r.UsedUp(card) {
			return ErrUsedUp
		}
	}
	switch {
	case p.Obstacle == nil:
	case r.Withdrawn(p.Obstacle):
		return ErrWithdrawn
	case r.TriesLeft(p.Obstacle, r.game.byID[p.Actor.Character]) == 0:
		return ErrNoTries
	}
	return nil
}

// hit returns the damage that a winner deals, and how much of it the loser's
// cards absorb. An obstacle or a difficulty takes no damage.
func (r Reading) hit(p *Play, winner rules.Side, at position) (damage, absorbed int) {
	damage = p.side(winner).Deals()
	if damage == 0 {
		return 0, 0
	}
	loser := r.game.byID[p.side(winner.Other()).Character]
	if loser == nil {
		return 0, 0
	}
	return damage, r.absorbed(loser, damage, at)
}

// Rejudge returns what the rules would now make of a resolved contest, with the cards
// or coins that it had. It returns the errors of package rules.
func (r Reading) Rejudge(e *Entry) (rules.Outcome, error) {
	contest := r.Contest(e)
	return r.game.phase.Rules().judge.rejudge(r, &contest, e.position)
}

// asPlayed returns a resolved contest, to be judged again.
func (c *Contest) asPlayed() *Play {
	play := c.Play()
	play.Yielded = c.Played.Yielded
	return &play
}

// Hindrance returns why the opponent's state forbids a player's new contest, or "" if it does not.
func (g *Game) Hindrance(p Play) events.Hindrance {
	opponent := g.byID[p.Opponent.Character]
	switch _, err := g.Resolve(p); {
	case errors.Is(err, rules.ErrOpponentOut):
		return events.OpponentOut
	case err == nil && opponent != nil && !p.Actor.OwnDamage() && g.Now().Helpless(opponent, p.At):
		return events.OpponentCannotAgree
	}
	return ""
}
