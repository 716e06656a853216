package secrets

import (
	"context"
	"maps"
	"sync"

	"larpledger/events/store"
)

// UsedLogins records which characters' logins have been used, so that staff can
// see who has yet to log in. Any goroutine may use it.
type UsedLogins struct {
	stored Value[map[string]int]
	added  chan struct{}

	mu      sync.RWMutex   // guards the rest
	latest  map[string]int // by character: one more than the latest generation that was used
	unsaved bool
}

func newUsedLogins(s *store.Store, game string) *UsedLogins {
	stored := Value[map[string]int]{Store: s, Key: usedLoginsKey(game), Impersonal: true}
	return &UsedLogins{stored: stored, added: make(chan struct{}, 1), latest: map[string]int{}}
}

// Add notes that a generation of a character's login has been used. It never waits for the store.
func (u *UsedLogins) Add(character string, generation int) {
	if !u.Has(character, generation) {
		u.mu.Lock()
		defer u.mu.Unlock()
		u.latest[character], u.unsaved = max(u.latest[character], generation+1), true
		select {
		case u.added <- struct{}{}:
		default: // a signal is waiting already
		}
	}
}

// Added fires when there is something for [UsedLogins.Save] to store.
func (u *UsedLogins) Added() <-chan struct{} { return u.added }

// Has reports whether that generation of a character's login, or a later one, has been used.
func (u *UsedLogins) Has(character string, generation int) bool {
	u.mu.RLock()
	defer u.mu.RUnlock()
	return u.latest[character] > generation
}

// Save stores the logins that have been added since the last save, if there are any.
func (u *UsedLogins) Save(ctx context.Context) error {
	if !u.swapUnsaved(false) {
		return nil
	}
	err := ReviseMap(ctx, u.stored, func(stored map[string]int) {
		u.learn(stored)
		u.mu.RLock()
		defer u.mu.RUnlock()
		maps.Copy(stored, u.latest)
	})
	if err != nil {
		u.swapUnsaved(true)
	}
	return err
}

func (u *UsedLogins) swapUnsaved(unsaved bool) (was bool) {
	u.mu.Lock()
	defer u.mu.Unlock()
	was, u.unsaved = u.unsaved, unsaved
	return was
}

// Reload learns which logins other servers have seen.
func (u *UsedLogins) Reload(ctx context.Context) error {
	stored, err := u.stored.Load(ctx)
	u.learn(stored)
	return err
}

// learn adds the logins that another record holds.
func (u *UsedLogins) learn(other map[string]int) {
	u.mu.Lock()
	defer u.mu.Unlock()
	for character, latest := range other {
		u.latest[character] = max(u.latest[character], latest)
	}
}
