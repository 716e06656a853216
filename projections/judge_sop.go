package projections

import (
	"slices"

	"larpledger/events"
	"larpledger/rules"
	"larpledger/rules/sop"
)

// sopJudge decides contests by cards.
type sopJudge struct{}

func (sopJudge) resolve(r Reading, p *Play, resolved *events.ContestResolved) ([]events.Data, rules.Outcome, error) {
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
	resolved.Actor, resolved.Opponent, resolved.Prevailing = storedFigures(actor), storedFigures(opponent), contest.Prevailing()
	draws := make([]events.Data, 0, 2*len(rounds)+2)
	for _, round := range rounds {
		draws = append(draws,
			&events.CardDrawn{Card: round.Actor, Character: p.Actor.Character, Source: p.Source, Total: actor.Total(round.Actor)},
			&events.CardDrawn{Card: round.Opponent, Character: p.Opponent.Character, Source: p.Source, Total: opponent.Total(round.Opponent)},
		)
	}
	return draws, outcome, err
}

func storedFigures(f sop.Figures) events.Figures {
	return events.Figures{Value: f.Value, Wounded: f.Wounded, Endurance: f.Endurance, Bonus: f.Bonus}
}

func (r Reading) sopContest(p *Play, at position) sop.Contest {
	fighter := func(side *events.Side) sop.Fighter {
		s := r.stateAt(r.game.byID[side.Character], at)
		f := sop.Fighter{Health: s.Health, Status: s.Status, Attribute: side.Attribute}
		if card := r.shownCard(side, at); card != nil {
			f.Power = sop.Power{Color: card.Color, Wins: card.Wins, Bonus: card.Bonus}
		}
		return f
	}
	contest := sop.Contest{Actor: fighter(p.Actor), Yielded: p.Yielded, UseMaximum: r.game.phase.HouseRules.Attributes == events.MaximumAttributes}
	if p.Obstacle != nil {
		contest.Obstacle = &sop.Obstacle{Rating: p.Obstacle.Rating}
	} else {
		contest.Opponent = fighter(p.Opponent)
	}
	return contest
}

func (sopJudge) rejudge(r Reading, c *Contest, at position) (rules.Outcome, error) {
	return r.sopContest(c.asPlayed(), at).Judge(slices.Values(c.Rounds()))
}

func (j sopJudge) stands(r Reading, c *Contest, at position) bool {
	outcome, _ := j.rejudge(r, c, at)
	return outcome.Winner == c.Played.Winner
}
