package engine

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"slices"

	"larpledger/events"
	"larpledger/events/store"
	"larpledger/projections/gate"
	"larpledger/projections/problem"
)

// recentBytes is how much of the ledger's end is kept in memory, for the feed and live streams.
const recentBytes = 4 << 20

// recentCommits holds the latest commits that this server made, in consecutive slots. game.mu guards it.
type recentCommits struct {
	first   uint64
	commits [][]byte
	size    int
}

func (r *recentCommits) add(slot uint64, lines []byte) {
	if slot != r.first+uint64(len(r.commits)) {
		*r = recentCommits{first: slot}
	}
	r.commits, r.size = append(r.commits, lines), r.size+cap(lines)
	for r.size > recentBytes {
		r.size -= cap(r.commits[0])
		r.commits[0] = nil
		r.first, r.commits = r.first+1, r.commits[1:]
	}
}

func (r *recentCommits) get(slot uint64) []byte {
	if slot < r.first || slot-r.first >= uint64(len(r.commits)) {
		return nil
	}
	return r.commits[slot-r.first]
}

func countLines(lines []byte) events.Seq { return events.Seq(bytes.Count(lines, []byte("\n"))) }

// Lines returns events exactly as stored, for staff. seqs must be in the ledger, in order.
func (c Caller) Lines(ctx context.Context, seqs []events.Seq) ([]store.Line, error) {
	if err := gate.NeedStaff(c.Author.Role); err != nil {
		return nil, err
	}
	return c.game.lines(ctx, seqs)
}

func (g *game) lines(ctx context.Context, seqs []events.Seq) ([]store.Line, error) {
	lines := make([]store.Line, len(seqs))
	g.mu.RLock()
	starts := g.starts
	for i, seq := range seqs {
		lines[i].Seq = seq
		lines[i].Type, _ = g.fold.Event(seq)
	}
	g.mu.RUnlock()

	var current int     // the slot that was read last
	var unread []byte   // the rest of that slot's commit
	var next events.Seq // the seq of the first line in unread
	for i, seq := range seqs {
		slot, _ := slices.BinarySearch(starts, seq+1)
		if slot != current {
			var err error
			if unread, err = g.commitInSlot(ctx, uint64(slot)); err != nil {
				return nil, problem.OfStore(err)
			}
			current, next = slot, starts[slot-1]
		}
		for ; next <= seq; next++ {
			lines[i].Text, unread, _ = bytes.Cut(unread, []byte("\n"))
		}
	}
	return lines, nil
}

func (g *game) commitInSlot(ctx context.Context, slot uint64) ([]byte, error) {
	g.mu.RLock()
	lines := g.recent.get(slot)
	g.mu.RUnlock()
	if lines != nil {
		return lines, nil
	}
	return g.ledger.Commit(ctx, slot)
}

// Export writes the ledger file for staff, up to the present head.
func (c Caller) Export(ctx context.Context, w io.Writer) error {
	if err := gate.NeedStaff(c.Author.Role); err != nil {
		return err
	}
	for lines, err := range c.game.ledger.Commits(ctx, 1, c.game.lastSlot()) {
		if err != nil {
			return problem.OfStore(err)
		}
		if _, err := w.Write(lines); err != nil {
			return fmt.Errorf("sending the ledger: %w", err)
		}
	}
	return nil
}
