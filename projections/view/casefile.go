package view

import (
	"cmp"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/text"
)

// A CaseFile is an entry or a dispute, with everything that relates to it.
type CaseFile struct {
	Game      Game      `json:"game"`
	For       string    `json:"for,omitzero" doc:"The character whose player may be handed this; left out of the full file."`
	Entry     Entry     `json:"entry" doc:"For a dispute about an entry, that entry."`
	Origin    *Entry    `json:"origin,omitzero" doc:"If entry is a ruling: the entry that its chain of disputes and rulings began with."`
	Before    []Sheet   `json:"before" nullable:"false" doc:"Those who took part, just before it, as known when it was recorded."`
	Corrected []Sheet   `json:"corrected" nullable:"false" doc:"The same, with every correction since."`
	Rejudged  text.Text `json:"rejudged,omitzero" doc:"Of an affected contest: what the rules would now make of it."`
	Disputes  []Dispute `json:"disputes" nullable:"false" doc:"In the whole chain, appeals against its rulings included."`
	Rulings   []Ruling  `json:"rulings" nullable:"false" doc:"In the whole chain, but for entry itself."`
	Steps     []Step    `json:"steps" nullable:"false" doc:"Who sent each step of the entry."`
	Act       *Ruling   `json:"act,omitzero" doc:"For staff: the entry as a line of the wide log, if it is an act."`
	Findings  []Finding `json:"findings" nullable:"false" doc:"On anything in the chain."`
	Calls     []Call    `json:"calls,omitempty" nullable:"false" doc:"About the entry. A player has only their own."`

	Subject   Subject   `json:"-"`
	Witnesses []Witness `json:"-"` // for staff
}

// A Subject is the target for a finding that is made from a case file. It is the entry that
// was asked for, which may be a dispute about the case file's Entry.
type Subject struct {
	ID       events.Seq
	Title    text.Text
	Appealed events.Seq // if the subject is an appeal: the act that it appeals against
	Own      bool       // the caller had a hand in the subject, and so should only reply
}

// CaseFile returns the case file of an entry. Staff may name a character, to get only what that character's player may see.
func (v Viewer) CaseFile(id events.Seq, forCharacter string) (CaseFile, error) {
	v, err := v.For(forCharacter)
	if err != nil {
		return CaseFile{}, err
	}
	e, err := v.find(id, noEntry, nil)
	if err != nil {
		return CaseFile{}, err
	}
	if finding := e.Finding(); finding != nil {
		e = cmp.Or(v.gate.Entry(finding.Target), e)
	}
	subject := Subject{ID: e.ID, Title: v.Title(e.ID), Own: v.isOwn(e)}
	if act := v.appealed(e); act != nil {
		subject.Appealed = act.ID
	}
	if d, ok := e.Data.(*events.DisputeRaised); ok {
		e = cmp.Or(v.gate.Entry(d.Target), e)
	}
	file := CaseFile{Game: v.Game(), Entry: v.entryAlone(e), Disputes: []Dispute{}, Rulings: []Ruling{}, Steps: v.steps(e), Subject: subject}
	if v.gate.Staff() && len(v.conduct(e).Kinds) > 0 {
		file.Act = new(v.logLineWithFavour(e))
	}
	if self := v.gate.Self(); self != nil && v.gate.Owns(self) {
		file.For = self.ID
	}
	file.Calls = v.Calls(CallFilter{Target: e.ID}, Paging{Limit: NoLimit}).Items
	file.Before, file.Corrected = v.sheetsBefore(e)
	file.Witnesses = v.witnesses(e)
	if c := file.Entry.Contest; c != nil && c.Affected {
		if file.Rejudged = text.InDoubt; v.gate.Staff() {
			file.Rejudged = c.Words().Rejudged(v.r.Rejudge(e))
		}
	}
	chain := v.chainOf(e)
	if chain[0] != e {
		file.Origin = new(v.entry(chain[0]))
	}
	for _, link := range chain {
		switch {
		case link.IsDispute():
			file.Disputes = append(file.Disputes, v.dispute(link))
		case link.Ruling() != nil && link != e:
			file.Rulings = append(file.Rulings, v.ruling(link))
		}
	}
	file.Findings = v.findingsOn(chain...)
	return file, nil
}

func (v Viewer) sheetsBefore(e *projections.Entry) (known, corrected []Sheet) {
	known, corrected = []Sheet{}, []Sheet{}
	parties := e.Parties
	if self := v.gate.Self(); self != nil && e.Everyone {
		parties = []*projections.Character{self}
	}
	at, _ := e.Placed()
	then := v
	then.r, _ = v.readingsAround(e)
	then.r, v.r = then.r.At(at), v.r.At(at)
	for _, c := range parties {
		if v.gate.Owns(c) || v.gate.Names(e, c) {
			known = append(known, then.sheetIn(c, then.r.StateBefore(c, e)))
			corrected = append(corrected, v.sheetIn(c, v.r.StateBefore(c, e)))
		}
	}
	return known, corrected
}
