package launch

import (
	"context"
	"fmt"
	"io"
	"slices"
	"time"

	"larpledger/api/engine"
	"larpledger/api/pages"
	"larpledger/api/venue"
	"larpledger/projections/view"
)

const watchAddressEvery = 5 * time.Second

// watchAddress tells of printed addresses that are lost, now and whenever the
// laptop's own change, until ctx ends.
func watchAddress(ctx context.Context, out io.Writer, games *engine.Engine, here venue.Here) {
	var told []string
	for {
		if now := here.Addresses(); !slices.Equal(now, told) && tellLosses(ctx, out, games, here) == nil {
			told = now
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(watchAddressEvery):
		}
	}
}

// tellLosses says nothing if it fails, so that it can be tried again.
func tellLosses(ctx context.Context, out io.Writer, games *engine.Engine, here venue.Here) error {
	listings, err := games.Games(ctx, games.AdminToken)
	if err != nil {
		return err
	}
	var notices []byte
	for _, game := range listings {
		printed, err := venue.Recall(ctx, games.Store, game.ID)
		if err != nil {
			return err
		}
		loss := here.Lost(printed)
		if loss == nil || game.State == view.Closed {
			continue
		}
		notices = fmt.Appendf(notices, "\nTHE ADDRESS HAS CHANGED for %s.\n%s\n%s\n", printable(game.Name), loss.Trouble(), loss.Cure)
		if loss.Now != "" {
			notices = fmt.Appendf(notices, "Or print a poster with the new address: %s%s\n", loss.Now, pages.GameURL(game.ID, "print", "poster"))
		}
	}
	if len(notices) > 0 {
		_, err = out.Write(notices)
	}
	return err
}
