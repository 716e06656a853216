// Package secrets holds what a game keeps outside its ledger: its login key, its
// seeds, its players' real names, which logins have been used, and the
// idempotency keys of commands that stored nothing. It alone knows under which key, and in
// what form, each is stored. Other packages keep their own secrets as a [Value], under a key from keys.go.
//
// An error that wraps [store.ErrDamaged] means that a secret which the ledger
// relies on is lost or wrong.
package secrets

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"

	"larpledger/events/login"
	"larpledger/events/store"
)

// A Game is one game's secrets. Its fields are set once; each of their types
// says which goroutines may use it.
type Game struct {
	LoginKey   login.Key
	Seeds      *Seeds
	RealNames  *RealNames
	UsedLogins *UsedLogins
	NoOpKeys   *NoOpKeys
}

func newGame(s *store.Store, game string, checkRoom func() error) *Game {
	return &Game{
		Seeds:      newSeeds(randomSecrets{s, checkRoom}, game),
		RealNames:  newRealNames(s, game),
		UsedLogins: newUsedLogins(s, game),
		NoOpKeys:   newNoOpKeys(s, game),
	}
}

// Open reads the secrets of a game whose ledger has been folded, and checks that
// none is missing. A game with no events yet is given a login key. No new secret
// is made while checkRoom fails.
func Open(ctx context.Context, s *store.Store, game string, fold Fold, checkRoom func() error) (*Game, error) {
	g, created := newGame(s, game, checkRoom), fold.Chain().Head.Seq > 0
	var err error
	if g.LoginKey, err = (randomSecrets{s, checkRoom}).get(ctx, loginKeyKey(game), created); err != nil {
		return nil, err
	}
	if number, _, revealed := fold.Seed(); created && !revealed {
		if _, err := g.Seeds.Get(ctx, fold, number); err != nil {
			return nil, err
		}
	}
	// If the game went on without its real names, the next name to be added would replace all the names in the backup.
	if key := RealNamesKey(game); fold.PlayersChanged() != 0 {
		if _, err := s.Secret(ctx, key); errors.Is(err, store.ErrNotFound) {
			return nil, errMissing(key)
		}
	}
	if err := errors.Join(g.NoOpKeys.Reload(ctx), g.RealNames.open(ctx, fold), g.UsedLogins.Reload(ctx)); err != nil {
		return nil, err
	}
	return g, nil
}

// ReadLoginKey returns a game's login key, or [store.ErrNotFound]. The game need not be loaded.
func ReadLoginKey(ctx context.Context, s *store.Store, game string) (key login.Key, err error) {
	value, err := s.Secret(ctx, loginKeyKey(game))
	copy(key[:], value)
	return key, err
}

// Erase removes all of a game's secrets.
func Erase(ctx context.Context, s *store.Store, game string) error {
	return s.EraseSecrets(ctx, JoinKey(game, ""))
}

// randomSecrets reads and makes the secrets that are 32 random bytes, and are written only once.
type randomSecrets struct {
	store     *store.Store
	checkRoom func() error
}

// get returns the secret with a key. If the ledger relies on the secret already, it must exist.
// Otherwise get makes the secret, unless an earlier attempt or another server has made it.
func (r randomSecrets) get(ctx context.Context, key string, reliedOn bool) (secret [32]byte, err error) {
	var value []byte
	if reliedOn {
		err = r.store.RetryNotFound(ctx, func() (err error) {
			value, err = r.store.Secret(ctx, key)
			return err
		})
	} else if err = r.checkRoom(); err == nil {
		rand.Read(secret[:])
		value, err = r.store.Establish(ctx, key, secret[:])
	}
	if errors.Is(err, store.ErrNotFound) || err == nil && len(value) != len(secret) {
		return secret, errMissing(key)
	}
	copy(secret[:], value)
	return secret, err
}

func errMissing(key string) error {
	return fmt.Errorf("%w: the secret %s is missing", store.ErrDamaged, key)
}
