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

	"larpledger/api/commands/decide"
	"larpledger/events/store"
	"larpledger/projections/problem"
)

// loadEvery is how often the engine looks for games that failed to load, or were made on another server.
const loadEvery = 2 * time.Second

// A handle stands for one game in the store, loaded or not. Any goroutine may use it.
type handle struct {
	// These never change.
	id       string
	life     uint64          // tells it from an earlier handle with the same id
	found    bool            // its game was in the store, and is not being made
	lifetime context.Context // ends when the engine stops, or it is retired
	stop     context.CancelFunc

	running sync.WaitGroup
	loading singleflight.Group
	game    atomic.Pointer[game] // nil until it is loaded
	aside   asideReason
	retired atomic.Pointer[time.Time]
	closed  atomic.Pointer[store.Mark] // set if it was found closed, and so is loaded only on first use
	logins  *closedLogins              // of such a game, once a login has been tried; needs the engine's readingLogins
}

// An asideReason says why a game is set aside, once it is. Any goroutine may use it.
type asideReason struct {
	problem atomic.Pointer[problem.Problem]
}

func (a *asideReason) get() *problem.Problem { return a.problem.Load() }
func (a *asideReason) isSet() bool           { return a.get() != nil }

// set keeps the first reason, and reports whether p is that one.
func (a *asideReason) set(p *problem.Problem) bool { return a.problem.CompareAndSwap(nil, p) }

// retire stops a handle's game for good, and ends its live streams. It returns once nothing more is stored for it.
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
	}
}

// keepLoading loads every open game and unloads what nobody reads, until the engine stops.
func (e *Engine) keepLoading() {
	for {
		e.freeMemory()
		var failed error
		if e.Store.Shared() {
			failed = e.discover(e.lifetime)
		}
		for _, h := range e.allHandles() {
			failed = errors.Join(failed, e.loadUnlessClosed(h))
		}
		e.finishDeletions()
		if failed == nil {
			e.ready.Store(true)
		} else if e.lifetime.Err() == nil {
			e.log.Warn("not every game could be loaded; trying again", "error", failed)
		}
		select {
		case <-e.lifetime.Done():
			return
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
		e.found(id)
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

// found returns the handle of a game that is in the store.
func (e *Engine) found(id string) *handle { return e.addHandle(id, true) }

// ensureHandle returns the handle of a game that may be about to be made.
func (e *Engine) ensureHandle(id string) *handle { return e.addHandle(id, false) }

func (e *Engine) addHandle(id string, found bool) *handle {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.handles[id] == nil {
		e.handles[id] = e.newHandle(id, found)
	}
	return e.handles[id]
}

// newHandle needs mu.
func (e *Engine) newHandle(id string, found bool) *handle {
	e.lives++
	h := &handle{id: id, life: e.lives, found: found}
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

// findHandle returns the handle of the game with an id, or nil if there is none.
func (e *Engine) findHandle(ctx context.Context, id string) (*handle, error) {
	if err := e.dropIfErased(ctx, e.handle(id)); err != nil {
		return nil, problem.OfStore(err)
	}
	h := e.handle(id)
	if h == nil && e.Store.Shared() && decide.ValidID(id) {
		// Another server may have made it a moment ago.
		if _, err := e.Store.Ledger(ctx, id, false); err == nil || errors.Is(err, store.ErrDamaged) {
			h = e.found(id)
		} else if !errors.Is(err, store.ErrNotFound) {
			return nil, problem.OfStore(err)
		}
	}
	return h, nil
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
