package projections

import (
	"cmp"
	"math"
	"slices"

	"larpledger/events"
	"larpledger/rules/flip"
)

// An Entry is one thing that happened, made of one or more events. Changes to the game itself, its
// staff and its cast are entries too, but have no place in a character's timeline.
type Entry struct {
	ID         events.Seq
	RecordedAt events.Time
	OccurredAt events.Time // of its first event; see also [Entry.Placed]
	By         events.Author
	Data       events.Data // of its first event

	Parties  []*Character // whom the entry concerns; in a contest or a dispute, the first is who began it
	Everyone bool         // the entry concerns every character

	Coin    flip.Face // for a dispute that had a coin
	KnockOn *KnockOn  // of a ruling or a back-dated entry

	kind      *Kind
	position  position
	contest   *contest
	call      *Call
	finding   *Finding
	anonymous bool     // see [Game.Anonymous]
	rulings   []*Entry // the rulings that name this entry as their target or dispute, by id
}

// A position orders the timeline.
type position struct {
	at  events.Time
	seq events.Seq
}

func (p position) compare(q position) int {
	return cmp.Or(cmp.Compare(p.at, q.at), cmp.Compare(p.seq, q.seq))
}

// next is the position just after p.
func (p position) next() position { return position{p.at, p.seq + 1} }

// endOf is the position after all that occurred up to and including a time.
func endOf(at events.Time) position { return position{at, math.MaxInt64} }

// Placed returns the time and the seq that order e in the timeline. For a resolved
// contest, they are the time and the seq of its resolution.
func (e *Entry) Placed() (events.Time, events.Seq) { return e.position.at, e.position.seq }

// Backdated reports whether its sender said that e occurred before it was recorded.
func (e *Entry) Backdated() bool { return e.By.Role != events.Server && e.OccurredAt != e.RecordedAt }

// Concerns reports whether e concerns c.
func (e *Entry) Concerns(c *Character) bool { return e.Everyone || slices.Contains(e.Parties, c) }

// IsDispute reports whether e is a dispute.
func (e *Entry) IsDispute() bool { return events.Is[*events.DisputeRaised](e.Data) }

// HasRealCoin reports whether e is a dispute whose coin was flipped at the table, and not by the server.
func (e *Entry) HasRealCoin() bool {
	d, ok := e.Data.(*events.DisputeRaised)
	return ok && e.Coin != "" && !d.Flip
}

// Ruling returns e's data if e is a ruling, or nil.
func (e *Entry) Ruling() *events.RulingIssued {
	if strike, ok := e.Data.(*events.TextStruck); ok {
		return (*events.RulingIssued)(strike)
	}
	ruling, _ := e.Data.(*events.RulingIssued)
	return ruling
}

// Slip returns the number of the paper slip that e came from, or 0.
func (e *Entry) Slip() int { return e.kind.behaviour.slipOf(e.Data) }

// A KnockOn is what a correction changed at the moment when it was recorded.
type KnockOn struct {
	Changes  []Change
	Affected []*Entry // contests that were not affected before, by id
}

// A Change is a character's present state, before and after a correction.
type Change struct {
	Character     *Character
	Before, After State
}
