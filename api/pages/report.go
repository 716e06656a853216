package pages

import (
	"larpledger/api/engine"
	"larpledger/projections/view"
)

// Report is [Read] for a look that may go through the whole ledger. Play does not wait for it.
func Report[T any](r *Request, look func(view.Viewer) (T, error)) (T, error) {
	if r.ReadOnly() {
		return Read(r, look)
	}
	return engine.Report(r.Login.Caller, look)
}

// OneDownloadAtATime returns a handler that waits until its login's earlier downloads have ended. send builds its file with [Report].
func OneDownloadAtATime(send Handler) Handler {
	return func(r *Request) error {
		if r.ReadOnly() {
			return send(r)
		}
		return r.Login.Caller.Download(r.Context(), func() error { return send(r) })
	}
}
