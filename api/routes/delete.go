package routes

import (
	"net/http"

	"larpledger/api/commands/decide"
)

type toDelete struct {
	InGame
	Keyed
}

// deletedGame is the answer to a deletion.
type deletedGame struct {
	ID      string `json:"id"`
	Deleted bool   `json:"deleted"`
}

func (r *router) deletion() {
	op := r.operation(http.MethodPost, route{"Games", "delete-game", "/delete", "Delete a game that is closed, or was never played",
		"It is removed from the store, the feed, the secrets and the backup. There is no receipt, and a retry gets 404."})
	takes[decide.DeleteGame](r, &op)
	answers[deletedGame](r, &op, http.StatusCreated)
	handle(r, op, decide.AdminOnly, func(c *apiRequest, _ *toDelete) error {
		var request decide.DeleteGame
		if err := c.decode(&request); err != nil {
			return err
		}
		return c.answer(http.StatusCreated, deletedGame{c.caller.Game(), true}, r.engine.Delete(c.ctx, c.caller, request))
	})
}
