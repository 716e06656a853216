package projections

import (
	"cmp"
	"errors"
	"slices"

	"larpledger/events"
	"larpledger/rules"
	"larpledger/rules/sop"
)

// sopJudge decides contests by cards.
type sopJudge struct{}

func (sopJudge) resolve(r Reading, p *Play, resolved *events.ContestResolved) ([]events.Data, rules.Outcome, error) {
	contest, modifiers := r.sopContest(p, endOf(p.At))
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
	resolved.Actor, resolved.Opponent, resolved.Prevailing = storedFigures(actor, modifiers[0]), storedFigures(opponent, modifiers[1]), contest.Prevailing()
	draws := make([]events.Data, 0, 2*len(rounds)+2)
	for _, round := range rounds {
		draws = append(draws,
			&events.CardDrawn{Card: round.Actor, Character: p.Actor.Character, Source: p.Source, Total: actor.Total(round.Actor)},
			&events.CardDrawn{Card: round.Opponent, Character: p.Opponent.Character, Source: p.Source, Total: opponent.Total(round.Opponent)},
		)
	}
	return draws, outcome, err
}

func storedFigures(f sop.Figures, modifiers events.Modifiers) events.Figures {
	return events.Figures{Value: f.Value, Wounded: f.Wounded, Endurance: f.Endurance, Bonus: f.Bonus, Modifiers: modifiers}
}

// PlayedFigures returns a side's stored figures as the rules of SOP take them.
func PlayedFigures(f events.Figures) sop.Figures {
	return sop.Figures{Value: f.Value, Wounded: f.Wounded, Endurance: f.Endurance, Bonus: f.Bonus, Modifier: f.Modifiers.Sum()}
}

// sopContest returns a contest on the sheets at a position, and the modifiers of its actor and its opponent.
func (r Reading) sopContest(p *Play, at position) (contest sop.Contest, modifiers [2]events.Modifiers) {
	fighter := func(which rules.Side) (sop.Fighter, events.Modifiers) {
		side, in := p.side(which), r.circumstances(p, which, at)
		s := r.stateAt(r.game.byID[side.Character], at)
		f := sop.Fighter{Health: s.Health, Status: s.Status, Attribute: side.Attribute, Modifier: in.modifiers.Sum(), Helpless: in.helpless}
		if card := r.shownCard(side, at); card != nil {
			f.Power = sop.Power{Color: card.Color, Wins: card.Wins, Bonus: card.Bonus}
		}
		return f, in.modifiers
	}
	contest = sop.Contest{Yielded: p.Yielded, UseMaximum: r.game.phase.HouseRules.Attributes == events.MaximumAttributes}
	contest.Actor, modifiers[0] = fighter(rules.Actor)
	if p.Obstacle != nil {
		contest.Obstacle = &sop.Obstacle{Rating: p.Obstacle.Rating}
	} else {
		contest.Opponent, modifiers[1] = fighter(rules.Opponent)
	}
	return contest, modifiers
}

func (sopJudge) rejudge(r Reading, c *Contest, at position) (rules.Outcome, error) {
	contest, _ := r.sopContest(c.asPlayed(), at)
	return contest.Judge(slices.Values(c.Rounds()))
}

func (j sopJudge) stands(r Reading, c *Contest, at position) bool {
	outcome, _ := j.rejudge(r, c, at)
	return outcome.Winner == c.Played.Winner
}

func (sopJudge) odds(r Reading, p Play, at position) float64 {
	contest, _ := r.sopContest(&p, at)
	for _, f := range []*sop.Fighter{&contest.Actor, &contest.Opponent} {
		f.Attribute = cmp.Or(f.Attribute, p.Actor.Attribute, p.Opponent.Attribute, f.Health.Current().Best())
	}
	outcome, err := contest.Judge(slices.Values([]sop.Round{}))
	switch {
	case errors.Is(err, rules.ErrUndecided):
		return sop.Odds(contest.Figures(rules.Actor), contest.Figures(rules.Opponent))
	case outcome.Winner == rules.Actor:
		return 1
	}
	return 0
}
