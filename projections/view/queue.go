package view

import (
	"slices"

	"larpledger/events"
)

// A Queue is the work that waits for a reviewer. Appeals come first, since a player is waiting for each of them.
type Queue struct {
	Appeals []events.Seq // that nobody has heard
	Acts    []events.Seq // discretionary, and unreviewed
	Own     int          // how many more wait for someone else, because the caller had a hand in them
}

// Queue returns the work that waits for the caller. gm limits it to one GM's acts, and may be empty.
func (v Viewer) Queue(gm string) (q Queue, err error) {
	if q.Acts, err = v.ActIDs(RulingFilter{By: gm, ByExactID: true, Wide: true, Discretionary: new(true), Reviewed: new(false)}); err != nil {
		return q, err
	}
	for _, e := range v.game.Disputes() {
		if v.visible(e) && v.isAppealFor(DisputeFilter{Heard: new(false), AppealOf: gm}, e) {
			q.Appeals = append(q.Appeals, e.ID)
		}
	}
	own := func(id events.Seq) bool { return v.isOwn(v.game.Entry(id)) }
	all := q.Left()
	q.Appeals, q.Acts = slices.DeleteFunc(q.Appeals, own), slices.DeleteFunc(q.Acts, own)
	q.Own = all - q.Left()
	return q, nil
}

// Left returns how long q is.
func (q Queue) Left() int { return len(q.Appeals) + len(q.Acts) }

// After returns the part of the queue that follows an appeal or an act, which need no
// longer be in q. If both are 0, it returns the whole queue.
func (q Queue) After(appeal, act events.Seq) []events.Seq {
	later := func(ids []events.Seq, than events.Seq) []events.Seq {
		i, _ := slices.BinarySearch(ids, than+1)
		return ids[i:]
	}
	if act != 0 {
		return later(q.Acts, act)
	}
	return slices.Concat(later(q.Appeals, appeal), q.Acts)
}
