package auditor

import (
	"larpledger/api/commands/decide"
	"larpledger/api/commands/imports"
	"larpledger/api/engine"
	"larpledger/api/pages"
	"larpledger/api/review"
	"larpledger/events"
	"larpledger/projections/report"
	"larpledger/projections/text"
	"larpledger/projections/view"
)

func (a *auditing) findingRoutes(staff pages.Router) {
	staff.GET("/g/:game/audit/findings", show(a, asKnown, gatherFindings, page.findingsPage))
	staff.POST("/g/:game/audit/findings", a.recordFinding)
	staff.GET("/g/:game/audit/findings/:finding/entries", show(a, noClocks, gatherFinding, page.findingPage))
	staff.GET("/g/:game/audit/findings/:finding/letter", show(a, noClocks, gatherLetter, page.letterPage))
	a.complaintRoutes(staff)
	if a.session == nil {
		staff.Uploads().POST("/g/:game/audit/findings/import", a.importFindings)
		return
	}
	staff.POST("/g/:game/audit/reviewer", a.nameReviewer)
	staff.GET("/g/:game/audit/findings/save", a.saveFindings)
	staff.Uploads().POST("/g/:game/audit/findings/load", a.loadFindings)
}

// recordFinding records one finding on the entries in the form's fields target and targets. Either may be repeated.
func (a *auditing) recordFinding(r *pages.Request) error {
	f := r.Fields
	finding := decide.RecordFinding{
		Targets: append(f.Seqs("target"), f.Seqs("targets")...), Outcome: events.Outcome(f.Text("outcome")), Text: f.Text("text"), Shared: f.Bool("shared"),
	}
	if err := a.record(r, finding); err != nil {
		return err
	}
	subjects, err := pages.Read(r, func(v view.Viewer) ([]events.Seq, error) { return v.Subjects(finding.Entries()), nil })
	if err != nil {
		return err
	}
	return r.Done(pageAfter(r), text.FindingKept(subjects, finding.Outcome))
}

// record sends a finding to the game, or keeps it in its reviewer's file.
func (a *auditing) record(r *pages.Request, finding decide.RecordFinding) error {
	if err := r.Fields.Err(); err != nil {
		return err
	}
	if a.session != nil {
		return a.session.Record(r.Fields.Text("reviewer"), finding)
	}
	_, err := r.Send(finding)
	return err
}

// findingsFiles returns the reviewers' files of a ledger file. A server has none. It must not be called inside a read.
func (a *auditing) findingsFiles() []review.File {
	if a.session == nil {
		return nil
	}
	return a.session.Files()
}

func (a *auditing) saveFindings(r *pages.Request) error {
	file, content, err := a.session.Saved(r.Fields.Text("name"))
	if err != nil {
		return err
	}
	return r.Download(fileName(r, "."+file.Reviewer+".findings.json"), "application/json", content)
}

func (a *auditing) loadFindings(r *pages.Request) error {
	content, _, err := r.Uploaded("file")
	if err != nil {
		return err
	}
	reviewer, added, err := a.session.Load(content)
	if err != nil {
		return err
	}
	return r.Done("", text.Say("The file of %s is loaded. Findings that were new: %d.", text.Name(reviewer), added))
}

type findingList struct {
	view.Page[view.Finding]
	Reviewers []report.Reviewer
}

func gatherFindings(p page, v view.Viewer) (findingList, error) {
	filter := view.FindingFilter{Reviewer: p.Fields.Text("reviewer"), Outcome: oneOf(p, "outcome", decide.Outcomes), Counting: p.Fields.Bool("counting")}
	reviewers, err := report.ReviewersOf(v)
	return findingList{v.Findings(filter, p.newestFirst()), reviewers}, err
}

func (a *auditing) importFindings(r *pages.Request) error {
	file, _, err := r.Uploaded("file")
	if err != nil {
		return err
	}
	command := imports.NewFindings(file)
	imported, err := pages.Send(r, command, func(v view.Viewer, done engine.Done) (imports.Imported, error) {
		return imports.ImportedBy(v, command, done.First)
	})
	if err != nil {
		return err
	}
	return r.Render(a.pageOf(r, noClocks).importedPage(imported))
}
