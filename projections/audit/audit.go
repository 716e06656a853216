// Package audit checks a ledger file with no server: its chain, any receipts,
// every result by the rules, and every server draw whose seed is revealed.
// docs/audit.md says what that does and does not prove.
package audit

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/go-json-experiment/json"

	"larpledger/events"
	"larpledger/projections"
)

// A Report is what [Verify] found.
type Report struct {
	Game string
	Head events.Receipt // the last event before any break in the chain

	// Commitments has the commitment to each of the game's seeds, in order. A login slip shows one of them.
	Commitments []events.Hash

	// Signer is the key that a public copy carries, and zero for a ledger. Withheld
	// counts the copy's commands that words were taken out of.
	Signer   events.Key
	Withheld int
	// HidesCallers says that the file is a public copy which withholds who called a GM.
	HidesCallers bool

	Finding  *Finding // the first thing that is wrong, or nil
	Receipts []ReceiptCheck

	// How many of each the audit worked out again.
	Contests, Hits, Ticks, ServerDraws int

	// LostDraws counts the server's draws that can never be checked, because a restore had lost their seed.
	LostDraws int

	// Unchecked says, in sentences, what the file and the receipts could not show.
	Unchecked []string
}

// Passed reports whether nothing is wrong and every receipt matches.
func (r Report) Passed() bool {
	return r.Finding == nil && !slices.ContainsFunc(r.Receipts, func(c ReceiptCheck) bool { return c.Result != Matches })
}

// PublicCopy reports whether the file is a public copy, and not the ledger itself.
func (r Report) PublicCopy() bool { return r.Signer != events.Key{} }

// LineOf returns the number of the file's line that holds an event. In a public copy the header takes the first line.
func (r Report) LineOf(seq events.Seq) int64 {
	if r.PublicCopy() {
		seq++
	}
	return int64(seq)
}

// A Finding is an event that an honest server would not have stored.
type Finding struct {
	Seq  events.Seq
	Text string
}

// An auditor reads through a ledger, and objects to any event that should not be there.
type auditor struct {
	Report
	game           *projections.Game
	uncheckedDraws []draw   // the server's draws whose seed is not yet revealed
	lostSeeds      []string // a sentence for each restore that could not reveal the seed
	tableDraws     int
	lastWithheld   events.Seq
	namedByGM      int
	receiptHash    map[events.Seq]events.Hash // the ledger's hash at each receipt's seq
	receiptSeq     map[events.Hash]events.Seq // the seq at which the ledger has each receipt's hash
}

// Verify checks a ledger file or a public copy. Faults go in the report, and an error
// means only that the file cannot be read. The error is [events.ErrNewer] if a line needs
// a later release and nothing is wrong before that line.
func Verify(ledger io.Reader, receipts []events.Receipt) (Report, error) {
	return Follow(ledger, receipts, func(*projections.Game, *Report) {})
}

// Follow is [Verify], and also calls after with the game and the report so far, each time that a command has been folded in.
func Follow(ledger io.Reader, receipts []events.Receipt, after func(*projections.Game, *Report)) (Report, error) {
	file := events.ReadFile(ledger)
	a := &auditor{game: projections.New(), receiptHash: map[events.Seq]events.Hash{}, receiptSeq: map[events.Hash]events.Seq{}}
	for _, r := range receipts {
		a.receiptHash[r.Seq], a.receiptSeq[r.Hash] = events.Hash{}, 0
	}
	a.Signer, a.HidesCallers = file.Signer, file.HidesCallers
	whole := true
	var newer error
	for command, err := range file.Commands {
		if errors.Is(err, events.ErrNewer) {
			whole, newer = false, err
			break
		} else if broken, ok := errors.AsType[*events.LineError](err); ok {
			whole = false
			a.object(events.Seq(broken.Line), "%v", broken.Err)
			break
		} else if err != nil {
			return Report{}, err
		}
		a.follow(command)
		after(a.game, &a.Report)
	}
	a.Game, a.Head = a.game.Chain().Game, a.game.Chain().Head
	for _, r := range receipts {
		a.Receipts = append(a.Receipts, a.checkReceipt(r, whole))
	}
	contradicted := slices.ContainsFunc(a.Receipts, func(c ReceiptCheck) bool { return c.Result == Contradicted })
	if newer != nil && a.Finding == nil && !contradicted {
		return Report{}, newer
	}
	a.Unchecked = a.unchecked()
	return a.Report, nil
}

// object records a finding, and keeps only the first finding with the lowest seq. The audit does not stop
// there, because a seed that is revealed later can expose a fault in an earlier event.
func (a *auditor) object(seq events.Seq, format string, args ...any) {
	if a.Finding == nil || seq < a.Finding.Seq {
		a.Finding = &Finding{seq, fmt.Sprintf(format, args...)}
	}
}

// follow checks each entry of a command against the game just before that entry, which is how the server decided it.
func (a *auditor) follow(command []events.Event) {
	for i := range command {
		if _, wanted := a.receiptHash[command[i].Seq]; wanted {
			a.receiptHash[command[i].Seq] = command[i].Hash
		}
		if _, wanted := a.receiptSeq[command[i].Hash]; wanted {
			a.receiptSeq[command[i].Hash] = command[i].Seq
		}
	}
	if a.PublicCopy() && command[0].Command.Withheld != (events.Hash{}) {
		a.Withheld++
		a.lastWithheld = command[len(command)-1].Seq
	}
	a.checkDosesBefore(&command[0])
	defer a.checkPastDoses(&command[0], &command[len(command)-1])
	for len(command) > 0 {
		n := 1
		for n < len(command) && command[n].Entry == command[0].Entry {
			n++
		}
		a.check(command[:n])
		a.game.Apply(command[:n])
		if phase := a.game.Phase(); phase.SeedNumber == len(a.Commitments) {
			a.Commitments = append(a.Commitments, phase.Commitment)
		}
		command = command[n:]
	}
}

// withheld reports whether e is in a public copy, and in a command that words were taken out of.
func (a *auditor) withheld(e *events.Event) bool { return e.Seq <= a.lastWithheld }

func (a *auditor) unchecked() []string {
	gaps := a.lostSeeds
	note := func(count int, format string) {
		if count > 0 {
			gaps = append(gaps, fmt.Sprintf(format, count))
		}
	}
	note(a.countUnchecked(), "Server draws whose seed is still secret, as it is until the game is closed: %d.")
	note(a.tableDraws, "Cards and coins from the table, which are as someone typed them in: %d.")
	note(a.namedByGM, "Contests whose winner a GM named against the rules: %d.")
	if a.Withheld > 0 {
		gaps = append(gaps, fmt.Sprintf("Commands that words were taken out of: %d, the last at event %d. They rest on this copy's signature and not on the chain, "+
			"and so does the link across each: a receipt vouches by the chain alone only back to the last of them before it.", a.Withheld, a.lastWithheld))
	}
	if a.HidesCallers {
		note(len(a.game.Calls()), "Calls for a GM, whose callers and subjects a public copy withholds: %d. A history’s calls are passed over.")
	}
	for _, seq := range a.game.Phase().Restores {
		gaps = append(gaps, fmt.Sprintf("The ledger was restored from a copy at event %d. What was stored after that copy was made is not here.", seq))
	}
	var vouched events.Seq
	for _, c := range a.Receipts {
		if c.Result == Matches {
			vouched = max(vouched, c.Receipt.Seq)
		}
	}
	switch {
	case a.Head.Seq == 0:
	case vouched == 0:
		gaps = append(gaps, "Whether the ledger was cut short, or rewritten within the rules. Only a receipt that someone kept could show that.")
	case vouched < a.Head.Seq:
		gaps = append(gaps, fmt.Sprintf("Whether the part after event %d was cut short, or rewritten within the rules. No receipt covers that part.", vouched))
	default:
		gaps = append(gaps, fmt.Sprintf("Whether the game went on after event %d, where this file ends.", vouched))
	}
	return gaps
}

// asJSON writes data as it is in the ledger, for quoting in a finding.
func asJSON[T any](data T) []byte {
	written, _ := json.Marshal(data) // cannot fail: data was read from JSON, or made by the fold
	return written
}
