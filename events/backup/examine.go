package backup

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"errors"
	"io"
	"io/fs"

	"github.com/go-json-experiment/json"

	"larpledger/events"
)

// An Extent says how much of a copy is an unbroken chain.
type Extent struct {
	Good   events.Seq        // the commands that end at or before this seq are whole
	Damage *events.LineError // nil if all that follows is a last write that was cut off
}

// Examine follows a copy's hash chain. It does not check the events against the rules, since a restore
// must keep whatever was played. For a ledger that a later release wrote, it returns [events.ErrNewer].
func (c Copy) Examine() (Extent, error) {
	damagedWhole := func(why string) Extent { return Extent{Damage: &events.LineError{Line: 1, Err: errors.New(why)}} }
	file, err := c.Open()
	if errors.Is(err, fs.ErrNotExist) {
		return damagedWhole("the ledger file is missing"), nil
	} else if err != nil {
		return Extent{}, err
	}
	defer file.Close()
	var good events.Seq
	for command, err := range events.Commands(file) {
		switch broken, isBroken := errors.AsType[*events.LineError](err); {
		case isBroken && !errors.Is(err, events.ErrNewer):
			return c.extentBefore(broken, good)
		case err != nil:
			return Extent{}, err
		case command[0].Game != c.Game:
			return damagedWhole("it is the ledger of another game"), nil
		}
		good = command[len(command)-1].Seq
	}
	return Extent{Good: good}, nil
}

// extentBefore returns the extent of a copy whose chain is broken at a line. The commands up to good were read without error.
func (c Copy) extentBefore(broken *events.LineError, good events.Seq) (Extent, error) {
	bad := events.Seq(broken.Line)
	before, line, err := c.linesAt(bad)
	if err != nil || !bytes.HasSuffix(line, []byte("\n")) {
		return Extent{Good: good}, err
	}
	var links struct {
		Seq  events.Seq  `json:"seq"`
		Prev events.Hash `json:"prev"`
	}
	if json.Unmarshal(line, &links) == nil && links.Seq == bad && bad > 1 && links.Prev != (events.Hash{}) && links.Prev != sha256.Sum256(before) {
		good = min(good, bad-2) // this line's link does not match, so it is the line before that was changed
	}
	return Extent{good, broken}, nil
}

// Has reports whether a copy has the event that a receipt is for.
func (c Copy) Has(r events.Receipt) (bool, error) {
	_, line, err := c.linesAt(r.Seq)
	return sha256.Sum256(events.TrimLine(line)) == r.Hash, err
}

// linesAt returns line n-1 as it was hashed, and line n as it is in the file, with its line end.
func (c Copy) linesAt(n events.Seq) (before, line []byte, err error) {
	file, err := c.Open()
	if err != nil {
		return nil, nil, err
	}
	defer file.Close()
	lines := bufio.NewReader(file)
	for range n {
		before = line
		if line, err = lines.ReadBytes('\n'); err != nil && !errors.Is(err, io.EOF) {
			return nil, nil, err
		}
	}
	return events.TrimLine(before), line, nil
}
