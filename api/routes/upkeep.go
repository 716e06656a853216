package routes

import (
	"net/http"

	"larpledger/api/commands/decide"
	"larpledger/projections/view"
)

func (r *router) upkeep() {
	op := r.operation(http.MethodGet, route{"Games", "get-upkeep", prefix + "/upkeep", "Check the backup, the disk and the clock", ""})
	answers[view.Upkeep](r, &op, http.StatusOK)
	handle(r, op, decide.Staff, func(c *apiRequest, _ *struct{}) error {
		upkeep, err := r.engine.Upkeep(c.caller)
		return c.answer(http.StatusOK, upkeep, err)
	})
}
