package gm

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"larpledger/api/pages"
	"larpledger/events"
	"larpledger/projections/problem"
	"larpledger/projections/view"
)

// How much of each list the desk shows. The rest is a link away.
const (
	queueLength  = 5
	streamLength = 12
)

type desk struct {
	Warnings []view.Warning
	Restore  *view.Entry // the latest restore, until this browser has seen it

	Calls    int // how many players' calls wait; the inbox shows them
	Notes    queue[view.Call]
	Disputes queue[view.Dispute]
	Affected queue[view.Contest]
	Pending  queue[view.Contest] // challenges, which lapse within minutes
	Late     queue[view.Contest] // late fights, which wait until the close
	Rulings  queue[view.Ruling]  // other GMs' rulings since this browser last looked
	Down     queue[view.Sheet]
	Absent   queue[view.Sheet]
	Stream   []view.Entry

	Faulted      view.Faulted
	Conditions   conditionLists
	Brawls       []board
	BrawlsUnread bool // the store did not answer

	GMs []view.Member
}

// A queue is the first few items of a list, with the length of the whole list.
type queue[T any] struct {
	Items []T
	Count int
}

// More returns how many items are not shown.
func (q queue[T]) More() int { return q.Count - len(q.Items) }

func queueOf[T any](all []T) queue[T] {
	return queue[T]{all[:min(len(all), queueLength)], len(all)}
}

func queueOfRoll(roll view.SheetSample) queue[view.Sheet] {
	return queue[view.Sheet]{roll.First, roll.Count}
}

// contestQueue takes each filter's contests in turn, so that a later filter cannot crowd out an earlier one.
func contestQueue(v view.Viewer, filters ...view.ContestFilter) (q queue[view.Contest], err error) {
	for _, filter := range filters {
		ids, err := v.ContestIDs(filter)
		if err != nil {
			return q, err
		}
		for _, id := range ids[:min(len(ids), queueLength-len(q.Items))] {
			contest, err := v.Contest(id)
			if err != nil {
				return q, err
			}
			q.Items = append(q.Items, contest)
		}
		q.Count += len(ids)
	}
	return q, nil
}

// pendingQueue returns either the late fights or the challenges that wait, first those that wait for a GM.
func pendingQueue(v view.Viewer, late bool) (queue[view.Contest], error) {
	forGMs, forPlayers := pendingForGMs, pendingForPlayers
	forGMs.Late, forPlayers.Late = &late, &late
	return contestQueue(v, forGMs, forPlayers)
}

func gatherDesk(r *pages.Request, v view.Viewer) (desk, error) {
	r.AsksName = true
	upkeep, upkeepErr := r.Site.Engine.Upkeep(r.Login.Caller)
	disputes, disputesErr := v.Disputes(waitingDisputes, everything)
	affected, affectedErr := contestQueue(v, affectedContests)
	pending, pendingErr := pendingQueue(v, false)
	late, lateErr := pendingQueue(v, true)
	rulings, rulingsErr := unseenRulings(r, v)
	absent, absentErr := v.NotLoggedIn(queueLength)
	down, downErr := v.Down(queueLength)
	stream, streamErr := v.Happenings(newest(r, streamLength))
	staff, staffErr := v.Staff()
	faulted, faultedErr := v.Faulted()
	calls, notes := unclearedCalls(v)
	slices.Reverse(notes)
	d := desk{
		Calls: len(calls), Notes: queueOf(notes), Faulted: faulted, Conditions: conditionsOnDesk(v),
		GMs:      keep(staff, func(m view.Member) bool { return m.Role == events.GM && !m.Dismissed }),
		Warnings: upkeep.Warnings, Restore: unseenRestore(r, v), Stream: stream.Items,
		Disputes: queueOf(disputes.Items), Affected: affected, Pending: pending, Late: late,
		Rulings: queueOf(rulings), Absent: queueOfRoll(absent), Down: queueOfRoll(down),
	}
	return d, errors.Join(faultedErr, upkeepErr, disputesErr, affectedErr, pendingErr, lateErr, rulingsErr, absentErr, downErr, streamErr, staffErr)
}

// keep filters a list in place.
func keep[T any](list []T, wanted func(T) bool) []T {
	return slices.DeleteFunc(list, func(item T) bool { return !wanted(item) })
}

// seenNote names the cookie in which a browser remembers what it has read. The name changes with each restore,
// because the ledger then gives the lost numbers to new entries.
func seenNote(r *pages.Request, what string) string {
	return fmt.Sprint("seen-", what, "-", len(r.Game.Restores))
}

func lastSeen(r *pages.Request, what string) events.Seq {
	seq, _ := strconv.ParseInt(r.Recall(seenNote(r, what)), 10, 64) // nothing yet is 0
	return events.Seq(seq)
}

// unseenRulings returns the other GMs' rulings that this browser has not seen, newest first.
func unseenRulings(r *pages.Request, v view.Viewer) ([]view.Ruling, error) {
	rulings, err := v.RulingsMade(view.Paging{Limit: view.NoLimit, After: lastSeen(r, "rulings")})
	slices.Reverse(rulings.Items)
	return keep(rulings.Items, func(ruling view.Ruling) bool { return ruling.By.ID != r.Login.ID }), err
}

func unseenRestore(r *pages.Request, v view.Viewer) *view.Entry {
	if restores := r.Game.Restores; len(restores) > 0 && lastSeen(r, "restore") == 0 {
		if entry, err := v.Entry(restores[len(restores)-1]); err == nil {
			return &entry
		}
	}
	return nil
}

// markSeen takes the latest entry that the page showed, so that a ruling made since then stays new.
func markSeen(r *pages.Request) error {
	what, seq := r.Fields.Text("what"), r.Fields.Int("seq")
	if what != "rulings" && what != "restore" {
		return problem.Invalid("what", "must be rulings or restore")
	}
	r.Remember(seenNote(r, what), strconv.Itoa(seq))
	return r.Done("", "")
}
