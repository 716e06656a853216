package engine

import (
	"cmp"
	"context"
	"slices"

	"larpledger/events"
	"larpledger/events/store"
	"larpledger/projections/problem"
	"larpledger/projections/view"
)

// A Listing is a game in the admin's list.
type Listing struct {
	ID      string           `json:"id"`
	Name    string           `json:"name"`
	Ruleset events.Ruleset   `json:"ruleset,omitzero"`
	State   view.GameState   `json:"state" enum:"open,paused,held,closed,set_aside"`
	Created events.Time      `json:"created_at,omitzero"`
	Problem *problem.Problem `json:"problem,omitzero" doc:"Why it is set aside."`
}

// SetAside is the state of a game whose ledger is damaged, or needs a newer larpledger.
const SetAside view.GameState = "set_aside"

// Games lists every game for the admin, oldest first, without loading the closed games.
func (e *Engine) Games(ctx context.Context, token string) ([]Listing, error) {
	if err := e.NeedAdmin(ctx, token); err != nil {
		return nil, err
	}
	if err := e.deployment.refreshAll(ctx, e); err != nil {
		return nil, err
	}
	listings := []Listing{}
	for _, h := range e.allHandles() {
		if err := e.loadUnlessClosed(h); err != nil {
			return nil, err
		}
		listing := h.listing()
		if listing.State == "" || h.aside.deleted() {
			continue
		}
		if listing.State == SetAside {
			mark, _ := e.Store.Mark(ctx, h.id) // if the mark is damaged too, the game goes by its id
			listing.Name, listing.Ruleset, listing.Created = cmp.Or(mark.Name, h.id), mark.Ruleset, mark.Created
		}
		listings = append(listings, listing)
	}
	slices.SortStableFunc(listings, func(a, b Listing) int { return cmp.Compare(a.Created, b.Created) })
	return listings, nil
}

// listing returns the game's row in the admin's list. Its State is "" if the game is not loaded yet, or was never made.
func (h *handle) listing() Listing {
	listing := func(m store.Mark, state view.GameState) Listing {
		return Listing{ID: h.id, Name: m.Name, Ruleset: m.Ruleset, State: state, Created: m.Created}
	}
	if p := h.aside.get(); p != nil {
		return Listing{ID: h.id, State: SetAside, Problem: p}
	}
	if g := h.game.Load(); g != nil && g.head() > 0 {
		g.mu.RLock()
		defer g.mu.RUnlock()
		return listing(g.mark(), g.viewer(admin).Game().State)
	}
	if mark := h.closed.Load(); mark != nil {
		return listing(*mark, view.Closed)
	}
	return Listing{}
}
