package view

import (
	"cmp"
	"maps"
	"slices"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/text"
)

// A Finding is what a reviewer says about some entries, or their answer to a complaint.
type Finding struct {
	Header
	Words     string         `json:"text" doc:"What the reviewer wrote."`
	Target    events.Seq     `json:"target" doc:"Of a plain finding on one act or dispute. It is 0 for any other."`
	Targets   []events.Seq   `json:"targets,omitempty" nullable:"false" doc:"The entries that it is on, as far as the caller may see them. A history leaves it out if there is a target."`
	Outcome   events.Outcome `json:"outcome" enum:"endorsed,questioned,improper,reply,dealt_with"`
	Shared    bool           `json:"shared"`
	Reviewer  string         `json:"reviewer,omitzero" doc:"Of one that was imported: the name in its file. by is then the importer."`
	MadeAt    events.Time    `json:"made_at" doc:"When its reviewer made it."`
	Counts    *bool          `json:"counts,omitzero" doc:"For staff: it is its reviewer's latest judgement of an act among its targets, or of an appeal against that act."`
	Complaint string         `json:"complaint,omitzero" doc:"Of the answer to a complaint: what was alleged."`
	Character string         `json:"character,omitzero" doc:"Of the answer to a complaint: whose player alleged it."`
	InFile    bool           `json:"-"` // the finding is only in a reviewer's file, so its id is not a seq of the ledger

	Subjects []events.Seq `json:"-"` // the targets, as [Viewer.Subjects] counts them
	ByGM     bool         `json:"-"` // of the answer to a complaint: a GM or the admin gave it, and the complaint may be against them
	Strikers []Striker    `json:"-"` // for staff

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
		onIt := finding.Finding().IsOn(e.ID)
		if !v.gate.Sees(finding) || !onIt && !v.gate.Sees(v.targetUnder(v.actOf(e), finding)) {
			continue
		}
		if out.Reviewed = out.Reviewed || v.judges(finding); onIt {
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
		return v.visible(e) && (f.Target == 0 || d.IsOn(f.Target) && v.gate.Entry(f.Target) != nil) &&
			(f.Outcome == "" || f.Outcome == d.Outcome) &&
			(f.By == "" || v.gate.SeesAuthor(e) && (sentBy(e.By, f.By) || f.By == d.Reviewer)) &&
			(f.Reviewer == "" || projections.SameName(f.Reviewer, v.r.Reviewer(e))) && (!f.Counting || v.countsForAny(v.actsOf(e), e))
	}
	return pageOf(v.game.Findings(), p, entryID, keep, v.finding)
}

// Finding returns one finding.
func (v Viewer) Finding(id events.Seq) (Finding, error) {
	e, err := v.find(id, "There is no finding {id}.", func(e *projections.Entry) bool { return e.Finding() != nil })
	if err != nil {
		return Finding{}, err
	}
	return v.finding(e), nil
}

// findingsOn returns the findings that name some entries and that the caller may see, in the order in which they were made.
func (v Viewer) findingsOn(entries ...*projections.Entry) []Finding {
	acts := map[*projections.Entry][]*projections.Entry{} // by finding
	for _, e := range entries {
		for _, finding := range v.r.FindingsNaming(e) {
			if v.gate.Sees(e) && v.gate.Sees(finding) {
				acts[finding] = append(acts[finding], v.actOf(e))
			}
		}
	}
	found := []Finding{}
	for _, finding := range slices.SortedFunc(maps.Keys(acts), projections.ByWhenMade) {
		found = append(found, v.findingAbout(finding, acts[finding]...))
	}
	return found
}

func (v Viewer) countsForAny(acts []*projections.Entry, finding *projections.Entry) bool {
	return slices.ContainsFunc(acts, func(act *projections.Entry) bool { return v.countsFor(act, finding) })
}

func (v Viewer) finding(e *projections.Entry) Finding { return v.findingAbout(e, v.actsOf(e)...) }

// findingAbout returns a finding as it stands for some of its acts. It counts if it counts for any, and is superseded if it is for all.
func (v Viewer) findingAbout(e *projections.Entry, acts ...*projections.Entry) Finding {
	d := e.Finding()
	out := Finding{
		Header: v.header(e), Words: d.Text, Target: d.Target, Outcome: d.Outcome, Shared: d.Shared,
		MadeAt: cmp.Or(d.MadeAt, e.RecordedAt),
	}
	seen := slices.Clip(d.Targets)
	if d.Target == 0 && !v.gate.Staff() {
		seen = v.Seen(seen)
	}
	if d.Target == 0 || !v.inHistory {
		out.Targets = seen
	}
	if out.Subjects = v.Subjects(seen); v.gate.Staff() {
		out.Strikers = v.strikersOf(e)
		stands := func(act *projections.Entry) bool { return !v.replaced(act, e) }
		out.Counts, out.superseded = new(v.countsForAny(acts, e)), len(acts) > 0 && !slices.ContainsFunc(acts, stands)
	}
	told := text.Finding{Reviewer: out.By.Called(), About: v.subjectOf(out.Subjects), Outcome: d.Outcome, Words: out.Words}
	if out.By != nil && d.Reviewer != "" {
		out.Reviewer, told.Reviewer, told.Importer = d.Reviewer, text.Name(d.Reviewer), out.By.Called()
	}
	if out.InFile = e.ID > v.head().Seq; out.InFile {
		out.By, told.Importer = nil, ""
	}
	if d.Answers != nil {
		out.Complaint, out.Character = d.Answers.Complaint, d.Answers.Character
		// That a GM could only reply may tell that a GM plays a hidden party.
		out.ByGM = v.madeByGM(e) && (d.Outcome != events.Reply || v.gate.SeesAuthor(e))
		told.Complaint, told.Complainant = out.Complaint, text.If(v.game.Character(out.Character) != nil, v.name(out.Character))
	}
	if target := v.game.Entry(d.Target); v.appealed(target) != nil {
		told.OnAppeal, told.OwnAct = true, v.hadAHandIn(target, e.By, d.Reviewer)
	}
	out.Text = told.Story()
	return out
}

// Subjects returns a finding's targets, without the disputes about other targets: an act and its appeals count as one.
// The targets must be in rising order.
func (v Viewer) Subjects(targets []events.Seq) []events.Seq {
	return slices.DeleteFunc(slices.Clone(targets), func(id events.Seq) bool {
		about := v.game.Underlying(id)
		if about == nil || about.ID == id {
			return false
		}
		_, among := slices.BinarySearch(targets, about.ID)
		return among
	})
}

// subjectOf says what a finding is on. It does not tell of another finding, which would tell of its own subject in turn.
func (v Viewer) subjectOf(targets []events.Seq) text.Text {
	if len(targets) == 1 {
		if e := v.game.Entry(targets[0]); e != nil && e.Finding() == nil {
			return v.Title(e.ID)
		}
	}
	return text.SomeEntries(targets)
}

func showFinding[D events.Data](v Viewer, e *projections.Entry, _ D, out *Entry) {
	out.Finding = new(v.finding(e))
	out.Header = out.Finding.Header
}
