package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	"larpledger/api/engine"
	"larpledger/api/pages"
	"larpledger/api/venue"
	"larpledger/events/host"
	"larpledger/projections/view"
)

const watchAddressEvery = 5 * time.Second

// watchAddress warns if an address that was printed on slips no longer reaches the server.
// It checks at the start and whenever the laptop's addresses change, until ctx ends.
func (s *instance) watchAddress(ctx context.Context) {
	here := s.config.Venue
	var checked []string
	for {
		if now := here.Addresses(); !slices.Equal(now, checked) && warnOfLostAddresses(ctx, os.Stdout, s.Engine, here) == nil {
			checked = now
		}
		if !host.Pause(ctx, watchAddressEvery) {
			return
		}
	}
}

// warnOfLostAddresses writes nothing if it fails, so that trying again repeats no warning.
func warnOfLostAddresses(ctx context.Context, out io.Writer, games *engine.Engine, here venue.Here) error {
	listings, err := games.Games(ctx, games.AdminToken)
	if err != nil {
		return err
	}
	var notices []byte
	for _, game := range listings {
		printed, err := venue.RecallAddress(ctx, games.Store, game.ID)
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
