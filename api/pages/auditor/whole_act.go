package auditor

import (
	"fmt"

	"larpledger/events"
	"larpledger/projections/problem"
	"larpledger/projections/text"
	"larpledger/projections/view"
)

// toWholeAct returns the address of the case of the round, or the days, that an entry is a part of.
func (p page) toWholeAct(id events.Seq) link { return p.to(fmt.Sprint("entries/", id, "/act")) }

// toAct returns the address of the case of a line of the log.
func (p page) toAct(act view.Ruling) link {
	if len(act.Entries) > 0 {
		return p.toWholeAct(act.ID)
	}
	return p.toCase(act.ID)
}

// wholeActCase returns the case of an act of several entries, or nil unless id is one such entry. The case shows all the entries, but
// its form leaves out any that have another verdict. So endorsing a round does not overturn a finding on one of its contests.
func (p page) wholeActCase(l view.Ledger, id events.Seq, next link) *jointCase {
	act := l.WholeAct(id)
	if act == nil {
		return nil
	}
	return &jointCase{
		JointCase: l.JointCase(act.Entries, p.linesAfter()), judging: jointJudging(l, act.Parts, next),
		Title: "One act, of " + text.Plain(entryCount(len(act.Entries))), Story: act.Story, Count: len(act.Entries), Address: p.toWholeAct(id),
	}
}

func gatherWholeAct(p page, v view.Viewer) (jointCase, error) {
	l, err := p.asReviewer(v)
	if err != nil {
		return jointCase{}, err
	}
	id := p.ParamSeq("id")
	if c := p.wholeActCase(l, id, ""); c != nil {
		return *c, nil
	}
	return jointCase{}, problem.NotFound("That entry is not part of a larger act, such as a round of a brawl.")
}
