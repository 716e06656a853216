package decide

import (
	"errors"
	"fmt"
	"slices"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/problem"
	"larpledger/projections/text"
	"larpledger/rules/chance"
)

// MaxRound is how many contests a [Round] may have.
const MaxRound = projections.MaxRound

// Round plays one round of a brawl: several contests, in order, each on the sheets that the earlier ones left.
type Round struct {
	Contests []Contest `json:"contests,omitzero" required:"true" maxItems:"50" doc:"Each as for a single contest, but none may wait for an answer."`

	// Locate, if it is set, makes a problem name the contest that it is about, for a sender who does not know the contests by their indexes.
	Locate func(index int, p *problem.Problem) *problem.Problem `json:"-"`
}

// Terms implements [Command].
func (Round) Terms() Terms { return entryTerms("round", Roles{events.GM}) }

// A refusal stores nothing, so it must not depend on the server's draws. Otherwise a GM could send a round
// that is refused unless a friend wins, and try again with other nonces. So a round is first rehearsed
// without the seed, and only the rehearsal can refuse it. A contest that the real draws make impossible is left out.
func (c Round) decide(t *turn) error {
	switch n := len(c.Contests); {
	case n == 0:
		return problem.Missing("contests", "give at least one")
	case n > MaxRound:
		return problem.Invalid("contests", "may be %d at most, not %d: send them as two rounds", MaxRound, n)
	}
	if err := c.rehearse(*t); err != nil {
		return err
	}
	fallen := map[string]bool{}
	for i, contest := range c.Contests {
		err := roundContest{Contest: contest, place: i + 1}.play(t, fallen)
		if _, impossible := errors.AsType[*problem.Problem](err); err != nil && !impossible {
			return err
		}
	}
	return nil
}

// rehearse plays the round on a copy of the turn, and takes it back.
func (c Round) rehearse(t turn) (err error) {
	t.Secrets = withoutSeed{t.Secrets}
	if c.Locate == nil {
		c.Locate = inContest
	}
	t.Game.Try(func() {
		fallen := map[string]bool{}
		for i, contest := range c.Contests {
			if err = (roundContest{Contest: contest, place: i + 1, rehearsed: true}).play(&t, fallen); err != nil {
				err = c.Locate(i, problem.From(err))
				return
			}
		}
	})
	return err
}

// withoutSeed gives a rehearsal a blank seed, so that its draws say nothing of the real draws.
type withoutSeed struct{ Secrets }

func (withoutSeed) Seed(int) (chance.Seed, error) { return chance.Seed{}, nil }

// inContest makes a problem name the contest of a round that it is about.
func inContest(index int, p *problem.Problem) *problem.Problem {
	contest := fmt.Sprintf("contests[%d]", index)
	named := p.Prefaced(text.Say("In %s:", text.Field(contest)))
	if p.Field == "" {
		return named.In(contest)
	}
	return named.In(contest + "." + p.Field)
}

// A roundContest is one contest of a round.
type roundContest struct {
	Contest
	place     int
	rehearsed bool // the server's draw is not real, so its hit hurts nobody
}

// play decides the contest, unless its actor has fallen. fallen has the ids of the characters
// that the round has knocked out, and play adds to it.
func (c roundContest) play(t *turn, fallen map[string]bool) error {
	if fallen[c.Actor.Character] {
		return nil
	}
	if c.Opponent != nil && fallen[c.Opponent.Character] {
		c.Cards = nil // the unconscious lose without a draw, and the GM could not know that when typing the cards
	}
	id := t.nextSeq()
	if err := t.step(c); err != nil {
		return err
	}
	e := t.Game.Entry(id)
	for _, party := range e.Parties {
		if t.Game.Now().KnockedOut(party, e) {
			fallen[party.ID] = true
		}
	}
	return nil
}

func (c roundContest) decide(t *turn) error {
	if err := refuseAny("does not go in a round, where no contest waits for an answer", sent{"ask", c.Ask}, sent{"unopposed", c.Unopposed}); err != nil {
		return err
	}
	first := len(t.Events)
	if err := c.Contest.decide(t); err != nil {
		return err
	}
	opened := t.Events[first].Data.(*events.ContestOpened)
	opened.Place = c.place
	if c.rehearsed && slices.ContainsFunc(t.Events[first:], isServersCard) {
		opened.Actor.Damage, opened.Opponent.Damage = new(0), new(0)
	}
	return nil
}

func isServersCard(e events.Event) bool {
	card, ok := e.Data.(*events.CardDrawn)
	return ok && card.Source == events.FromServer
}
