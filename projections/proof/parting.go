package proof

import (
	"slices"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/view"
)

// A parting is where a history leaves a ledger that lacks the history's head.
type parting struct {
	// contradicted is a line that the ledger has, and that the history shows was not there, or was different. It is 0 if
	// the history may only go on where the ledger ends.
	contradicted events.Seq
	// lost is set if the ledger records a restore that can have lost the rest of the history.
	lost bool
}

// A trace is what an entry of a history says about the ledger's lines.
type trace struct {
	ID         events.Seq     `json:"id"`
	RecordedAt events.Time    `json:"recorded_at"`
	Receipt    events.Receipt `json:"receipt"`
}

// partingFrom finds where h leaves a ledger, which has been folded to its end. seedSince is the
// seq from which the ledger has the history's commitment, or 0 if the ledger lacks it.
//
// It goes by every receipt in the history, and not only by the head. Deleting lines makes a ledger end before the head.
func (h History) partingFrom(game *projections.Game, seedSince events.Seq) parting {
	end, phase := game.Chain(), game.Phase()

	// The two have the same lines up to shared, and differ at apart or before it.
	shared, apart := seedSince, h.Game.Head.Seq
	for _, entry := range entriesOf[trace](h) {
		switch command, _ := game.Command(entry.Receipt.Seq); {
		case entry.Receipt.Seq < 1:
		case command.Receipt == entry.Receipt:
			shared = max(shared, entry.Receipt.Seq)
		case entry.ID > end.Head.Seq && entry.RecordedAt < end.RecordedAt: // lines are in order of time, so this cannot follow the ledger's last
			apart = min(apart, end.Head.Seq)
		default:
			apart = min(apart, entry.Receipt.Seq)
		}
	}
	// A game that is reopened gets a new seed. So no history from after a close is open under the seed that the close revealed.
	if phase.ClosedAt != 0 && h.Game.State != string(view.Closed) && h.Game.Commitment == phase.Commitment {
		apart = min(apart, end.Head.Seq)
	}
	p := parting{lost: slices.ContainsFunc(phase.Restores, func(restore events.Seq) bool { return shared < restore && restore <= apart })}
	if apart <= end.Head.Seq {
		p.contradicted = apart
	}
	return p
}
