package gm

import (
	"slices"

	"larpledger/api/pages"
	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/text"
	"larpledger/projections/view"
)

const pageLength = 50

var (
	waitingDisputes   = view.DisputeFilter{Waiting: true}
	affectedContests  = view.ContestFilter{Affected: new(true)}
	pendingForGMs     = view.ContestFilter{State: projections.Pending, ForGMs: new(true)}
	pendingForPlayers = view.ContestFilter{State: projections.Pending, ForGMs: new(false)}
)

func ledgerTabs(r *pages.Request) []pages.EntryList {
	return pages.EntryLists(r.Game, projections.Pending)
}

// showLedger reads the replica for a search, which may go through every entry.
func showLedger(r *pages.Request) error {
	if r.Fields.Text("q") != "" {
		return pages.ShowReport(gatherLedger, ledgerPage)(r)
	}
	return pages.Show(gatherLedger, ledgerPage)(r)
}

func gatherLedger(r *pages.Request, v view.Viewer) (view.Page[view.Entry], error) {
	var filter view.EntryFilter
	for _, tab := range ledgerTabs(r) {
		if tab.Key == r.Fields.Text("show") {
			filter = tab.Filter
		}
	}
	filter.Words = r.Fields.Text("q")
	return v.Entries(filter, newest(r, pageLength))
}

// entryDetails are for the page from which a GM rules. A dispute's page shows the case of the entry in dispute.
type entryDetails struct {
	pages.CaseFile
	Asked       view.Entry    // the entry that the address names
	Answers     events.Seq    // the open dispute that a ruling from here closes, if any
	Parties     []view.Sheet  // as they are now
	Batch       []events.Seq  // the entries that were recorded together, if the entry is one of them
	Twin        *view.Contest // of a late fight: another contest of the two at about its time
	Unsettled   text.Text     // why a late fight waits for a GM
	Effects     effects
	Wordings    []view.Wording
	CallDetails []callDetails // the entry itself if it is a call, or else the calls about it
	Opponent    *sideForm     // of a contest that waits for an answer
}

func gatherEntry(r *pages.Request, v view.Viewer) (e entryDetails, err error) {
	if e.Asked, err = v.Entry(r.ParamSeq("id")); err != nil {
		return e, err
	}
	whole, err := v.CaseFile(e.Asked.ID, "")
	if err != nil {
		return e, err
	}
	e.CaseFile = pages.CaseFileOf(r, whole)
	var ids []string
	for _, sheet := range e.Before {
		ids = append(ids, sheet.ID)
	}
	for _, d := range e.Disputes {
		if e.Answers == 0 && (!d.Settled() || d.Unheard() && !d.Own) && (e.Asked.Dispute == nil || e.Asked.ID == d.ID) {
			e.Answers = d.ID
		}
		ids = append(ids, d.Character, d.Against)
	}
	for i, id := range ids {
		if sheet, err := v.Sheet(id); err == nil && slices.Index(ids, id) == i && len(e.Parties) < pageLength {
			e.Parties = append(e.Parties, sheet)
		}
	}
	if c := e.Entry.Contest; c != nil && c.WaitingFor != "" && !c.Unopposed && c.Late == nil {
		opponent, _ := v.Sheet(c.Opponent.Character) // a side always has a sheet for staff
		e.Opponent = &sideForm{Who: lookup{Sheet: &opponent}, Side: *c.Opponent}
	}
	if e.CallDetails = detailsOf(v, e.Calls...); e.Entry.Call != nil {
		e.CallDetails = detailsOf(v, *e.Entry.Call)
	}
	if o := e.Entry.Obstacle; o != nil {
		*o, _ = v.Obstacle(o.ID) // an entry's obstacle lacks the printed code
	}
	e.Wordings = v.WordingsOf(e.CaseFile.CaseFile)
	e.Batch, e.Twin, e.Unsettled = v.Batch(e.Entry.ID), v.SameFight(e.Entry.ID), v.WhyUnsettled(e.Entry.ID)
	if e.Entry.Ruling != nil {
		e.Effects, err = effectsOf(v, batchOf(v, e.Entry)...)
	} else {
		e.Effects, err = effectsOf(v, e.Entry)
	}
	return e, err
}
