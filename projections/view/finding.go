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
	Counts   *bool          `json:"counts,omitzero" doc:"For staff: it is its reviewer's latest judgement of the target."`
	InFile   bool           `json:"-"` // the finding is only in a reviewer's file, so its id is not a seq of the ledger
}

// Superseded reports whether f's reviewer has since judged the target again.
func (f Finding) Superseded() bool { return f.Outcome != events.Reply && f.Counts != nil && !*f.Counts }

// Reviews is how an act or a dispute has been reviewed, as far as the caller may know.
type Reviews struct {
	Findings []events.Seq   `json:"findings" nullable:"false"`
	Reviewed bool           `json:"reviewed" doc:"Someone who is no author of it has given an outcome other than reply."`
	Outcome  events.Outcome `json:"outcome,omitzero" enum:"endorsed,questioned,improper" doc:"The gravest of those that count."`
}

// gravity lists the outcomes that judge an act, from the mildest to the gravest.
var gravity = []events.Outcome{events.Endorsed, events.Questioned, events.Improper}

func graver(a, b events.Outcome) events.Outcome {
	if slices.Index(gravity, b) > slices.Index(gravity, a) {
		return b
	}
	return a
}

func (v Viewer) reviews(e *projections.Entry) Reviews {
	out := Reviews{Findings: []events.Seq{}}
	for _, finding := range v.r.Findings(e) {
		if !v.gate.Sees(finding) {
			continue
		}
		d := finding.Finding()
		if out.Findings = append(out.Findings, finding.ID); d.Outcome == events.Reply || v.hadAHandIn(e, finding.By, d.Reviewer) {
			continue
		}
		// Only staff get the outcome, because it may depend on a finding that a player cannot see.
		if out.Reviewed = true; v.gate.Staff() && v.r.Counts(finding) {
			out.Outcome = graver(out.Outcome, d.Outcome)
		}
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
			(f.Reviewer == "" || projections.SameName(f.Reviewer, v.r.Reviewer(e))) && (!f.Counting || v.r.Counts(e))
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

// findingsOn returns the findings on some entries that the caller may see, by id.
func (v Viewer) findingsOn(entries ...*projections.Entry) []Finding {
	found := []Finding{}
	for _, e := range entries {
		for _, finding := range v.r.Findings(e) {
			if v.gate.Sees(finding) {
				found = append(found, v.finding(finding))
			}
		}
	}
	slices.SortFunc(found, func(a, b Finding) int { return cmp.Compare(a.ID, b.ID) })
	return slices.CompactFunc(found, func(a, b Finding) bool { return a.ID == b.ID })
}

func (v Viewer) finding(e *projections.Entry) Finding {
	d := e.Finding()
	out := Finding{
		Header: v.header(e), Words: d.Text, Target: d.Target, Outcome: d.Outcome, Shared: d.Shared,
		MadeAt: cmp.Or(d.MadeAt, e.RecordedAt),
	}
	if v.gate.Staff() {
		out.Counts = new(v.r.Counts(e))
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
