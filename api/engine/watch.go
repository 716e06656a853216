package engine

import (
	"slices"
	"sync"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/gate"
	"larpledger/projections/problem"
)

// The most live streams for one game, and for one character.
const (
	maxWatchers     = 20_000
	maxWatchersEach = 64
)

// allEvents stands in place of a character, for a watcher of the whole game.
const allEvents = ""

// watchers are all who wait for a game to change. Each watcher is only a channel with room for
// one signal, so a slow watcher holds nothing up, and nothing piles up for it.
type watchers struct {
	mu          sync.Mutex // guards the fields below
	byCharacter map[string]map[chan<- struct{}]struct{}
	streams     int // how many are callers' live streams, and not the engine's own waits

	lastFor    map[string]events.Seq // by character: the latest event that concerned it; nil until the first wake
	lastForAll events.Seq            // the latest event that may have concerned everyone
}

// join returns a channel that fires after any event.
func (w *watchers) join() (changed <-chan struct{}, leave func()) {
	signal := make(chan struct{}, 1)
	return signal, w.add(allEvents, signal)
}

// add has signal fire after events that concern a character.
func (w *watchers) add(character string, signal chan<- struct{}) (remove func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.byCharacter == nil {
		w.byCharacter = map[string]map[chan<- struct{}]struct{}{}
	}
	if w.byCharacter[character] == nil {
		w.byCharacter[character] = map[chan<- struct{}]struct{}{}
	}
	w.byCharacter[character][signal] = struct{}{}
	return func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		delete(w.byCharacter[character], signal)
	}
}

// openStream counts one more live stream, unless that would pass a limit.
func (w *watchers) openStream(character string) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.streams >= maxWatchers || character != allEvents && len(w.byCharacter[character]) >= maxWatchersEach {
		return false
	}
	w.streams++
	return true
}

func (w *watchers) closeStream() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.streams--
}

func (w *watchers) countStreams() int {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.streams
}

// wake signals the watchers who are concerned by any event after a seq. Only the writer may call it.
func (w *watchers) wake(fold *projections.Game, after events.Seq) {
	w.mu.Lock()
	defer w.mu.Unlock()
	head := fold.Chain().Head.Seq
	if head > after {
		w.signal(allEvents)
	}
	if w.lastFor == nil { // nothing is known of the events before
		w.lastFor, w.lastForAll = map[string]events.Seq{}, after
	}
	for seq := after + 1; seq <= head; seq++ {
		_, e := fold.Event(seq)
		if e.Everyone || strikes(fold, e) {
			for character := range w.byCharacter {
				w.signal(character)
			}
			w.lastForAll = head
			return
		}
		for _, c := range slices.Concat(e.Parties, fold.Onlookers(e)) {
			w.signal(c.ID)
			w.lastFor[c.ID] = seq
		}
	}
}

// wakeAll has every watcher look again, and so learn that the game is set aside.
func (w *watchers) wakeAll() {
	w.mu.Lock()
	defer w.mu.Unlock()
	for character := range w.byCharacter {
		w.signal(character)
	}
}

// signal wakes one character's watchers. The caller must hold mu.
func (w *watchers) signal(character string) {
	for watcher := range w.byCharacter[character] {
		select {
		case watcher <- struct{}{}:
		default: // the watcher has a signal waiting already
		}
	}
}

// Watch sends a signal on changed after events that the caller may see. changed needs room for one signal, and
// one signal may stand for many events. The caller then reads the game, to learn what happened and whether its login is still valid.
func (c Caller) Watch(changed chan<- struct{}) (stop func(), err error) {
	w, character := &c.game.watchers, allEvents
	if c.Author.Role == events.Player {
		character = c.Author.ID
	} else if err := gate.NeedStaff(c.Author.Role); err != nil {
		return nil, err
	}
	if !w.openStream(character) {
		return nil, problem.TooMany("Too many live streams are open. Close a tab, and try again.")
	}
	remove := w.add(character, changed)
	return func() {
		remove()
		w.closeStream()
	}, nil
}

// LastChange returns the seq of the latest event for which [Caller.Watch] signals, or of a later one. It fails once the login has ended.
func (c Caller) LastChange() (events.Seq, error) {
	head, err := c.Head()
	w := &c.game.watchers
	w.mu.Lock()
	defer w.mu.Unlock()
	if c.Author.Role != events.Player || w.lastFor == nil {
		return head, err
	}
	return max(w.lastFor[c.Author.ID], w.lastForAll), err
}

// strikes reports whether e is a strike, or revokes a strike. The struck words may be on anyone's screen, as a power card's text is.
func strikes(fold *projections.Game, e *projections.Entry) bool {
	d := e.Ruling()
	return d != nil && (d.Kind == events.Strike || d.Kind == events.Revoke && d.Target < e.ID && fold.Entry(d.Target) != nil && strikes(fold, fold.Entry(d.Target)))
}
