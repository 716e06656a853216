package pages

import (
	"github.com/a-h/templ"

	"larpledger/api/engine"
	"larpledger/projections/view"
)

// Report is [Read] for a look that may go through the whole ledger. Play does not wait for it.
func Report[T any](r *Request, look func(view.Viewer) (T, error)) (T, error) {
	if r.ReadOnly() {
		return Read(r, look)
	}
	return engine.Report(r.Login.Caller, func(v view.Viewer) (T, error) { return look(r.narrow(v)) })
}

// ShowReport is [Show] for a page whose data may be large, such as a printout of the whole cast. Play does not wait for it.
func ShowReport[T any](gather func(*Request, view.Viewer) (T, error), page func(*Request, T) templ.Component) Handler {
	return func(r *Request) error {
		data, err := Report(r, func(v view.Viewer) (T, error) { return gather(r, v) })
		if err != nil {
			return err
		}
		return r.Render(page(r, data))
	}
}

// OneDownloadAtATime returns a handler that waits until its login's earlier downloads have ended. send builds its file with [Report].
func OneDownloadAtATime(send Handler) Handler {
	return func(r *Request) error {
		if r.ReadOnly() {
			return send(r)
		}
		r.endTurn()
		return r.Login.Caller.Download(r.Context(), func() error { return send(r) })
	}
}
