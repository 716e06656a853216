package routes

import (
	"cmp"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/projections/report"
	"larpledger/projections/view"
)

type (
	entryList struct {
		AsKnown
		Paged
		Character string      `query:"character"`
		Kinds     []view.Kind `query:"kind"`
		From      string      `query:"from" doc:"Occurred at or after this time."`
		To        string      `query:"to" doc:"Occurred at or before this time."`
		Slip      int         `query:"slip" minimum:"0" doc:"The entry of this paper slip."`
		Seq       events.Seq  `query:"seq" minimum:"0" doc:"The entry that this event belongs to."`
	}
	ofCase struct {
		AsKnown
		ID  events.Seq `path:"id"`
		For string     `query:"for" doc:"A character: answer with only what its player may see."`
	}
)

func (r *router) audits() {
	const tag = "Audits"
	read(r, route{tag, "list-entries", "/entries", "List entries, each with its sentence", "A player sees only those that concern them."}, decide.Anyone,
		func(v view.Viewer, in entryList) (view.Page[view.Entry], error) {
			from, fromErr := parseTime("from", in.From)
			to, toErr := parseTime("to", in.To)
			page, err := v.Entries(view.EntryFilter{Character: in.Character, Kinds: in.Kinds, From: from, To: to, Slip: in.Slip, Seq: in.Seq}, in.paging())
			return page, cmp.Or(fromErr, toErr, err)
		})
	read(r, route{tag, "get-entry", "/entries/{id}", "Read an entry of any kind", ""}, decide.Anyone,
		func(v view.Viewer, in ofEntry) (view.Entry, error) { return v.Entry(in.ID) })
	read(r, route{tag, "get-case-file", "/entries/{id}/case", "Read the case file of an entry or a dispute", ""}, decide.Anyone,
		func(v view.Viewer, in ofCase) (view.CaseFile, error) { return v.CaseFile(in.ID, in.For) })
	readReport(r, route{tag, "get-review", "/review", "Sum up what each GM did, and each character's disputes", ""}, decide.Staff, report.ReviewOf)
	readReport(r, route{tag, "get-fairness", "/fairness", "Set the cards and coins against those expected", "For players too, once the game is published."}, decide.Anyone, report.FairnessOf)
}
