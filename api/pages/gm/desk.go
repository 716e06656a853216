package gm

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"larpledger/api/engine"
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

var deskPage = pages.NewPage[desk](kit, "desk")

type desk struct {
	Warnings []engine.Warning
	Restore  *view.Entry // the last, until this browser has seen it

	Calls    int // of players, which the inbox shows
	Notes    queue[view.Call]
	Disputes queue[view.Dispute]
	Affected queue[view.Contest]
	Pending  queue[view.Contest]
	Rulings  queue[view.Ruling] // by others, since this browser last looked
	Down     queue[view.Sheet]
	Absent   queue[view.Sheet]
	Stream   []view.Entry
	Faulted  []view.ReviewedAct // found improper, or questioned

	GMs []view.Member
}

// A queue is the head of a list, and how long the whole is.
type queue[T any] struct {
	Items       []T
	Count, More int
}

func queueOf[T any](all []T) queue[T] {
	shown := min(len(all), queueLength)
	return queue[T]{all[:shown], len(all), len(all) - shown}
}

func queueOfRoll(roll view.Roll) queue[view.Sheet] {
	return queue[view.Sheet]{roll.First, roll.Count, roll.Count - len(roll.First)}
}

// contestQueue takes those of each filter in turn, so that the first's are not crowded out.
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
	q.More = q.Count - len(q.Items)
	return q, nil
}

// Calm reports whether nothing waits for a GM.
func (d desk) Calm() bool { return d.Calls+d.Disputes.Count+d.Affected.Count+d.Pending.Count == 0 }

// Asking returns how many calls and disputes wait, for the tab's title.
func (d desk) Asking() int { return d.Calls + d.Disputes.Count }

// ToAnswer returns this GM's acts that were faulted since they last replied.
func (d desk) ToAnswer() []view.ReviewedAct {
	return keep(slices.Clone(d.Faulted), func(m view.ReviewedAct) bool { return m.Own && m.Unanswered() })
}

// Improper returns the acts that were found so.
func (d desk) Improper() (acts []view.Ruling) {
	for _, m := range d.Faulted {
		if m.Act != nil && m.Outcome == events.Improper {
			acts = append(acts, *m.Act)
		}
	}
	return acts
}

func gatherDesk(r *pages.Request, v view.Viewer) (desk, error) {
	upkeep, upkeepErr := r.Site.Engine.Upkeep(r.Login.Caller)
	disputes, disputesErr := v.Disputes(waitingDisputes, everything)
	affected, affectedErr := contestQueue(v, affectedContests)
	pending, pendingErr := contestQueue(v, pendingForGMs, pendingForPlayers)
	rulings, rulingsErr := unseenRulings(r, v)
	absent, absentErr := v.NotLoggedIn(queueLength)
	down, downErr := v.Down(queueLength)
	stream, streamErr := v.Entries(view.EntryFilter{}, newest(r, streamLength))
	staff, staffErr := v.Staff()
	calls, notes := unclearedCalls(v)
	slices.Reverse(notes)
	d := desk{
		Calls: len(calls), Notes: queueOf(notes),
		GMs:      keep(staff, func(m view.Member) bool { return m.Role == events.GM && !m.Dismissed }),
		Warnings: upkeep.Warnings, Restore: unseenRestore(r, v), Stream: stream.Items,
		Disputes: queueOf(disputes.Items), Affected: affected, Pending: pending,
		Rulings: queueOf(rulings), Absent: queueOfRoll(absent), Down: queueOfRoll(down),
	}
	var faultedErr error
	d.Faulted, faultedErr = v.ReviewedActs(events.Improper, events.Questioned)
	return d, errors.Join(faultedErr, upkeepErr, disputesErr, affectedErr, pendingErr, rulingsErr, absentErr, downErr, streamErr, staffErr)
}

// keep filters a list in place.
func keep[T any](list []T, wanted func(T) bool) []T {
	return slices.DeleteFunc(list, func(item T) bool { return !wanted(item) })
}

// seenNote names what a browser remembers having read. A restore starts afresh,
// because the ledger then gives the lost numbers to new entries.
func seenNote(r *pages.Request, what string) string {
	return fmt.Sprint("seen-", what, "-", len(r.Game.Restores))
}

func lastSeen(r *pages.Request, what string) events.Seq {
	seq, _ := strconv.ParseInt(r.Recall(seenNote(r, what)), 10, 64) // nothing yet is 0
	return events.Seq(seq)
}

// unseenRulings returns them newest first.
func unseenRulings(r *pages.Request, v view.Viewer) ([]view.Ruling, error) {
	rulings, err := v.Rulings(view.RulingFilter{}, view.Paging{Limit: view.NoLimit, After: lastSeen(r, "rulings")})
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

// markSeen goes by what the page showed, so that a ruling made since stays new.
func markSeen(r *pages.Request) error {
	what, seq := r.Fields.Text("what"), r.Fields.Int("seq")
	if what != "rulings" && what != "restore" {
		return problem.Invalid("what", "must be rulings or restore")
	}
	r.Remember(seenNote(r, what), strconv.Itoa(seq))
	return r.Done("", "")
}
