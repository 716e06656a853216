package gm

import (
	"larpledger/api/commands/decide"
	"larpledger/api/pages"
	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/view"
	"larpledger/rules"
)

func readLateAnswer(f form) decide.Command {
	reply := decide.Reply{Answer: events.Answer(f.Text("answer"))}
	if reply.Answer == events.Accept {
		reply.Winner, reply.Reason = rules.Side(f.Text("winner")), f.Text("reason")
	}
	return decide.AnswerContest{Contest: f.r.ParamSeq("id"), Reply: reply}
}

func countLateFights(r *pages.Request) (int, error) {
	return pages.Read(r, func(v view.Viewer) (int, error) {
		ids, err := v.ContestIDs(view.ContestFilter{State: projections.Pending, Late: new(true)})
		return len(ids), err
	})
}
