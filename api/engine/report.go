package engine

import (
	"errors"

	"larpledger/projections"
	"larpledger/projections/view"
)

// Report is [Read] for a look that may be long, such as one that goes through the whole ledger or builds a
// download: the game's writer does not wait for it. look sees the game at one moment, no earlier than the call.
func Report[T any](c Caller, look func(view.Viewer) (T, error)) (T, error) {
	return readCaughtUp(c, look, readReplica)
}

func readReplica[T any](c Caller, look func(view.Viewer) (T, error)) (seen T, err error) {
	err = c.onReplica(func(fold *projections.Game, outside view.Outside) (err error) {
		seen, err = look(view.New(fold, c.Author, outside))
		return err
	})
	if errors.Is(err, errNoReplica) {
		c.game.log.Warn("the store cannot be read, so play waits for a report", "error", err)
		return read(c, look)
	}
	return seen, err
}
