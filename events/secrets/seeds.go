package secrets

import (
	"context"
	"fmt"

	"larpledger/events"
	"larpledger/events/store"
	"larpledger/rules/chance"
)

// Seeds are the seeds of a game's draws. Only the game's writer may use them.
type Seeds struct {
	stored randomSecrets
	game   string
	cached map[int]chance.Seed
}

func newSeeds(stored randomSecrets, game string) *Seeds {
	return &Seeds{stored: stored, game: game, cached: map[int]chance.Seed{}}
}

// Loaded returns the game's nth seed, if [Seeds.Get] has loaded it. Loaded never waits for the store.
func (s *Seeds) Loaded(n int) (seed chance.Seed, ok bool) {
	seed, ok = s.cached[n]
	return seed, ok
}

// Get returns the game's nth seed, counting from 0. The seed that the ledger has committed
// to must exist, and must match the commitment. Any other seed is made if it does not exist.
func (s *Seeds) Get(ctx context.Context, fold Fold, n int) (chance.Seed, error) {
	if seed, ok := s.cached[n]; ok {
		return seed, nil
	}
	number, commitment, _ := fold.Seed()
	committed := commitment != events.Hash{} && n == number
	seed, err := s.stored.get(ctx, seedKey(s.game, n), committed)
	if err != nil {
		return chance.Seed{}, err
	}
	if committed && chance.Seed(seed).Commitment() != commitment {
		return chance.Seed{}, fmt.Errorf("%w: the seed is not the one that the ledger committed to", store.ErrDamaged)
	}
	s.cached[n] = seed
	return seed, nil
}
