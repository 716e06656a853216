package view

import (
	"cmp"
	"slices"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/text"
)

// A Finding is what a reviewer says about an act or a dispute.
type Finding struct {
	Header
	Words    string         `json:"text" doc:"What the reviewer wrote."`
	Target   events.Seq     `json:"target"`
	Outcome  events.Outcome `json:"outcome" enum:"endorsed,questioned,improper,reply"`
	Shared   bool           `json:"shared"`
	Reviewer string         `json:"reviewer,omitzero" doc:"Of one that was imported: the name in its file. by is then the importer."`
	MadeAt   events.Time    `json:"made_at" doc:"When its reviewer made it."`
	Counts   *bool          `json:"counts,omitzero" doc:"For staff: it is its reviewer's latest judgement of the act, or of an appeal against it."`
	InFile   bool           `json:"-"` // the finding is only in a reviewer's file, so its id is not a seq of the ledger

	superseded bool
}

// Superseded reports whether f's reviewer has since judged the target again, or changed their mind about the act.
func (f Finding) Superseded() bool { return f.superseded }

// Reviews is how an act or a dispute has been reviewed, as far as the caller may know.
type Reviews struct {
	Findings  []events.Seq   `json:"findings" nullable:"false"`
	Reviewed  bool           `json:"reviewed" doc:"Someone who is no author of it has given it, or an appeal against it, an outcome other than reply."`
	Outcome   events.Outcome `json:"outcome,omitzero" enum:"endorsed,questioned,improper" doc:"The gravest of those that count."`
	Confirmed bool           `json:"confirmed,omitzero" doc:"For staff: it cost someone, and everyone whom it cost has confirmed it. So it needs no review."`
}

// NeedsReview reports whether nobody has judged the act, and those whom it cost have not all confirmed it.
func (r Reviews) NeedsReview() bool { return !r.Reviewed && !r.Confirmed }

func (v Viewer) reviews(e *projections.Entry) Reviews {
	out, all := Reviews{Findings: []events.Seq{}}, v.findingsAbout(e)
	for _, finding := range all {
		if !v.gate.Sees(finding) {
			continue
		}
		if out.Reviewed = out.Reviewed || v.judges(finding); finding.Finding().Target == e.ID {
			out.Findings = append(out.Findings, finding.ID)
		}
	}
	// Only staff get the outcome, because it may depend on a finding that a player cannot see.
	if v.gate.Staff() {
		out.Outcome, out.Confirmed = v.verdictOf(all), !v.inHistory && v.vouchedFor(e)
	}
	return out
}

// A FindingFilter chooses findings. Its zero value takes all.
type FindingFilter struct {
	Target  events.Seq
	By      string // who recorded the finding, or its reviewer's name
	Outcome events.Outcome

	// For staff.
	Reviewer string // the reviewer's name, whoever imported the finding
	Counting bool   // only each reviewer's latest judgement
}

// Findings returns the findings that the caller may see, by id.
func (v Viewer) Findings(f FindingFilter, p Paging) Page[Finding] {
	keep := func(e *projections.Entry) bool {
		d := e.Finding()
		return v.visible(e) && (f.Target == 0 || f.Target == d.Target) && (f.Outcome == "" || f.Outcome == d.Outcome) &&
			(f.By == "" || v.gate.SeesAuthor(e) && (sentBy(e.By, f.By) || f.By == d.Reviewer)) &&
			(f.Reviewer == "" || projections.SameName(f.Reviewer, v.r.Reviewer(e))) && (!f.Counting || v.counts(e, v.findingsAbout(v.targetOf(e))))
	}
	return pageOf(v.game.Findings(), p, entryID, keep, v.finding)
}

// Finding returns one finding.
func (v Viewer) Finding(id events.Seq) (Finding, error) {
	e, err := v.find(id, "finding", func(e *projections.Entry) bool { return e.Finding() != nil })
	if err != nil {
		return Finding{}, err
	}
	return v.finding(e), nil
}

// findingsOn returns the findings on some entries that the caller may see, in the order in which they were made.
func (v Viewer) findingsOn(entries ...*projections.Entry) []Finding {
	var all []*projections.Entry
	for _, e := range entries {
		all = append(all, v.r.Findings(e)...)
	}
	slices.SortFunc(all, projections.ByWhenMade)
	found := []Finding{}
	for _, finding := range slices.Compact(all) {
		if v.gate.Sees(finding) {
			found = append(found, v.finding(finding))
		}
	}
	return found
}

func (v Viewer) finding(e *projections.Entry) Finding {
	d := e.Finding()
	out := Finding{
		Header: v.header(e), Words: d.Text, Target: d.Target, Outcome: d.Outcome, Shared: d.Shared,
		MadeAt: cmp.Or(d.MadeAt, e.RecordedAt),
	}
	if v.gate.Staff() {
		all := v.findingsAbout(v.targetOf(e))
		out.Counts, out.superseded = new(v.counts(e, all)), v.replaced(e, all)
	}
	told := text.Finding{Reviewer: out.By.name(), Target: d.Target, Outcome: d.Outcome, Words: out.Words}
	if out.By != nil && d.Reviewer != "" {
		out.Reviewer, told.Reviewer, told.Importer = d.Reviewer, text.Name(d.Reviewer), out.By.name()
	}
	if out.InFile = e.ID > v.head().Seq; out.InFile {
		out.By, told.Importer = nil, ""
	}
	// A finding on an appeal is told as hearing the appeal, unless the reviewer is judging their own act.
	if target := v.game.Entry(d.Target); v.appealed(target) != nil {
		told.OnAppeal = d.Outcome == events.Reply || !v.hadAHandIn(target, e.By, d.Reviewer)
	}
	out.Text = told.Story()
	return out
}

func (v Viewer) showFinding(e *projections.Entry, _ *events.FindingRecorded, out *Entry) {
	out.Finding = new(v.finding(e))
	out.Header = out.Finding.Header
}
