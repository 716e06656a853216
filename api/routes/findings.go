package routes

import (
	"larpledger/api/commands/decide"
	"larpledger/api/commands/imports"
	"larpledger/api/engine"
	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/view"
)

type findingList struct {
	AsKnown
	Paged
	Target  events.Seq     `query:"target" minimum:"0"`
	By      string         `query:"by" doc:"The id of whoever recorded it, or the reviewer's name in a findings file."`
	Outcome events.Outcome `query:"outcome" enum:"endorsed,questioned,improper,reply,dealt_with"`
}

func (r *router) findings() {
	const tag = "Audits"
	command(r, route{tag, "record-finding", "/findings", "Record a finding on some entries, or answer a complaint", "It changes no sheet, and a paused or closed game takes it."},
		asSent[decide.RecordFinding], func(v view.Viewer, done engine.Done, _ decide.RecordFinding) (view.Finding, error) {
			return v.Finding(done.Entry)
		})
	read(r, route{tag, "list-findings", "/findings", "List findings", "A player sees only the shared ones on entries that concern them, and the shared answers to their own complaints."}, decide.Anyone,
		func(v view.Viewer, in findingList) (view.Page[view.Finding], error) {
			return v.Findings(view.FindingFilter{Target: in.Target, By: in.By, Outcome: in.Outcome}, in.paging()), nil
		})
	read(r, route{tag, "get-finding", "/findings/{id}", "Read a finding", ""}, decide.Anyone,
		func(v view.Viewer, in ofEntry) (view.Finding, error) { return v.Finding(in.ID) })
	importFile(r, route{tag, "import-findings", "/imports/findings", "Import or preview a reviewer's findings", "A finding that the ledger has already is not stored again. A finding that judges its reviewer's own act, or yours, is skipped with a warning."},
		"A findings file from larpledger review.",
		func(_ ToGame, file []byte, _ projections.Phase, _ events.Time) (imports.Findings, error) {
			return imports.NewFindings(file), nil
		})
}
