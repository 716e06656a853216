package engine

import (
	"context"
	"io"

	"larpledger/events"
	"larpledger/projections/problem"
	"larpledger/projections/view"
)

// ExportPublic writes the signed public copy, up to the present head.
func (c Caller) ExportPublic(ctx context.Context, w io.Writer) error {
	var last uint64
	withhold, err := Read(c, func(v view.Viewer) (func(*events.Event) bool, error) {
		l, err := v.Published()
		if err != nil {
			return nil, err
		}
		last = c.game.slot()
		return l.Fold.Withholding(), nil
	})
	if err != nil {
		return err
	}
	return events.WriteCopy(w, c.game.signingKey, func(yield func([]byte, error) bool) {
		for lines, err := range c.game.ledger.Commits(ctx, 1, last) {
			if !yield(lines, problem.OfStore(err)) {
				return
			}
		}
	}, withhold)
}
