package routes

import (
	"net/http"

	"larpledger/api/commands/decide"
	"larpledger/api/download"
	"larpledger/api/engine"
	"larpledger/events"
	"larpledger/projections/view"
)

type (
	disputeList struct {
		AsKnown
		Paged
		Character string            `query:"character"`
		State     view.DisputeState `query:"state" enum:"open,ruled"`
		Heard     optional[bool]    `query:"heard" doc:"List only appeals: with true, those that have been heard; with false, those that wait."`
		AppealOf  string            `query:"appeal_of" doc:"Only appeals against this GM's acts."`
	}
	rulingList struct {
		AsKnown
		Paged
		By        string   `query:"by" doc:"A GM's id, or admin: any author of the act."`
		Character string   `query:"character"`
		Kind      actParam `query:"kind"`
		From      string   `query:"from" doc:"Recorded at or after this time."`
		To        string   `query:"to" doc:"Recorded at or before this time."`
		Wide      bool     `query:"wide" doc:"Staff only: list every act of the GMs, and not only their rulings."`

		Discretionary optional[bool] `query:"discretionary"`
		Reviewed      optional[bool] `query:"reviewed"`
		Outcome       events.Outcome `query:"outcome" enum:"endorsed,questioned,improper" doc:"Staff only: the acts whose gravest finding, of those that count, has this outcome."`
		Tilt          view.Tilt      `query:"tilt" enum:"helped,harmed" doc:"Staff only, with character: the discretionary acts that left that character better or worse off."`

		Format string `query:"format" enum:"json,csv" doc:"A CSV file has every line, whatever the limit."`
	}
)

func (p rulingList) filter() (view.RulingFilter, error) {
	from, to, err := parseSpan(p.From, p.To)
	return view.RulingFilter{
		By: p.By, Character: p.Character, Kind: view.Act(p.Kind), From: from, To: to, Wide: p.Wide,
		Discretionary: p.Discretionary.value, Reviewed: p.Reviewed.value, Outcome: p.Outcome, Tilt: p.Tilt,
	}, err
}

func (r *router) rulings() {
	const tag = "Disputes and rulings"
	command(r, route{tag, "raise-dispute", "/disputes", "Raise a dispute", ""}, asSent[decide.RaiseDispute],
		func(v view.Viewer, done engine.Done, _ decide.RaiseDispute) (view.Dispute, error) {
			return v.Dispute(done.Entry)
		})
	read(r, route{tag, "list-disputes", "/disputes", "List disputes", "A player sees only their own."}, decide.Anyone,
		func(v view.Viewer, in disputeList) (view.Page[view.Dispute], error) {
			return v.Disputes(view.DisputeFilter{Character: in.Character, State: in.State, Heard: in.Heard.value, AppealOf: in.AppealOf}, in.paging())
		})
	read(r, route{tag, "get-dispute", "/disputes/{id}", "Read a dispute", ""}, decide.Anyone,
		func(v view.Viewer, in ofEntry) (view.Dispute, error) { return v.Dispute(in.ID) })

	command(r, route{tag, "issue-ruling", "/rulings", "Issue or preview a ruling", "If a ruling is in force on the target and supersedes does not name it, the answer is 409, and in_force names that ruling."},
		asSent[decide.Rule], answerRuling)
	read(r, route{tag, "get-ruling", "/rulings/{id}", "Read a ruling", "Staff can read any act."}, decide.Anyone,
		func(v view.Viewer, in ofEntry) (view.Ruling, error) { return v.Ruling(in.ID) })

	op := r.operation(http.MethodGet, route{tag, "list-rulings", "/rulings", "Read the override log", "A player sees only the rulings that concern them."})
	answers[view.Page[view.Ruling]](r, &op, http.StatusOK)
	answersText(&op, "text/csv")
	handle(r, op, decide.Anyone, listRulings)
}

// answerRuling answers with the ruling that was issued. If several entries were ruled on
// together, it answers with the first ruling, which lists them all.
func answerRuling(v view.Viewer, done engine.Done, c decide.Rule) (view.Ruling, error) {
	if !c.Together && v.Batch(done.Entry) == nil {
		return v.Ruling(done.Entry)
	}
	var all []view.Ruling
	for _, entry := range v.EntriesBetween(done.First, done.Entry) {
		all = append(all, *entry.Ruling)
	}
	first := all[0]
	first.Together = all
	return first, nil
}

func listRulings(c *apiRequest, in *rulingList) error {
	filter, err := in.filter()
	if err != nil {
		return err
	}
	if in.Format != "csv" {
		return answerView(c, in, func(v view.Viewer) (view.Page[view.Ruling], error) { return v.Rulings(filter, in.paging()) })
	}
	build := func(v view.Viewer) ([][]byte, error) { return download.RulingsCSV(v, filter) }
	return sendReport(c, in, build, func(file [][]byte) error { return c.answerCSV("overrides", file...) })
}
