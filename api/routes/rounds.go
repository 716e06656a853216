package routes

import (
	"larpledger/api/commands/decide"
	"larpledger/api/engine"
	"larpledger/projections/view"
)

type playedRound struct {
	Entries []view.Entry `json:"entries" nullable:"false" doc:"The contests that were played, in order."`
	Skipped []int        `json:"skipped" nullable:"false" doc:"The index, from 0, of each contest that was left out."`
	view.Stamp
}

func (r *router) rounds() {
	command(r, route{
		"Contests", "play-round", "/rounds", "Play a round of a brawl",
		"The contests are played in order, as one command. A contest whose actor has just been knocked out is left out. A void with together undoes the round.",
	}, asSent[decide.Round], func(v view.Viewer, done engine.Done, c decide.Round) (playedRound, error) {
		round, err := v.Round(done.Entry)
		return playedRound{Entries: round.Entries, Skipped: round.Skipped(len(c.Contests))}, err
	})
}
