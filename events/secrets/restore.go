package secrets

import (
	"context"
	"crypto/rand"
	"maps"
	"strings"

	"larpledger/events/login"
	"larpledger/events/store"
	"larpledger/rules/chance"
)

// Losses says which of a game's secrets a copy lacked.
type Losses struct {
	LoginKey  bool // so every login is new
	RealNames bool
	Seed      bool // so the seed cannot be revealed, and its draws cannot be checked
}

// LossesOf returns which of the secrets that a fold needs are missing from copied, a copy of a store's secrets by key.
func LossesOf(fold Fold, copied map[string][]byte) Losses {
	game := fold.Chain().Game
	_, commitment, revealed := fold.Seed()
	return Losses{
		LoginKey:  len(copied[loginKeyKey(game)]) != len(login.Key{}),
		RealNames: fold.PlayersChanged() != 0 && copied[RealNamesKey(game)] == nil,
		Seed:      !revealed && presentSeed(fold, copied).Commitment() != commitment,
	}
}

func presentSeed(fold Fold, copied map[string][]byte) (seed chance.Seed) {
	number, _, _ := fold.Seed()
	copy(seed[:], copied[seedKey(fold.Chain().Game, number)])
	return seed
}

// Restore stores a game's secrets from copied, a copy of a store's secrets by key. The copy may
// be ahead of the fold.
//
// Restore stores no seed. The seed in use is about to be revealed, so it is only in the
// Game that is returned, where it is zero if it is lost. A later seed may have dealt
// cards that were lost with the ledger's end, so that seed must not be used again.
func Restore(ctx context.Context, s *store.Store, fold Fold, copied map[string][]byte) (*Game, Losses, error) {
	game := fold.Chain().Game
	g := newGame(s, game, func() error { return nil })
	lost, seed := LossesOf(fold, copied), presentSeed(fold, copied)
	if lost.Seed {
		seed = chance.Seed{}
	}
	number, _, _ := fold.Seed()
	g.Seeds.cached[number] = seed

	kept := maps.Clone(copied)
	maps.DeleteFunc(kept, func(key string, _ []byte) bool {
		owner, name := SplitKey(key)
		return owner != game || strings.HasPrefix(name, seedPrefix)
	})
	if lost.LoginKey {
		rand.Read(g.LoginKey[:])
		kept[loginKeyKey(game)] = g.LoginKey[:]
		delete(kept, usedLoginsKey(game))
	} else {
		copy(g.LoginKey[:], kept[loginKeyKey(game)])
	}
	for key, value := range kept {
		if _, err := s.Establish(ctx, key, value); err != nil {
			return nil, lost, err
		}
	}
	return g, lost, g.dropBeyond(ctx, fold)
}

// dropBeyond removes what is stored for commands, characters and logins that the fold does not have.
// Otherwise a new character that got the id of a lost character would inherit the lost character's real name.
func (g *Game) dropBeyond(ctx context.Context, fold Fold) error {
	err := g.RealNames.revise(ctx, func(r *nameRecord) {
		r.settle(fold)
		r.Staged = nil
		maps.DeleteFunc(r.Names, func(id, _ string) bool { return fold.LoginsIssued(id) == 0 })
	})
	if err != nil {
		return err
	}
	return ReviseMap(ctx, g.UsedLogins.stored, func(used map[string]int) {
		maps.DeleteFunc(used, func(id string, latest int) bool { return latest > fold.LoginsIssued(id) })
	})
}
