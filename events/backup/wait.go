package backup

import (
	"sync"
	"time"
)

const (
	// maxWait is the longest that anyone waits for the stick.
	maxWait = 250 * time.Millisecond
	// slowFor is how long a stick counts as slow after it has caught up, so that its warning does not flicker.
	slowFor = 10 * time.Second
)

// waiters are those who wait for the keeper's next pass. All who arrive during one pass share the next.
// Once a wait has lasted maxWait, or a pass has failed, the stick is behind, and nobody waits until a pass is quick again.
type waiters struct {
	wanted chan struct{} // fires when someone waits for a pass that has not begun

	mu       sync.Mutex    // guards the fields below; never held while waiting for the stick
	running  chan struct{} // closed to release those who wait for the pass that has begun; nil if none waits for it
	next     chan struct{} // the same, for the next pass; nil while the stick is behind
	slow     bool          // the stick is behind because a wait lasted too long
	caughtUp time.Time     // when a slow stick last caught up
}

func newWaiters() *waiters {
	return &waiters{wanted: make(chan struct{}, 1), next: make(chan struct{})}
}

// wait returns once a pass that began after the call has ended, or the stick is behind.
func (w *waiters) wait() {
	w.mu.Lock()
	released := w.next
	w.mu.Unlock()
	if released == nil {
		return
	}
	w.wantPass()
	timer := time.NewTimer(maxWait)
	defer timer.Stop()
	select {
	case <-released:
	case <-timer.C:
		w.mu.Lock()
		defer w.mu.Unlock()
		if released == w.running || released == w.next { // or else the pass has ended just in time
			w.slow = true
			w.releaseAll()
		}
	}
}

func (w *waiters) wantPass() {
	select {
	case w.wanted <- struct{}{}:
	default: // a pass is wanted already
	}
}

// serve runs a pass, and then releases those who were waiting when it began.
func (w *waiters) serve(pass func() error) error {
	select {
	case <-w.wanted:
	default:
	}
	w.mu.Lock()
	if w.next != nil {
		w.running, w.next = w.next, make(chan struct{})
	}
	w.mu.Unlock()

	began := time.Now()
	err := pass()

	w.mu.Lock()
	defer w.mu.Unlock()
	release(&w.running)
	switch {
	case err != nil:
		w.releaseAll()
	case w.next != nil:
	case time.Since(began) < maxWait:
		if w.next = make(chan struct{}); w.slow {
			w.slow, w.caughtUp = false, time.Now()
		}
	default:
		w.slow = true
		w.wantPass()
	}
	return err
}

// stop releases everyone, after the last pass.
func (w *waiters) stop() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.releaseAll()
}

// releaseAll releases every waiter, and marks the stick as behind. The caller must hold mu.
func (w *waiters) releaseAll() {
	release(&w.running)
	release(&w.next)
}

func release(waiting *chan struct{}) {
	if *waiting != nil {
		close(*waiting)
		*waiting = nil
	}
}

// status reports whether the stick is behind, and whether it is or has lately been too slow to wait for.
func (w *waiters) status() (behind, slow bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.next == nil, w.slow || time.Since(w.caughtUp) < slowFor
}
