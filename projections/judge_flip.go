package projections

import (
	"cmp"

	"larpledger/events"
	"larpledger/rules"
	"larpledger/rules/flip"
)

// flipJudge decides contests by coins.
type flipJudge struct{}

func (flipJudge) resolve(r Reading, p *Play, resolved *events.ContestResolved) ([]events.Data, rules.Outcome, error) {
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
	flipper := p.side(contest.Flipper())
	draws := make([]events.Data, 0, len(coins)+1)
	for _, face := range coins {
		draws = append(draws, &events.CoinFlipped{Face: face, Character: flipper.Character, Source: p.Source})
	}
	return draws, outcome, err
}

func (r Reading) flipContest(p *Play, at position) (flip.Contest, [2]events.Figures) {
	contestant := func(which rules.Side) (flip.Contestant, events.Figures) {
		side := p.side(which)
		if side.Character == "" {
			return flip.Contestant{Rating: p.Difficulty}, events.Figures{Value: p.Difficulty}
		}
		s, in := r.stateAt(r.game.byID[side.Character], at), r.circumstances(p, which, at)
		rating, has := s.Traits.Rating(r.game.Unstruck(&side.Trait))
		return flip.Contestant{Rating: rating + in.modifiers.Sum(), Status: s.Status, Helpless: in.helpless},
			events.Figures{Value: rating, Default: !has, Modifiers: in.modifiers}
	}
	contest := flip.Contest{Unopposed: p.Opponent.Character == "", Yielded: p.Yielded}
	var figures [2]events.Figures
	contest.Actor, figures[0] = contestant(rules.Actor)
	contest.Opponent, figures[1] = contestant(rules.Opponent)
	return contest, figures
}

// FlipContest returns a resolved Flip contest with the ratings that it was played at.
func (c *Contest) FlipContest() flip.Contest {
	rating := func(f events.Figures) int { return f.Value + f.Modifiers.Sum() }
	return flip.Contest{
		Actor:     flip.Contestant{Rating: rating(c.Played.Actor)},
		Opponent:  flip.Contestant{Rating: cmp.Or(c.Difficulty, rating(c.Played.Opponent)), Helpless: c.Played.DecidedBy == rules.ByHelpless},
		Unopposed: c.Unopposed(), Yielded: c.Played.Yielded,
	}
}

func (flipJudge) rejudge(r Reading, c *Contest, at position) (rules.Outcome, error) {
	contest, _ := r.flipContest(c.asPlayed(), at)
	return contest.Judge(c.Coins)
}

// stands requires the same row of the coin table. Another row takes other coins, so the recorded coins cannot decide it.
func (flipJudge) stands(r Reading, c *Contest, at position) bool {
	contest, _ := r.flipContest(c.asPlayed(), at)
	outcome, err := contest.Judge(c.Coins)
	if outcome.DecidedBy == rules.ByHelpless || c.Played.DecidedBy == rules.ByHelpless {
		return outcome.Winner == c.Played.Winner
	}
	return err == nil && (contest.Yielded || contest.Row() == c.FlipContest().Row())
}

func (flipJudge) odds(r Reading, p Play, at position) float64 {
	contest, figures := r.flipContest(&p, at)
	for i, contestant := range []*flip.Contestant{&contest.Actor, &contest.Opponent} {
		side := [...]*events.Side{p.Actor, p.Opponent}[i]
		if c := r.game.byID[side.Character]; c != nil && side.Trait == "" {
			contestant.Rating = r.stateAt(c, at).Traits.Best() + figures[i].Modifiers.Sum()
		}
	}
	return contest.Odds()
}
