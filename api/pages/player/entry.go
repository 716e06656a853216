package player

import (
	"slices"

	"larpledger/api/pages"
	"larpledger/projections/text"
	"larpledger/projections/view"
	"larpledger/rules"
)

// entry is what an entry's own page shows.
type entry struct {
	view.Entry
	Case view.CaseFile
	Word entryWord

	About []view.Entry // empty unless the entry is a finding

	Self view.Sheet  // the player's own, as it is now; empty unless the entry hurt or healed them
	Own  *ownContest // nil unless the entry is a contest
	Next nextRound
	Twin *view.Contest // of a late fight: another contest of the two at about its time

	Sharers sharers // empty unless the phone is shared
}

func showEntry(r *pages.Request) error {
	e, err := pages.Read(r, func(v view.Viewer) (*entry, error) { return gatherEntry(r, v) })
	if err != nil {
		return err
	}
	e.Next.KeepsPIN = r.Shared != nil && r.KeptPIN() != ""
	return r.Render(entryPage(r, e))
}

func gatherEntry(r *pages.Request, v view.Viewer) (e *entry, err error) {
	e, id := new(entry), r.ParamSeq("id")
	if e.Case, err = v.CaseFile(id, ""); err != nil {
		return nil, err
	}
	e.Word = gatherWord(v, id, e.Case)
	// A dispute or a finding has no case of its own: it belongs to the case of its target.
	if e.Entry = e.Case.Entry; e.ID != id {
		e.Entry, err = v.Entry(id)
	}
	if r.Shared != nil {
		e.Sharers = sharersOf(r, v)
	}
	if e.Finding != nil {
		e.About = v.EntriesWithIDs(e.Finding.Targets)
	}
	if err == nil && e.Amount != nil && e.Character == r.Login.ID {
		e.Self, err = v.Sheet(r.Login.ID)
	}
	if err != nil || e.Contest == nil {
		return e, err
	}
	if r.Shared != nil {
		e.Own = sharedContestOf(r, e.Contest)
	} else if e.Own, err = ownContestOf(v, e.Contest, r.Login); err != nil {
		return nil, err
	}
	e.Twin = v.SameFight(id)
	e.Next, r.PlacesInbox = gatherNextRound(r, v, e.Own), true
	return e, nil
}

func (e *entry) title(r *pages.Request) string {
	if e.Contest != nil {
		return r.Tell(e.Contest.Words().Verdict())
	}
	return r.Say("Entry {id}", text.With("id", e.ID))
}

// disputable reports whether e is a kind of entry that a dispute can be about.
func (e *entry) disputable() bool { return e.Dispute == nil && e.Finding == nil && e.Call == nil }

// offersKillingBlow reports whether this player beat an unconscious opponent, and has not yet called a GM about it.
// Only a contest decided that way tells the player that the opponent is unconscious.
func (e *entry) offersKillingBlow() bool {
	c := e.Own
	beatHelpless := c.Acting && c.Effective != nil && c.Effective.Winner == rules.Actor && c.Played.DecidedBy == rules.ByHelpless
	return beatHelpless && !e.calledAbout()
}

// calledAbout reports whether this player has called a GM about e, and has not cancelled the call.
func (e *entry) calledAbout() bool {
	return slices.ContainsFunc(e.Case.Calls, func(call view.Call) bool { return !call.Cancelled() })
}

func gatherCase(r *pages.Request, v view.Viewer) (pages.CaseFile, error) {
	file, err := v.CaseFile(r.ParamSeq("id"), "")
	return pages.CaseFileOf(r, file), err
}
