package auditor

import (
	"cmp"

	"larpledger/api/pages"
	"larpledger/events"
	"larpledger/projections/view"
)

type disputeList struct {
	view.Page[view.Dispute]
	Answers    map[events.Seq]*view.Ruling // by dispute
	Counts     []view.DisputeCount
	Characters []view.Sheet
	Staff      []view.Member
}

func gatherDisputes(r *pages.Request, v view.Viewer) (disputeList, error) {
	state := oneOf(r, "state", []view.DisputeState{view.DisputeOpen, view.DisputeRuled})
	f := r.Fields
	page, err := v.Disputes(view.DisputeFilter{
		Character: f.Text("character"), State: state, Raised: yesOrNo(r, "raised"), Answered: f.Bool("answered"), AnsweredBy: f.Text("answered_by"),
		Appeals: f.Bool("appeals"), AppealOf: f.Text("appeal_of"), Heard: yesOrNo(r, "heard"), OwnJudge: yesOrNo(r, "own"),
	}, newest(r))
	staff, _ := v.Staff() // it fails as the counts do
	counts, denied := v.DisputeCounts()
	list := disputeList{page, map[events.Seq]*view.Ruling{}, counts, v.Roles(), staff}
	for _, d := range page.Items {
		if d.Ruling != nil {
			ruling, missing := v.Ruling(*d.Ruling)
			list.Answers[d.ID], err = &ruling, cmp.Or(err, missing)
		}
	}
	return list, cmp.Or(err, denied)
}
