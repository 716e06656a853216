package view

import (
	"cmp"
	"slices"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/problem"
)

// Wording is the free text of an entry, for a GM who may strike it.
type Wording struct {
	ID       events.Seq
	ToStrike []string     // what a strike would take out now
	Kept     []string     // what a strike would leave: names in use, and a sheet's Traits
	Struck   bool         // some words are struck already, perhaps by a strike on an earlier edit
	Readable bool         // the caller may ask for the struck words
	Strikes  []events.Seq // the strikes on this entry that are not revoked

	OfHouseRules bool       // the entry holds all the game's own names, also those that it did not change
	Dropped      []string   // the names of the moves that it took away, which it tells of but does not hold
	DroppedFrom  events.Seq // the entry that holds those
}

// Strikable reports whether a strike would take words out, now or once a name is out of use.
func (w Wording) Strikable() bool {
	return len(w.ToStrike) > 0 || len(w.Kept) > 0 && len(w.Strikes) == 0
}

// Wording returns the free text of an entry.
func (v Viewer) Wording(id events.Seq) (Wording, error) {
	e, err := v.find(id, noEntry, nil)
	if err = cmp.Or(v.needStaff(), err); err != nil {
		return Wording{}, err
	}
	w := Wording{ID: e.ID, Struck: len(v.game.StruckIn(e)) > 0}
	w.Readable = w.Struck && v.readsStruck(e)
	w.ToStrike, w.Kept = v.game.Strikable(e)
	if w.OfHouseRules = e.SetsHouseRules(); w.OfHouseRules {
		w.Dropped, w.DroppedFrom = v.droppedMoves(e)
	}
	for _, strike := range v.r.Strikes(e) {
		if v.r.Revocation(strike) == nil {
			w.Strikes = append(w.Strikes, strike.ID)
		}
	}
	return w, nil
}

// WordingsOf returns the free text of each entry in a case file, starting with the file's subject.
func (v Viewer) WordingsOf(file CaseFile) (wordings []Wording) {
	ids := []events.Seq{file.Subject.ID, file.Entry.ID}
	if file.Origin != nil {
		ids = append(ids, file.Origin.ID)
	}
	if r := file.Entry.Ruling; r != nil && r.Kind == Act(events.Strike) { // a strike cannot be judged without its target's words
		ids = append(ids, r.Target)
	}
	for _, d := range file.Disputes {
		ids = append(ids, d.ID)
	}
	for _, r := range file.Rulings {
		ids = append(ids, r.ID)
	}
	for _, f := range file.Findings {
		ids = append(ids, f.ID)
	}
	for i, id := range ids {
		if w, err := v.Wording(id); err == nil && slices.Index(ids, id) == i {
			wordings = append(wordings, w)
		}
	}
	return wordings
}

// readsStruck reports whether the caller may ask what was struck from e, which may be nil.
// Besides an auditor, staff may who can hear an appeal against a strike on e: they cannot judge it otherwise.
func (v Viewer) readsStruck(e *projections.Entry) bool {
	if v.gate.SeesStruck() || e == nil || !v.gate.Staff() {
		return v.gate.SeesStruck()
	}
	return slices.ContainsFunc(v.game.Disputes(), func(appeal *projections.Entry) bool {
		return v.visible(appeal) && slices.Contains(v.r.Strikes(e), v.appealed(appeal)) && !v.isOwn(appeal)
	})
}

// StruckWords returns what was struck from an entry.
func (v Viewer) StruckWords(id events.Seq) ([]string, error) {
	if !v.readsStruck(v.game.Entry(id)) {
		return nil, problem.Forbidden("Only an auditor can read struck words here, or a GM who hears an appeal against the strike.")
	}
	e, err := v.find(id, noEntry, nil)
	if err != nil {
		return nil, err
	}
	return v.game.StruckIn(e), nil
}
