package auditor

import (
	"slices"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/concern"
	"larpledger/projections/problem"
	"larpledger/projections/text"
	"larpledger/projections/view"
)

// A jointCase is several entries that take one finding together: those of a concern or of one act, or those that one finding names.
type jointCase struct {
	view.JointCase
	judging
	Title   text.Text
	Story   text.Text     // of an act of several entries
	Concern *concern.Case // nil for a finding that is on no concern
	Count   int           // of its entries
	Address link
}

// concernLink returns the address of a concern's case.
func (p page) concernLink(c concern.Concern) link {
	return p.to("concern").with("by", c.By.ID).with("character", c.Character).with("direction", string(c.Direction))
}

func gatherConcern(p page, v view.Viewer) (jointCase, error) {
	l, err := p.asReviewer(v)
	if err != nil {
		return jointCase{}, err
	}
	for _, c := range concern.Find(l).Concerns {
		if c.By.ID == p.Fields.Text("by") && c.Character == p.Fields.Text("character") && string(c.Direction) == p.Fields.Text("direction") {
			return p.concernCase(l, concern.CaseOf(l, c), ""), nil
		}
	}
	return jointCase{}, problem.NotFound("There is no such concern now. Later play, or players’ confirmations, can explain a pattern.")
}

// concernCase returns the case of a concern's entries. next is the link to the queue's next case, or "" outside the queue.
func (p page) concernCase(l view.Ledger, c concern.Case, next link) jointCase {
	return jointCase{
		JointCase: l.JointCase(c.Entries, p.linesAfter()), judging: jointJudging(l, c.Targets(), next),
		Title: c.Title(), Concern: &c, Count: len(c.Entries), Address: p.concernLink(c.Concern),
	}
}

// jointJudging returns what a form for one finding on targets is about. The finding also hears the
// unheard appeals against the targets, as many as it has room for.
func jointJudging(l view.Ledger, targets []events.Seq, next link) judging {
	unheard, _ := firstOf(l.AppealsToHear(targets), projections.MaxTargets-len(targets))
	return judging{Targets: targets, Unheard: unheard, Reviewer: l.Reviewer, Next: next}
}

// jointFindingCase returns the case of the entries that a finding is on, or nil unless id is such a finding.
func (p page) jointFindingCase(l view.Ledger, id events.Seq, next link) *jointCase {
	f, err := l.Finding(id)
	if err != nil || f.Target != 0 || f.Complaint != "" || len(f.Targets) == 0 {
		return nil
	}
	return &jointCase{
		JointCase: l.JointCase(f.Subjects, p.linesAfter()), judging: jointJudging(l, f.Subjects, next),
		Title: text.Capital(l.Title(id)) + text.Say(" on %s", text.Plain(entryCount(len(f.Subjects)))), Count: len(f.Subjects), Address: p.toCase(id),
	}
}

// noteConcern notes which of the concerns, if any, a finding is on.
func (c *jointCase) noteConcern(finding events.Seq, among []concern.Case) {
	for _, found := range among {
		if slices.ContainsFunc(found.Findings, func(on view.Finding) bool { return on.ID == finding }) {
			c.Concern = &found
			return
		}
	}
}

func (p page) linesAfter() view.Paging {
	return view.Paging{Limit: pageLength, After: p.Fields.Seq("after_line")}
}

// isNew reports whether an entry joined the concern after its finding.
func (c jointCase) isNew(id events.Seq) bool {
	return c.Concern != nil && c.Concern.Outcome != "" && slices.Contains(c.Concern.Unjudged, id)
}
