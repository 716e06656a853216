package routes

import (
	"net/http"

	"larpledger/api/commands/decide"
	"larpledger/api/engine"
	"larpledger/projections"
	"larpledger/projections/view"
)

type (
	ownPINs struct {
		PINs []string `json:"pins" nullable:"false" doc:"The PIN to use next comes first."`
	}
	crossedOff struct{ view.Stamp }
)

func (r *router) pins() {
	const tag = "Contests"
	op := r.operation(http.MethodGet, route{tag, "list-pins", "/pins", "List your own unused PINs", "For players."})
	answers[ownPINs](r, &op, http.StatusOK)
	handle(r, op, decide.CrossOffPIN{}.Terms().Roles, func(c *apiRequest, _ *InGame) error {
		return c.answer(http.StatusOK, ownPINs{c.caller.OwnPINs(projections.UnusedPINs)}, nil)
	})
	command(r, route{tag, "cross-off-pin", "/pins/cross-off", "Give up an unused PIN that someone has seen", "For players. The PIN is replaced, as a used PIN is."},
		asSent[decide.CrossOffPIN], func(view.Viewer, engine.Done, decide.CrossOffPIN) (crossedOff, error) { return crossedOff{}, nil })
}
