package events

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"

	"github.com/go-json-experiment/json"
)

// ErrNewer says that a line has a format, a rules version or a type that only a later
// release knows. Such a ledger is not damaged, and must not be truncated.
var ErrNewer = errors.New("this ledger needs a newer larpledger")

// links are the fields by which a line is chained, whatever else it holds.
type links struct {
	V    int  `json:"v"`
	Seq  Seq  `json:"seq"`
	Prev Hash `json:"prev"`
}

// linksOf returns a line's links. It reports false for a line in another format, which may be chained in another way.
func linksOf(line []byte) (l links, ok bool) {
	err := json.Unmarshal(line, &l)
	return l, err == nil && l.V == Format
}

// An unknownLine is a line that [Parse] refused with [ErrNewer].
type unknownLine struct {
	text []byte
	err  error
}

// explain returns the error for an unknown line, which is either a later release's or damaged. The line
// is damaged if it does not link to c before it, or to the line that follows it. If nothing shows damage,
// as at the end of a ledger, the line is taken to be a later release's.
func (u *unknownLine) explain(c Chain, following []byte) error {
	if own, ok := linksOf(u.text); ok {
		if err := c.precedes(own.Seq, own.Prev); err != nil {
			return err
		}
	}
	seq := c.Head.Seq + 1
	line, _, _ := bytes.Cut(following, []byte("\n"))
	if next, ok := linksOf(line); ok && next.Seq == seq+1 && next.Prev != sha256.Sum256(u.text) {
		return fmt.Errorf("seq %d was changed: it cannot be read, and the prev of seq %d no longer matches it", seq, next.Seq)
	}
	return u.err
}
