package proof

import (
	"larpledger/events"
	"larpledger/projections"
)

// anonymousIn returns the entries of h that a public copy does not tie to h's character, or ties only in part:
// the copy's anonymous entries, and the disputes that are about one or were answered by one.
func (h History) anonymousIn(public *projections.Game) map[events.Seq]bool {
	type entry struct {
		ID      events.Seq `json:"id"`
		Dispute struct {
			Target events.Seq `json:"target"`
			Ruling events.Seq `json:"ruling"`
		} `json:"dispute"`
	}
	ids := map[events.Seq]bool{}
	for _, item := range entriesOf[entry](h) {
		e := public.Entry(item.ID)
		if public.Anonymous(item.ID) || e != nil && e.IsDispute() && (public.Anonymous(item.Dispute.Target) || public.Anonymous(item.Dispute.Ruling)) {
			ids[item.ID] = true
		}
	}
	return ids
}
