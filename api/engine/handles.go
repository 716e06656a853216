package engine

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/singleflight"

	"larpledger/events/store"
	"larpledger/projections/problem"
)

// loadEvery is how often the engine looks for games that failed to load, or were made on another server.
const loadEvery = 2 * time.Second

// A handle stands for one game in the store, loaded or not. Any goroutine may use it.
type handle struct {
	// These never change.
	id          string
	incarnation uint64          // tells the handle from an earlier one with the same id
	found       bool            // the game was already in the store, and is not being made
	lifetime    context.Context // ends when the engine stops, or the handle is retired
	stop        context.CancelFunc

	running sync.WaitGroup
	loading singleflight.Group
	game    atomic.Pointer[game] // nil until the game is loaded
	aside   asideReason
	retired atomic.Pointer[time.Time]
	closed  atomic.Pointer[store.Mark] // set if the game was found closed; such a game is loaded only on first use
	logins  *closedLogins              // a closed game's logins, once one has been tried; guarded by the engine's readingLogins
}

// An asideReason says why a game is set aside, once it is. Any goroutine may use it.
type asideReason struct {
	problem atomic.Pointer[problem.Problem]
}

func (a *asideReason) get() *problem.Problem { return a.problem.Load() }
func (a *asideReason) isSet() bool           { return a.get() != nil }

// set stores a reason unless there is one already, and reports whether it did.
func (a *asideReason) set(p *problem.Problem) bool { return a.problem.CompareAndSwap(nil, p) }

// retire stops a handle's game for good, and ends its live streams. It returns once this server will store nothing more for the game.
func (h *handle) retire(why *problem.Problem) {
	h.aside.problem.Store(why)
	h.retired.CompareAndSwap(nil, new(time.Now()))
	h.stop()
	_, _, _ = h.loading.Do("", func() (any, error) { return nil, nil }) // waits for a load that is under way
	h.running.Wait()
	if g := h.game.Load(); g != nil {
		g.watchers.wakeAll()
	}
}

// drop frees the id of a handle that is retired.
func (e *Engine) drop(h *handle) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.handles[h.id] == h {
		delete(e.handles, h.id)
		e.deleted[h.id] = h.aside.deleted()
	}
}

// wasDeleted reports whether a game that this server lacks has been deleted since the server started.
func (e *Engine) wasDeleted(id string) bool {
	e.mu.RLock()
	defer e.mu.RUnlock()
	if h := e.handles[id]; h != nil {
		return h.aside.deleted()
	}
	return e.deleted[id]
}

// renew gives a game a fresh handle, as a restart would. The caller must hold replacing and creating, and must retire the old handle.
func (e *Engine) renew(id string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.handles[id] = e.newHandle(id, true)
}

// keepLoading loads every open game and unloads what nobody reads, until the engine stops.
func (e *Engine) keepLoading() {
	for {
		e.freeMemory()
		failed := e.deployment.discover(e.lifetime, e)
		for _, h := range e.allHandles() {
			failed = errors.Join(failed, e.loadUnlessClosed(h))
		}
		e.finishDeletions()
		e.applyHolds()
		if failed == nil {
			e.ready.Store(true)
		} else if e.lifetime.Err() == nil {
			e.log.Warn("not every game could be loaded; trying again", "error", failed)
		}
		select {
		case <-e.lifetime.Done():
			return
		case <-e.held:
		case <-time.After(loadEvery):
		}
	}
}

// discover gives every game in the store a handle.
func (e *Engine) discover(ctx context.Context) error {
	for _, h := range e.allHandles() {
		if err := e.dropIfErased(ctx, h); err != nil {
			return err
		}
	}
	ids, err := e.Store.Games(ctx)
	for _, id := range ids {
		e.handleOfStored(id)
	}
	return err
}

// dropIfErased frees the id of a deleted game, once another server has erased it.
func (e *Engine) dropIfErased(ctx context.Context, h *handle) (err error) {
	if h != nil && h.aside.deleted() {
		_, err = e.deletedLedger(ctx, h)
	}
	return err
}

// handleOfStored returns the handle of a game that is in the store.
func (e *Engine) handleOfStored(id string) *handle { return e.addHandle(id, true) }

// handleOfNew returns the handle of a game that may be about to be made.
func (e *Engine) handleOfNew(id string) *handle { return e.addHandle(id, false) }

func (e *Engine) addHandle(id string, found bool) *handle {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.handles[id] == nil {
		e.handles[id] = e.newHandle(id, found)
	}
	return e.handles[id]
}

// newHandle returns a handle that is not yet in e.handles. The caller must hold mu.
func (e *Engine) newHandle(id string, found bool) *handle {
	e.incarnations++
	h := &handle{id: id, incarnation: e.incarnations, found: found}
	h.lifetime, h.stop = context.WithCancel(e.lifetime)
	return h
}

func (e *Engine) handle(id string) *handle {
	e.mu.RLock()
	defer e.mu.RUnlock()
	return e.handles[id]
}

func (e *Engine) allHandles() []*handle {
	e.mu.RLock()
	defer e.mu.RUnlock()
	return slices.SortedFunc(maps.Values(e.handles), func(a, b *handle) int { return cmp.Compare(a.id, b.id) })
}

// loadedGames returns the games that are in memory. It takes no game's lock.
func (e *Engine) loadedGames() (games []*game) {
	for _, h := range e.allHandles() {
		if g := h.game.Load(); g != nil {
			games = append(games, g)
		}
	}
	return games
}

// findHandle returns the handle of the game with an id, or nil if there is none.
func (e *Engine) findHandle(ctx context.Context, id string) (*handle, error) {
	if err := e.dropIfErased(ctx, e.handle(id)); err != nil {
		return nil, problem.OfStore(err)
	}
	if h := e.handle(id); h != nil {
		return h, nil
	}
	return e.deployment.lookUp(ctx, e, id)
}

// find returns the game with an id, loaded, or nil if there is none.
func (e *Engine) find(ctx context.Context, id string) (*game, error) {
	h, err := e.findHandle(ctx, id)
	if h == nil {
		return nil, err
	}
	g, err := e.load(h)
	if err == nil && g.head() == 0 {
		err = g.refresh(ctx)
	}
	if h.aside.deleted() {
		return nil, nil
	}
	if err != nil || g.head() == 0 {
		return nil, err
	}
	return g, nil
}
