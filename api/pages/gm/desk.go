package gm

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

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
	Notes    view.Sample[view.Call]
	Disputes view.Sample[view.Dispute]
	Affected view.Sample[view.Contest]
	Pending  view.Sample[view.Contest] // challenges, which lapse within minutes
	Late     view.Sample[view.Contest] // late fights, which wait until the close
	Rulings  view.Sample[view.Ruling]  // other GMs' rulings since this browser last looked
	Down     view.Sample[view.Sheet]
	Absent   view.Sample[view.Sheet]
	Stream   []view.Entry

	Faulted      view.Faulted
	Conditions   conditionLists
	Brawls       []board
	BrawlsUnread bool // the store did not answer

	GMs []view.Member
}

// queueOf returns as much of a list as the desk shows.
func queueOf[T any](all []T) view.Sample[T] {
	return view.Sample[T]{Items: all[:min(len(all), queueLength)], Count: len(all)}
}

// contestQueue takes each filter's contests in turn, so that a later filter cannot crowd out an earlier one.
func contestQueue(v view.Viewer, filters ...view.ContestFilter) (q view.Sample[view.Contest], err error) {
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
func pendingQueue(v view.Viewer, late bool) (view.Sample[view.Contest], error) {
	forGMs, forPlayers := pendingForGMs, pendingForPlayers
	forGMs.Late, forPlayers.Late = &late, &late
	return contestQueue(v, forGMs, forPlayers)
}

// brawlsWait is how long the desk waits for a cluster's store; an embedded one has the brawls in memory.
// The rest of the desk is in memory, and is most needed when the store is down.
const brawlsWait = time.Second

func showDesk(r *pages.Request) error {
	ctx, cancel := context.WithTimeout(r.Context(), brawlsWait)
	defer cancel()
	open, unread := loadBrawls(ctx, r)
	return pages.Show(func(r *pages.Request, v view.Viewer) (desk, error) {
		d, err := gatherDesk(r, v)
		if err == nil && r.Game.State != view.Closed {
			d.BrawlsUnread = unread != nil
			d.Brawls, err = boardsOf(v, open)
		}
		return d, err
	}, deskPage)(r)
}

func gatherDesk(r *pages.Request, v view.Viewer) (desk, error) {
	r.AsksName = true
	upkeep, upkeepErr := r.Site.Engine.Upkeep(r.Login.Caller)
	disputes, _ := v.WaitingDisputes(queueLength)
	affected, affectedErr := contestQueue(v, affectedContests)
	pending, pendingErr := pendingQueue(v, false)
	late, lateErr := pendingQueue(v, true)
	rulings, rulingsErr := v.RulingsByOthers(lastSeen(r, "rulings"), queueLength)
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
		Disputes: disputes, Affected: affected, Pending: pending, Late: late,
		Rulings: rulings, Absent: absent, Down: down,
	}
	return d, errors.Join(faultedErr, upkeepErr, affectedErr, pendingErr, lateErr, rulingsErr, absentErr, downErr, streamErr, staffErr)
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
