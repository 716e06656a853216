package routes

import (
	"net/http"
	"slices"

	"larpledger/api/commands/decide"
	"larpledger/api/engine"
	"larpledger/events"
	"larpledger/projections/view"
)

// me says whose a token is.
type me struct {
	Game string      `json:"game,omitzero" doc:"Left out for the admin."`
	Role events.Role `json:"role" enum:"admin,gm,auditor,player"`
	ID   string      `json:"id"`
}

func (r *router) games() {
	const tag = "Games"
	op := r.operation(http.MethodPost, route{tag, "create-game", prefix + "/games", "Make a game", "Only name and ruleset are needed, or else copy_of."})
	takes[decide.CreateGame](r, &op)
	answers[view.Game](r, &op, http.StatusCreated)
	handle(r, op, decide.AdminOnly, func(c *apiRequest, in *Keyed) error {
		var create decide.CreateGame
		if err := c.decode(&create); err != nil {
			return err
		}
		game, err := r.engine.Create(c.ctx, c.token, create, in.Key)
		return c.answer(http.StatusCreated, game, err)
	})

	op = r.operation(http.MethodGet, route{tag, "list-games", prefix + "/games", "List the games", ""})
	answers[view.Page[engine.Listing]](r, &op, http.StatusOK)
	handle(r, op, decide.AdminOnly, func(c *apiRequest, in *Paged) error {
		games, err := r.engine.Games(c.ctx, c.token)
		return c.answer(http.StatusOK, pageOfAll(games, *in), err)
	})

	op = r.operation(http.MethodGet, route{tag, "get-me", prefix + "/me", "Say whose this token is", ""})
	answers[me](r, &op, http.StatusOK)
	handle(r, op, decide.Anyone, func(c *apiRequest, _ *struct{}) error {
		return c.answer(http.StatusOK, me{c.caller.Game(), c.caller.Author.Role, c.caller.Author.ID}, nil)
	})

	read(r, route{tag, "get-game", "", "Read a game", ""}, decide.Anyone,
		func(v view.Viewer, _ InGame) (view.Game, error) { return v.Game(), nil })
	command(r, route{tag, "change-settings", "/settings", "Change settings", "A change to healing applies only to later ticks."},
		asSent[decide.ChangeSettings], answerGame)
	command(r, route{tag, "pause", "/pause", "Pause the game", "Players' commands are refused. Ticks go on."},
		asSent[decide.Pause], answerGame)
	command(r, route{tag, "resume", "/resume", "Resume a paused or held game", ""},
		asSent[decide.Resume], answerGame)
	command(r, route{tag, "close", "/close", "Close the game", "Play and ticks stop, and the seed is revealed."},
		asSent[decide.Close], answerGame)
	command(r, route{tag, "reopen", "/reopen", "Reopen a closed game", "Later draws come from a fresh seed."},
		asSent[decide.Reopen], answerGame)
	command(r, route{tag, "publish", "/publish", "Publish a closed game", "Players can then fetch the public copy and the fairness report, until it is reopened."},
		asSent[decide.Publish], answerGame)
}

func answerGame[C decide.Command](v view.Viewer, _ engine.Done, _ C) (view.Game, error) {
	return v.Game(), nil
}

// pageOfAll pages a short list that only grows at its end.
func pageOfAll[T any](all []T, p Paged) view.Page[T] {
	positions := make([]events.Seq, len(all))
	for i := range positions {
		positions[i] = events.Seq(i + 1)
	}
	return view.Paginate(slices.Values(positions), p.Limit,
		func(position events.Seq) events.Seq { return position },
		func(position events.Seq) bool { return position > p.After },
		func(position events.Seq) T { return all[position-1] })
}
