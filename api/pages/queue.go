package pages

import (
	"context"
	"fmt"
	"net/http"
	"runtime"
	"runtime/debug"
	"time"

	"larpledger/events"
	"larpledger/projections/problem"
)

// workerLinger is how long a worker waits for another page before it ends.
const workerLinger = time.Second

// A pageQueue has players' pages made a few at a time, in the order that they were asked
// for. After a tick every phone asks at once: made together, all would be late.
type pageQueue struct {
	refreshes lane
	visits    lane // these have their own, since a player is waiting for each
}

func newPageQueue() pageQueue {
	cores := runtime.GOMAXPROCS(0)
	return pageQueue{newLane(cores), newLane(2 * cores)}
}

// inTurn calls makePage, which must not wait for the phone.
func (r *Request) inTurn(status int, makePage func() error) error {
	switch {
	case status != http.StatusOK || r.Method != http.MethodGet || r.Login.Role != events.Player:
		return makePage()
	case r.Header.Get("Larp-Seq") != "":
		return r.Site.queue.refreshes.do(r.Context(), makePage)
	}
	return r.Site.queue.visits.do(r.Context(), makePage)
}

// A lane does jobs on a few goroutines of its own. Templates need a deep stack,
// which every phone's connection would otherwise grow, and then keep.
type lane struct {
	jobs    chan func()
	workers chan struct{} // a token for each that is running
}

func newLane(workers int) lane { return lane{make(chan func()), make(chan struct{}, workers)} }

// do returns work's error, or its panic as one.
func (l lane) do(ctx context.Context, work func() error) error {
	done := make(chan error, 1)
	job := func() {
		defer func() {
			if cause := recover(); cause != nil {
				done <- fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
			}
		}()
		done <- work()
	}
	select {
	case l.jobs <- job:
	case l.workers <- struct{}{}:
		go l.work(job)
	case <-ctx.Done():
		return problem.Unavailable("overloaded", "The server could not make this page. Try again in a moment.") // it is stopping, or nobody is listening
	}
	return <-done
}

func (l lane) work(job func()) {
	defer func() { <-l.workers }()
	for linger := time.NewTimer(workerLinger); ; {
		job()
		linger.Reset(workerLinger)
		select {
		case job = <-l.jobs:
		case <-linger.C:
			return
		}
	}
}
