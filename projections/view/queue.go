package view

import (
	"slices"

	"larpledger/events"
)

// A Queue is the entries that wait for a reviewer. Each list is in rising order.
type Queue struct {
	Replies []events.Seq // the cases of the caller's own acts that a reviewer has asked about: see [FaultedActs.Case]
	Appeals []events.Seq // that nobody has heard
	Acts    []events.Seq // discretionary, and unreviewed
	Own     int          // how many more wait for someone else, because the caller had a hand in them
}

// Queue returns the work that waits for the caller. gm limits it to one GM's acts, and may be empty.
// It leaves out the acts in elsewhere, which are reviewed as part of another case.
func (v Viewer) Queue(gm string, elsewhere ...events.Seq) (q Queue, err error) {
	if q.Acts, err = v.ActIDs(RulingFilter{By: gm, ByExactID: true, Wide: true, Discretionary: new(true), Reviewed: new(false)}); err != nil {
		return q, err
	}
	elsewhere = slices.Sorted(slices.Values(elsewhere))
	q.Acts = slices.DeleteFunc(q.Acts, func(id events.Seq) bool {
		_, found := slices.BinarySearch(elsewhere, id)
		return found
	})
	for _, e := range v.game.Disputes() {
		if v.visible(e) && v.isAppealFor(DisputeFilter{Heard: new(false), AppealOf: gm}, e) {
			q.Appeals = append(q.Appeals, e.ID)
		}
	}
	own := func(id events.Seq) bool { return v.isOwn(v.game.Entry(id)) }
	all := q.Left()
	q.Appeals, q.Acts = slices.DeleteFunc(q.Appeals, own), slices.DeleteFunc(q.Acts, own)
	q.Own = all - q.Left()

	q.Replies, err = v.CasesToReply(gm)
	slices.Sort(q.Replies)
	return q, err
}

// Left returns how long q is.
func (q Queue) Left() int { return len(q.Replies) + len(q.Appeals) + len(q.Acts) }
