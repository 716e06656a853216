package decide

import (
	"fmt"

	"github.com/go-json-experiment/json"

	"larpledger/events"
)

const (
	// partBytes leaves room in a copy's first command for the ticks that are due.
	partBytes = events.MaxCommandBytes * 3 / 4
	// lineBytes is more than a line of the ledger takes besides its event's data.
	lineBytes = 512
)

// Split returns as much of o as one command can store, and the commands that copy the rest.
func (o *Original) Split() (first *Original, rest []CopyMore, err error) {
	parts, used := []CopyMore{{}}, 0
	for _, p := range o.pieces {
		size, err := p.size()
		if err != nil {
			return nil, nil, err
		}
		if used += size; used > partBytes {
			parts, used = append(parts, CopyMore{}), size
		}
		last := &parts[len(parts)-1]
		last.pieces = append(last.pieces, p)
	}
	first = new(*o)
	first.pieces = parts[0].pieces
	return first, parts[1:], nil
}

// size returns a little more than the bytes that p takes in a ledger.
func (p piece) size() (bytes int, err error) {
	for _, entry := range p {
		data, err := json.Marshal(entry)
		if err != nil {
			return 0, fmt.Errorf("measuring a copy: %w", err)
		}
		bytes += len(data) + len(entry)*lineBytes
	}
	return bytes, nil
}

// CopyMore adds a further part of a large original to its copy.
type CopyMore struct {
	pieces []piece `json:"-"`
}

// Terms implements [Command].
func (CopyMore) Terms() Terms { return Terms{Kind: "copy_more", Roles: AdminOnly} }

func (c CopyMore) decide(t *turn) error {
	for _, p := range c.pieces {
		// A copy that was cut off is finished later, when either game may have changed.
		if role, ok := p[0][0].(*events.CharacterCreated); ok && (t.Game.Character(role.Character) != nil || t.Game.Badge(role.Badge) != nil) {
			continue
		}
		for _, entry := range p {
			t.begin(t.Now, entry...)
		}
	}
	return nil
}
