package view

import (
	"slices"

	"larpledger/events"
	"larpledger/projections"
)

// A chain is an entry with all that followed from it: its disputes and rulings, the appeals against those rulings, their answers, and so on.

// followsFrom returns the entry that a dispute, a ruling or a finding is about, or nil if there is none that the caller may link to e.
func (v Viewer) followsFrom(e *projections.Entry) *projections.Entry {
	var id events.Seq
	switch ruling := e.Ruling(); {
	case e.IsDispute():
		id = e.Data.(*events.DisputeRaised).Target
	case e.Finding() != nil:
		id = e.Finding().Target
	case ruling != nil && ruling.Target != 0 && v.gate.SeesEffect(e):
		id = ruling.Target
	case ruling != nil:
		id = ruling.Dispute
	}
	if id >= e.ID { // only in a forged ledger
		return nil
	}
	return v.gate.Entry(id)
}

// chainOf returns the whole chain that e is in, by id, as far as the caller may see it. So the first entry is the one that began it.
func (v Viewer) chainOf(e *projections.Entry) []*projections.Entry {
	disputesOf := map[events.Seq][]*projections.Entry{}
	for _, dispute := range v.game.Disputes() {
		target := dispute.Data.(*events.DisputeRaised).Target
		disputesOf[target] = append(disputesOf[target], dispute)
	}
	var chain []*projections.Entry
	has := map[*projections.Entry]bool{}
	add := func(link *projections.Entry) {
		if v.visible(link) && !has[link] {
			chain, has[link] = append(chain, link), true
		}
	}
	for earlier := e; earlier != nil; earlier = v.followsFrom(earlier) {
		add(earlier)
	}
	for i := 0; i < len(chain); i++ { //nolint:intrange // the chain grows as it is read
		for _, later := range slices.Concat(disputesOf[chain[i].ID], v.r.Rulings(chain[i]), v.r.Strikes(chain[i])) {
			add(later)
		}
	}
	slices.SortFunc(chain, byID)
	return chain
}
