package events

import (
	"crypto/sha256"
	"errors"
	"fmt"
)

// A Chain is the end of a ledger so far. The zero Chain is an empty ledger.
type Chain struct {
	Game       string
	Head       Receipt
	RecordedAt Time
}

// Append seals command as the ledger's next command: it fills in each event's game, seq and hashes, and appends
// the events' lines to dst. The first event must have a [Command]. After an error c is unchanged.
func (c *Chain) Append(dst []byte, command []Event) ([]byte, error) {
	next := *c
	command[0].Command.Events = len(command)
	for i := range command {
		e := &command[i]
		e.Game, e.Seq, e.Prev = next.Game, next.Head.Seq+1, next.Head.Hash
		start := len(dst)
		var err error
		if dst, err = e.appendLine(dst); err != nil {
			return nil, fmt.Errorf("writing %s: %w", e.Data.Type(), err)
		}
		e.Hash = sha256.Sum256(dst[start:])
		dst = append(dst, '\n')
		next.Head, next.RecordedAt = e.Receipt(), e.RecordedAt
	}
	*c = next
	return dst, nil
}

// precedes returns an error unless a line with that seq and prev comes next.
func (c *Chain) precedes(seq Seq, prev Hash) error {
	switch {
	case seq != c.Head.Seq+1:
		return fmt.Errorf("seq %d should be here, not seq %d: lines are missing, doubled or out of order", c.Head.Seq+1, seq)
	case prev != c.Head.Hash && seq == 1:
		return errors.New("seq 1 must have a prev of 64 zeros")
	case prev != c.Head.Hash:
		return fmt.Errorf("seq %d was changed, or the prev of seq %d was: the two no longer match", c.Head.Seq, seq)
	}
	return nil
}

// link makes e the head of c, or returns an error if e cannot come next.
func (c *Chain) link(e *Event) error {
	if err := c.precedes(e.Seq, e.Prev); err != nil {
		return err
	}
	created := Is[*GameCreated](e.Data)
	switch {
	case created != (e.Seq == 1):
		return fmt.Errorf("seq %d is %s, but game.created comes first and only once", e.Seq, e.Data.Type())
	case e.Game != c.Game && !created:
		return fmt.Errorf("seq %d belongs to the game %q, not %q", e.Seq, e.Game, c.Game)
	case e.Entry < 1 || e.Entry > e.Seq:
		return fmt.Errorf("seq %d belongs to entry %d, which cannot be", e.Seq, e.Entry)
	case e.RecordedAt < c.RecordedAt:
		return fmt.Errorf("seq %d was recorded before the event before it", e.Seq)
	}
	*c = Chain{e.Game, e.Receipt(), e.RecordedAt}
	return nil
}

// A StoredCommand is the run of events that one request stored.
type StoredCommand struct {
	First   Seq
	Receipt Receipt // of the command's last event
	Request string
}
