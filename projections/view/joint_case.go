package view

import (
	"slices"

	"larpledger/events"
	"larpledger/projections"
)

// A JointCase is several entries that take one finding together.
type JointCase struct {
	Lines    Page[CaseLine]
	Findings []Finding    // on any of the entries
	ToRemedy []events.Seq // the acts among them that need a remedy
}

// A CaseLine is one entry of a joint case, with what players and reviewers have said of it.
type CaseLine struct {
	Entry     Entry
	Act       *Ruling // nil unless staff sent a step
	Witnesses []Witness
	Disputes  []Dispute
}

// JointCase returns the case of some entries, given in rising order, with one page of their lines.
func (l Ledger) JointCase(ids []events.Seq, p Paging) JointCase {
	entries := l.entriesWith(ids)
	c := JointCase{Lines: pageOf(entries, p, entryID, l.visible, l.caseLine), Findings: l.findingsOn(entries...)}
	for _, e := range entries {
		if l.unremedied(l.judged(e)) != nil {
			c.ToRemedy = append(c.ToRemedy, e.ID)
		}
	}
	return c
}

// FindingsOn returns the findings that name any of some entries, in the order in which they were made. A finding counts if it does for any of them.
func (l Ledger) FindingsOn(ids []events.Seq) []Finding { return l.findingsOn(l.entriesWith(ids)...) }

// HadAHandIn reports whether the caller had a hand in any of some entries.
func (l Ledger) HadAHandIn(ids []events.Seq) bool {
	return slices.ContainsFunc(l.entriesWith(ids), l.isOwn)
}

func (v Viewer) entriesWith(ids []events.Seq) (entries []*projections.Entry) {
	for _, id := range ids {
		if e := v.game.Entry(id); v.visible(e) {
			entries = append(entries, e)
		}
	}
	return entries
}

func (v Viewer) caseLine(e *projections.Entry) CaseLine {
	line := CaseLine{Entry: v.entry(e), Witnesses: v.witnesses(e)}
	if len(v.r.Authors(e)) > 0 {
		line.Act = new(v.logLine(e))
	}
	for _, dispute := range v.game.Disputes() {
		if v.visible(dispute) && v.followsFrom(dispute) == e {
			line.Disputes = append(line.Disputes, v.dispute(dispute))
		}
	}
	return line
}
