package engine

import (
	"context"
	"time"

	"larpledger/projections/problem"
)

// While the real names cannot be written, the writer tries again seldom and briefly, since play waits meanwhile.
const (
	settleEvery   = 5 * time.Second
	settleTimeout = 2 * time.Second
)

const secretsFailing = "secrets_failing"

// confirmErased finishes erasing the real names that a successful request replaced, and returns a problem if an old name may
// still be on disk. It does the same for a repeat of the request, whether that has the same key or is an edit that now changes nothing.
func (w *writer) confirmErased(ctx context.Context, r *request) error {
	g := w.game
	changed := g.fold.Phase().PlayersChanged
	if r.command == nil || r.done.First != 0 && (changed < r.done.First || changed > r.done.last) {
		return nil
	}
	if err := g.secrets.RealNames.Settle(ctx, g.fold); err != nil {
		return problem.Unavailable(secretsFailing,
			"This is recorded, but an old real name may still be on the server's disk, which cannot be written. The server keeps trying. Send it again, with the same key, to hear when it is done.").Because(err)
	}
	return nil
}

// settleNames finishes a change to the real names that failed earlier, or that another server began.
func (w *writer) settleNames(ctx context.Context) {
	g := w.game
	if time.Now().Before(w.settleAt) {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, settleTimeout)
	defer cancel()
	if err := g.secrets.RealNames.Settle(ctx, g.fold); err != nil && g.lifetime.Err() == nil {
		w.settleAt = time.Now().Add(settleEvery)
		g.log.Error("the real names cannot be written; trying again", "error", err)
	}
}

// namesFailure returns why some game's real names cannot be written, or nil.
func (e *Engine) namesFailure() error {
	for _, g := range e.loadedGames() {
		if err := g.secrets.RealNames.Failure(); err != nil {
			return err
		}
	}
	return nil
}

func errNamesUnwritable(cause error) error {
	return problem.Unavailable(secretsFailing, "The server cannot write players' real names, so nothing was changed. Its log says why. Try again, with the same key.").Because(cause)
}
