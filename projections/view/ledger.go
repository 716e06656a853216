package view

import (
	"sort"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/problem"
)

// A Ledger is a viewer together with the fold behind it. Reports use it to add up more than any one
// view holds. Only staff can get a Ledger, except through [Viewer.Published].
type Ledger struct {
	Viewer
	Fold    *projections.Game
	Reading projections.Reading // by the viewer's clocks
}

// Ledger returns the fold behind v, or a problem for anyone but staff.
func (v Viewer) Ledger() (Ledger, error) {
	if err := v.needStaff(); err != nil {
		return Ledger{}, err
	}
	return Ledger{v, v.game, v.r}, nil
}

// Published is [Viewer.Ledger] for a report that says no more than the public copy
// does. Players can get it too, once the game is published.
func (v Viewer) Published() (Ledger, error) {
	if !v.gate.SeesPublished() {
		return Ledger{}, problem.Forbidden("Only staff can see this, until the admin publishes the game.")
	}
	return Ledger{v, v.game, v.r}, nil
}

// Before returns l knowing only the events before seq.
func (l Ledger) Before(seq events.Seq) Ledger {
	l.Reading = l.Reading.Before(seq)
	l.r = l.Reading
	return l
}

// Known returns the entries that l knows, by id.
func (l Ledger) Known() []*projections.Entry {
	entries := l.Fold.Entries()
	return entries[:sort.Search(len(entries), func(i int) bool { return !l.Reading.Knows(entries[i].ID) })]
}

// KindOf returns what e is.
func (Ledger) KindOf(e *projections.Entry) Kind { return kindOf(e) }

// ConductIn returns what staff did in e.
func (l Ledger) ConductIn(e *projections.Entry) Conduct { return l.conduct(e) }

// FavoursIn returns the differences that staff's choices made in e.
func (l Ledger) FavoursIn(e *projections.Entry) []Favour { return l.favours(e) }

// TiltsIn returns the characters that staff's judgement in e left better or worse off.
func (l Ledger) TiltsIn(e *projections.Entry) []Tilted { return l.tilts(e) }

// ReviewsOf returns how e has been reviewed.
func (l Ledger) ReviewsOf(e *projections.Entry) Reviews { return l.reviews(e) }

// AppealIn returns a dispute's appeal fields, which are zero if the dispute is not an appeal.
func (l Ledger) AppealIn(dispute *projections.Entry) Appeal { return l.appeal(dispute) }

// SheetOf returns c's sheet.
func (l Ledger) SheetOf(c *projections.Character) Sheet { return l.sheet(c) }

// ContestOf returns the view of e, which must be a contest.
func (l Ledger) ContestOf(e *projections.Entry) Contest { return l.contest(e) }

// AuthorOf returns who sent a command, by name.
func (l Ledger) AuthorOf(by events.Author) Author { return *l.author(by) }
