package engine

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"runtime/debug"

	"larpledger/events"
	"larpledger/events/peers"
	"larpledger/events/secrets"
	"larpledger/events/store"
	"larpledger/projections/problem"
	"larpledger/projections/text"
)

// Loading a game of more events than largeGame leaves enough garbage to be worth giving back at once.
const largeGame = 200_000

// loadUnlessClosed loads a game unless the game is closed: an open game must be running
// to record its ticks. If the game turns out to be damaged it is set aside, and that is no error.
func (e *Engine) loadUnlessClosed(h *handle) error {
	if h.game.Load() != nil || h.aside.isSet() {
		return nil
	}
	if closed, err := e.deployment.canStayUnloaded(e, h); closed || err != nil {
		return err
	}
	if _, err := e.load(h); !h.aside.isSet() {
		return err
	}
	return nil
}

// closedAtMark reports whether a game's mark says that it is closed, with nothing stored since. If so, it keeps the mark in h.closed.
func (e *Engine) closedAtMark(h *handle) (bool, error) {
	mark, err := e.Store.Mark(e.lifetime, h.id)
	if err != nil || !mark.Closed {
		return false, err
	}
	ledger, err := e.Store.Ledger(e.lifetime, h.id, false)
	if err != nil {
		return false, err
	}
	if length, err := ledger.Length(e.lifetime); err != nil || length != mark.Slot {
		return false, err
	}
	if settled, err := secrets.NamesAreSettled(e.lifetime, e.Store, h.id); !settled {
		return false, err // loading the game finishes erasing the old names
	}
	h.closed.Store(&mark)
	return true, nil
}

// load returns a handle's game, running. Callers that arrive together share one
// attempt, and its failure. So load takes no context: one caller who gives up must
// not cancel the attempt for the rest.
func (e *Engine) load(h *handle) (*game, error) {
	loaded := func() bool { return h.game.Load() != nil || h.aside.isSet() }
	if !loaded() {
		if _, err, _ := h.loading.Do("", func() (any, error) {
			if loaded() {
				return nil, nil
			}
			g := e.newGame(h)
			if err := g.replay(h.lifetime, h.found); err != nil {
				return nil, g.fail(err)
			}
			if p := e.holdOn(h.id); p != nil {
				h.aside.set(p) // before the writer starts, so that not even a tick is added
				return nil, nil
			}
			if g.fold.Chain().Head.Seq > largeGame {
				e.running.Go(debug.FreeOSMemory)
			}
			g.noteUse()
			h.game.Store(g)
			h.running.Add(1)
			e.running.Go(func() {
				defer h.running.Done()
				g.run()
			})
			return nil, nil
		}); err != nil && !h.aside.isSet() {
			return nil, err
		}
	}
	if p := h.aside.get(); p != nil {
		return nil, p
	}
	return h.game.Load(), nil
}

// replay rebuilds the game from its stream, and checks it against its mark and its secrets.
func (g *game) replay(ctx context.Context, found bool) error {
	// If the mark is damaged the ledger is read all the same, so that the error can say how far the ledger is undamaged.
	mark, markErr := g.store.Mark(ctx, g.id)
	if markErr != nil && !errors.Is(markErr, store.ErrDamaged) {
		return markErr
	}
	err := g.openLedger(ctx, mark, !found || markErr != nil)
	if err != nil {
		return err
	}
	g.peers = peers.New(g.ledger)
	if err := g.awaitSlot(ctx, mark.Slot); err != nil {
		return err
	}
	if _, err := g.readNewCommits(ctx); err != nil || markErr != nil {
		return errors.Join(err, markErr)
	}
	if marked, _ := g.fold.Command(mark.Head.Seq); marked.Receipt != mark.Head {
		return fmt.Errorf("%w: the ledger had reached seq %d, and that event is no longer in it", store.ErrDamaged, mark.Head.Seq)
	}
	g.secrets, err = secrets.Open(ctx, g.store, g.id, g.fold, g.disk.checkRoom)
	if err == nil {
		g.signingKey = g.secrets.LoginKey.SigningKey(g.id)
	}
	return err
}

// openLedger opens the game's ledger. It makes an empty ledger only if mayMake is set and the mark records no commit.
func (g *game) openLedger(ctx context.Context, mark store.Mark, mayMake bool) (err error) {
	if mark.Slot == 0 {
		g.ledger, err = g.store.Ledger(ctx, g.id, mayMake)
	} else {
		err = g.store.RetryNotFound(ctx, func() (err error) {
			g.ledger, err = g.store.Ledger(ctx, g.id, false)
			return err
		})
	}
	switch missing := errors.Is(err, store.ErrNotFound); {
	case missing && mark.Slot == 0:
		return store.ErrDeleted // another server has deleted the game since it was found
	case missing:
		return fmt.Errorf("%w: the ledger's stream is gone, and it had reached seq %d", store.ErrDamaged, mark.Head.Seq)
	case err != nil:
		return err
	}
	deleted, err := g.ledger.Deleted(ctx)
	if deleted {
		return store.ErrDeleted
	}
	return err
}

// awaitSlot gives the store time to show a slot that is known to have been filled. If the
// slot never appears, that is no error here: replay goes on, and reports what is lost.
func (g *game) awaitSlot(ctx context.Context, slot uint64) error {
	err := g.store.RetryNotFound(ctx, func() error {
		length, err := g.ledger.Length(ctx)
		if err == nil && length < slot {
			return store.ErrNotFound
		}
		return err
	})
	if errors.Is(err, store.ErrNotFound) {
		return nil
	}
	return err
}

// readNewCommits folds in the commits that the stream has and the game does not.
func (g *game) readNewCommits(ctx context.Context) (advanced bool, err error) {
	length, err := g.ledger.Length(ctx)
	if err != nil || length <= g.slot() {
		return false, err
	}
	next, stop := iter.Pull2(g.ledger.Commits(ctx, g.slot()+1, length))
	defer stop()
	commits := &commitReader{next: next, seq: g.head() + 1}
	for command, err := range g.fold.Chain().Commands(commits) {
		if _, bad := errors.AsType[*events.LineError](err); bad && !errors.Is(err, events.ErrNewer) {
			return advanced, fmt.Errorf("%w: %w", store.ErrDamaged, err)
		} else if err != nil {
			return advanced, err
		}
		if command[0].Game != g.id {
			return advanced, fmt.Errorf("%w: the stream holds the game %q", store.ErrDamaged, command[0].Game)
		}
		g.mu.Lock()
		if len(commits.starts) > 0 && commits.starts[0] == command[0].Seq {
			g.starts, commits.starts = append(g.starts, commits.starts[0]), commits.starts[1:]
		}
		g.fold.Apply(command)
		g.mu.Unlock()
		advanced = true
	}
	return advanced, nil
}

// A commitReader reads commits as one ledger file, and notes the seq at which each commit starts.
type commitReader struct {
	next   func() ([]byte, error, bool)
	unread []byte
	seq    events.Seq // of the next commit's first event
	starts []events.Seq
}

func (r *commitReader) Read(p []byte) (int, error) {
	for len(r.unread) == 0 {
		lines, err, more := r.next()
		if !more {
			return 0, io.EOF
		}
		if err != nil {
			return 0, err
		}
		r.unread, r.starts = lines, append(r.starts, r.seq)
		r.seq += countLines(lines)
	}
	n := copy(p, r.unread)
	r.unread = r.unread[n:]
	return n, nil
}

// fail returns the problem for an error of the store. If the ledger is deleted, damaged or written by a later release,
// fail also sets the game aside, so that part of a ledger is neither served as if complete nor added to.
func (g *game) fail(err error) error {
	var p *problem.Problem
	switch {
	case errors.Is(err, store.ErrDeleted):
		p = errDeleted(g.id)
		g.aside.set(p)
		g.watchers.wakeAll()
		return p
	case errors.Is(err, events.ErrNewer):
		p = problem.Unavailable("needs_newer", "This game is set aside, because at %v. Nothing is lost: start that release on the same games.", err)
	case errors.Is(err, store.ErrDamaged):
		p = g.errDamaged(err)
	default:
		return problem.OfStore(err)
	}
	if g.aside.set(p) {
		g.log.Error("a game is set aside", "last_good_seq", g.head(), "error", err)
	}
	return p
}

func (g *game) errDamaged(cause error) *problem.Problem {
	var wayBack text.Message = "The admin can mend it from the list of games, on the laptop itself, or stop the server and run “larpledger restore”."
	if !g.store.HasDataDir() {
		wayBack = "Another replica may have it all: stop the NATS node that leads its stream, and restart this server."
	}
	p := problem.Unavailable(Damaged, "This game is set aside, because %v. It is whole up to seq %d. %s", cause, g.head(), wayBack)
	p.LastGoodSeq = new(g.head())
	return p
}
