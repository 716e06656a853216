package engine

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"slices"
	"sync"
	"time"

	"larpledger/events"
	"larpledger/projections/problem"
	"larpledger/projections/view"
)

// ExportPublic writes the signed public copy, up to the present head.
func (c Caller) ExportPublic(ctx context.Context, w io.Writer) error {
	pieces, err := c.game.publicCopy.current(c)
	if err != nil {
		return err
	}
	for _, piece := range pieces {
		if err := ctx.Err(); err != nil {
			return err
		}
		if _, err := w.Write(piece); err != nil {
			return fmt.Errorf("sending the public copy: %w", err)
		}
	}
	return nil
}

// A publicCopy is a game's latest public copy. When a game is published all its players fetch
// the copy together, so it is made once and shared until the ledger grows.
type publicCopy struct {
	mu     sync.Mutex // guards the fields below; held while a copy is made, so that others wait for that copy
	pieces [][]byte   // never changed, since downloads read them without mu
	slot   uint64     // the last slot that the copy has
	readAt time.Time
}

// current returns a copy that has every event from before the call, or a problem if the caller may not have one.
func (p *publicCopy) current(c Caller) ([][]byte, error) {
	g := c.game
	wanted := g.lastSlot()
	p.mu.Lock()
	defer p.mu.Unlock()

	var last uint64
	withhold, err := Read(c, func(v view.Viewer) (func(*events.Event) bool, error) {
		l, err := v.Published()
		if err != nil || p.slot >= wanted {
			return nil, err
		}
		last = g.slot()
		return l.Fold.Withholding(), nil
	})
	if err != nil {
		return nil, err
	}
	if p.readAt = g.clock.now(); p.slot >= wanted {
		return p.pieces, nil
	}
	made := pieceWriter{earlier: p.pieces}
	if err := events.WriteCopy(&made, g.signingKey, func(yield func([]byte, error) bool) {
		for lines, err := range g.ledger.Commits(g.lifetime, 1, last) {
			if !yield(lines, problem.OfStore(err)) {
				return
			}
		}
	}, withhold); err != nil {
		return nil, err
	}
	made.endPiece()
	p.pieces, p.slot = made.pieces, last
	return p.pieces, nil
}

// dropIfUnread frees the copy's memory once downloads have stopped. It never waits for a copy that is being made.
func (p *publicCopy) dropIfUnread(now time.Time) {
	if !p.mu.TryLock() {
		return
	}
	defer p.mu.Unlock()
	if now.Sub(p.readAt) >= unloadAfter {
		p.pieces, p.slot = nil, 0
	}
}

const pieceSize = 64 << 10

// A pieceWriter keeps a file in pieces, and shares those that an earlier version of the file has too.
// A ledger grows only at its end, so slow downloads of many versions take little more memory than one.
type pieceWriter struct {
	earlier, pieces [][]byte
	next            []byte // the piece that is being filled
}

func (w *pieceWriter) Write(p []byte) (int, error) {
	for rest := p; len(rest) > 0; {
		n := min(len(rest), pieceSize-len(w.next))
		if w.next, rest = append(w.next, rest[:n]...), rest[n:]; len(w.next) == pieceSize {
			w.endPiece()
		}
	}
	return len(p), nil
}

func (w *pieceWriter) endPiece() {
	if i := len(w.pieces); i < len(w.earlier) && bytes.Equal(w.earlier[i], w.next) {
		w.pieces = append(w.pieces, w.earlier[i])
	} else {
		w.pieces = append(w.pieces, slices.Clone(w.next))
	}
	w.next = w.next[:0]
}
