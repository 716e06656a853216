package gm

import (
	"context"
	"slices"

	"larpledger/api/commands/brawl"
	"larpledger/api/pages"
	"larpledger/events/secrets"
	"larpledger/projections/problem"
)

// A game's open brawls are kept among its secrets. So they outlive a restart, every GM finds
// the same ones, and they are backed up and deleted with the game.

// maxBrawls is how many brawls a game can have open.
const maxBrawls = 20

func storedBrawls(r *pages.Request) secrets.Value[[]brawl.Brawl] {
	return secrets.Value[[]brawl.Brawl]{Store: r.Site.Engine.Store, Key: secrets.BrawlsKey(r.Game.ID), Impersonal: true}
}

// loadBrawls returns the open brawls, oldest first. It must not be called inside a read.
func loadBrawls(ctx context.Context, r *pages.Request) ([]brawl.Brawl, error) {
	open, err := storedBrawls(r).Load(ctx)
	return open, problem.OfStore(err)
}

// loadBrawl returns the brawl that the address names. One that has ended has no fighters.
func loadBrawl(r *pages.Request) (brawl.Brawl, error) {
	open, err := loadBrawls(r.Context(), r)
	if i := indexOfBrawl(open, r.Param("id")); i >= 0 {
		return open[i], nil
	}
	return brawl.Brawl{}, err
}

func indexOfBrawl(open []brawl.Brawl, id string) int {
	return slices.IndexFunc(open, func(b brawl.Brawl) bool { return b.ID == id })
}

// reviseBrawls stores what change makes of the open brawls. change may be called more than once, even with its own result.
func reviseBrawls(r *pages.Request, change func([]brawl.Brawl) ([]brawl.Brawl, error)) error {
	return problem.OfStore(storedBrawls(r).Revise(r.Context(), change))
}

// reviseBrawl is [reviseBrawls] for the brawl that the address names.
func reviseBrawl(r *pages.Request, change func(*brawl.Brawl) error) error {
	return reviseBrawls(r, func(open []brawl.Brawl) ([]brawl.Brawl, error) {
		i := indexOfBrawl(open, r.Param("id"))
		if i < 0 {
			return nil, problem.NotFound("A GM has ended this brawl.")
		}
		return open, change(&open[i])
	})
}
