package projections

import (
	"cmp"
	"errors"
	"slices"

	"larpledger/events"
	"larpledger/rules"
	"larpledger/rules/chance"
	"larpledger/rules/flip"
	"larpledger/rules/sop"
)

// ErrSurplus says that a contest was decided before its cards or coins ran out.
var ErrSurplus = errors.New("more cards or coins than it took to decide it")

// A Play is a contest that both sides are committed to. Its characters must exist.
type Play struct {
	Actor, Opponent *events.Side
	Difficulty      int
	Yielded         bool
	Consent         events.Consent
	At              events.Time

	// The draw comes from Stream if there is one, and else from Rounds or Coins.
	Stream *chance.Stream
	Rounds []sop.Round
	Coins  []flip.Face
	Source events.Source

	// A Winner that a GM names stands, whatever the rules say.
	Winner rules.Side
	Reason string
}

// Resolve judges a new contest on the state at its place, and returns its
// events from the first card or coin to the hit. The server calls it to play,
// and an audit to check. Its errors are [ErrSurplus] and those of package rules.
func (g *Game) Resolve(p Play) ([]events.Data, error) {
	resolved := &events.ContestResolved{Consent: p.Consent, Source: p.Source, Yielded: p.Yielded, Reason: p.Reason}
	judge := g.Now().resolveSOP
	if g.phase.Ruleset == events.Flip {
		judge = g.Now().resolveFlip
	}
	draws, outcome, err := judge(&p, resolved)
	if p.Winner != "" && p.Winner != outcome.Winner {
		outcome = rules.Outcome{Winner: p.Winner, DecidedBy: rules.ByGM}
	} else if p.Winner == "" && err != nil {
		return nil, err
	}
	winner, loser := p.Actor, p.Opponent
	if outcome.Winner == rules.Opponent {
		winner, loser = loser, winner
	}
	resolved.Winner, resolved.DecidedBy, resolved.Damage = outcome.Winner, outcome.DecidedBy, winner.Deals()
	if resolved.Damage == 0 {
		return append(draws, resolved), nil
	}
	return append(draws, resolved, &events.DamageDealt{Character: loser.Character, Amount: resolved.Damage}), nil
}

func (r Reading) resolveSOP(p *Play, resolved *events.ContestResolved) ([]events.Data, rules.Outcome, error) {
	contest := r.sopContest(p, endOf(p.At))
	rounds, used := p.Rounds, 0
	outcome, err := contest.Judge(func(yield func(sop.Round) bool) {
		for more := true; more && (p.Stream != nil || used < len(rounds)); used++ {
			if p.Stream != nil {
				rounds = append(rounds, sop.Deal(p.Stream.Below))
			}
			more = yield(rounds[used])
		}
	})
	if err == nil && used < len(rounds) {
		err = ErrSurplus
	}
	actor, opponent := contest.Figures(rules.Actor), contest.Figures(rules.Opponent)
	resolved.Actor, resolved.Opponent, resolved.Prevailing = stored(actor), stored(opponent), contest.Prevailing()
	draws := make([]events.Data, 0, 2*len(rounds)+2)
	for _, round := range rounds {
		draws = append(draws,
			&events.CardDrawn{Card: round.Actor, Character: p.Actor.Character, Source: p.Source, Total: actor.Total(round.Actor)},
			&events.CardDrawn{Card: round.Opponent, Character: p.Opponent.Character, Source: p.Source, Total: opponent.Total(round.Opponent)},
		)
	}
	return draws, outcome, err
}

func stored(f sop.Figures) events.Figures {
	return events.Figures{Value: f.Value, Wounded: f.Wounded, Endurance: f.Endurance}
}

func (r Reading) sopContest(p *Play, at place) sop.Contest {
	fighter := func(side *events.Side) sop.Fighter {
		c := r.game.byID[side.Character]
		s := r.before(c, at)
		f := sop.Fighter{Health: s.Health, Status: s.Status, Attribute: side.Attribute}
		if card := c.Power(side.Power); card != nil && card.heldAt(at) {
			f.Power = sop.Power{Color: card.Color, Wins: card.Wins}
		}
		return f
	}
	return sop.Contest{
		Actor: fighter(p.Actor), Opponent: fighter(p.Opponent), Yielded: p.Yielded,
		UseMaximum: r.game.phase.HouseRules.Attributes == events.MaximumAttributes,
	}
}

func (r Reading) resolveFlip(p *Play, resolved *events.ContestResolved) ([]events.Data, rules.Outcome, error) {
	contest, figures := r.flipContest(p, endOf(p.At))
	resolved.Actor, resolved.Opponent = figures[0], figures[1]
	coins := p.Coins
	for p.Stream != nil && len(coins) < contest.Coins() {
		coins = append(coins, flip.Toss(p.Stream.Below))
	}
	outcome, err := contest.Judge(coins)
	if err == nil && len(coins) > contest.Coins() {
		err = ErrSurplus
	}
	flipper := p.Actor
	if contest.Flipper() == rules.Opponent {
		flipper = p.Opponent
	}
	draws := make([]events.Data, 0, len(coins)+1)
	for _, face := range coins {
		draws = append(draws, &events.CoinFlipped{Face: face, Character: flipper.Character, Source: p.Source})
	}
	return draws, outcome, err
}

func (r Reading) flipContest(p *Play, at place) (flip.Contest, [2]events.Figures) {
	contestant := func(side *events.Side) (flip.Contestant, events.Figures) {
		if side.Character == "" {
			return flip.Contestant{Rating: p.Difficulty}, events.Figures{Value: p.Difficulty}
		}
		s := r.before(r.game.byID[side.Character], at)
		rating, has := s.Traits.Rating(side.Trait)
		return flip.Contestant{Rating: rating, Status: s.Status}, events.Figures{Value: rating, Default: !has}
	}
	contest := flip.Contest{Unopposed: p.Difficulty != 0, Yielded: p.Yielded}
	var figures [2]events.Figures
	contest.Actor, figures[0] = contestant(p.Actor)
	contest.Opponent, figures[1] = contestant(p.Opponent)
	return contest, figures
}

// stands reports whether a resolved contest, judged again at its place with
// the cards or coins that it had, still has its winner.
func (r Reading) stands(c *Contest, at place) bool {
	if r.game.phase.Ruleset != events.Flip {
		outcome, _ := r.rejudge(c, at)
		return outcome.Winner == c.Played.Winner
	}
	// Coins mean nothing in another row of the table, whoever they would favour.
	contest, _ := r.flipContest(replay(c), at)
	_, err := contest.Judge(c.Coins)
	return err == nil && (contest.Yielded || contest.Row() == c.FlipContest().Row())
}

// Rejudge returns what the rules would now make of a resolved contest, with the
// cards or coins that it had. Its errors are those of package rules.
func (r Reading) Rejudge(e *Entry) (rules.Outcome, error) {
	contest := r.Contest(e)
	return r.rejudge(&contest, e.place)
}

func (r Reading) rejudge(c *Contest, at place) (rules.Outcome, error) {
	if r.game.phase.Ruleset == events.Flip {
		contest, _ := r.flipContest(replay(c), at)
		return contest.Judge(c.Coins)
	}
	return r.sopContest(replay(c), at).Judge(slices.Values(c.Rounds()))
}

func replay(c *Contest) *Play {
	return &Play{Actor: c.Actor, Opponent: c.Opponent, Difficulty: c.Difficulty, Yielded: c.Played.Yielded}
}

// FlipContest returns a resolved Flip contest with the ratings that it was played at.
func (c *Contest) FlipContest() flip.Contest {
	return flip.Contest{
		Actor:     flip.Contestant{Rating: c.Played.Actor.Value},
		Opponent:  flip.Contestant{Rating: cmp.Or(c.Difficulty, c.Played.Opponent.Value)},
		Unopposed: c.Difficulty != 0, Yielded: c.Played.Yielded,
	}
}
