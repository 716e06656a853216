package decide

import (
	"cmp"
	"slices"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/problem"
	"larpledger/projections/text"
)

// RecordFinding records what a reviewer says about some entries, or their answer to a complaint.
type RecordFinding struct {
	Target    events.Seq     `json:"target,omitzero" doc:"An act, or a dispute. Send this or targets."`
	Targets   []events.Seq   `json:"targets,omitempty" maxItems:"1000" doc:"Entries of any kind. The finding gives each its verdict, and hears the appeals among them."`
	Outcome   events.Outcome `json:"outcome,omitzero" enum:"endorsed,questioned,improper,reply,dealt_with" required:"true" doc:"An act's own authors may only reply. dealt_with closes an improper act that is not undone, and changes no verdict."`
	Text      string         `json:"text,omitzero" doc:"Needed unless it is endorsed. Kept for ever."`
	Shared    bool           `json:"shared,omitzero" doc:"Show it to the players whom a target concerns. The answer to a complaint is shown only to character."`
	Complaint string         `json:"complaint,omitzero" doc:"What was alleged. The finding is then the answer to that complaint, and changes no target's verdict."`
	Character string         `json:"character,omitzero" doc:"With complaint: the character whose player alleged it."`
}

// Entries returns the ids of the entries that c is on, each once and in rising order.
func (c RecordFinding) Entries() []events.Seq {
	if c.Target != 0 {
		return []events.Seq{c.Target}
	}
	return slices.Compact(slices.Sorted(slices.Values(c.Targets)))
}

// AnswersComplaint reports whether c is meant as the answer to a complaint.
func (c RecordFinding) AnswersComplaint() bool { return c.Complaint != "" || c.Character != "" }

// Outcomes lists what a finding can say.
var Outcomes = []events.Outcome{events.Endorsed, events.Questioned, events.Improper, events.Reply, events.DealtWith}

// Terms implements [Command].
func (RecordFinding) Terms() Terms {
	return Terms{Kind: "finding", Roles: sendersOf[*events.FindingRecorded](), AfterClose: true}
}

func (c RecordFinding) decide(t *turn) error {
	// A finding on one entry of a larger act, such as several days' healing, is on all of the act's entries. The contests of a round
	// are an exception, since a reviewer may fault only one of them.
	if e := t.Game.Entry(c.Target); e != nil && !e.IsContest() && c.Targets == nil {
		for _, part := range t.Game.WholeAct(e) {
			c.Target, c.Targets = 0, append(c.Targets, part.ID)
		}
	}
	return FiledFinding{RecordFinding: c}.decide(t)
}

// A FiledFinding is a finding from a reviewer's file.
type FiledFinding struct {
	RecordFinding
	Reviewer string
	MadeAt   events.Time
}

// Refiled returns the command that would store a finding again.
func Refiled(f *projections.Finding) FiledFinding {
	c := RecordFinding{Target: f.Target, Outcome: f.Outcome, Text: f.Text, Shared: f.Shared}
	if f.Target == 0 {
		c.Targets = f.Targets
	}
	if f.Answers != nil {
		c.Complaint, c.Character = f.Answers.Complaint, f.Answers.Character
	}
	return FiledFinding{c, f.Reviewer, f.MadeAt}
}

func (c FiledFinding) decide(t *turn) error {
	targets, err := c.targets(t)
	if err = cmp.Or(err, needChoice("outcome", c.Outcome, Outcomes...), checkName("reviewer", &c.Reviewer), c.checkComplaint(t)); err != nil {
		return err
	}
	now := t.Game.Now()
	if c.Target != 0 && !c.AnswersComplaint() && c.Outcome != events.DealtWith && !now.Reviewable(targets[0]) {
		return problem.Invalid("target", "must be a dispute, or an entry in which staff took a step, and %s is neither", t.Cite(c.Target))
	}
	for _, target := range targets {
		if c.Outcome != events.Reply && now.HadAHandIn(target, t.By, c.Reviewer) {
			return errOwnAct(now.Authored(target, t.By, c.Reviewer), t.Cite(target.ID)).In("outcome")
		}
	}
	if err = checkText("text", c.Text); c.Outcome != events.Endorsed {
		err = needText("text", c.Text, "say why, for whoever reads this later")
	}
	if err != nil {
		return err
	}
	opinion := events.Opinion{Outcome: c.Outcome, Text: c.Text, Shared: c.Shared, Reviewer: c.Reviewer, MadeAt: c.MadeAt}
	switch {
	case c.AnswersComplaint():
		t.begin(t.Now, &events.ComplaintAnswered{Character: c.Character, Complaint: c.Complaint, Targets: c.Entries(), Opinion: opinion})
	case len(targets) == 1 && now.Reviewable(targets[0]) && c.Outcome != events.DealtWith:
		t.begin(t.Now, &events.FindingRecorded{Target: targets[0].ID, Opinion: opinion})
	default:
		t.begin(t.Now, &events.JointFindingRecorded{Targets: c.Entries(), Opinion: opinion})
	}
	return nil
}

func errOwnAct(authored bool, entry text.Text) *problem.Problem {
	if authored {
		return problem.Forbidden("Someone else must review %s, since it is your own act. You can reply.", entry)
	}
	return problem.Forbidden("Someone else must hear %s, since you had a hand in the act. You can reply.", entry)
}

// targets returns the entries that c is on. Without an error there is at least one.
func (c RecordFinding) targets(t *turn) ([]*projections.Entry, error) {
	switch {
	case c.Target == 0 && len(c.Targets) == 0 && (c.Targets != nil || c.AnswersComplaint()):
		return nil, problem.Missing("targets", "choose at least one entry")
	case len(c.Targets) == 0:
		target, err := t.target(c.Target)
		return []*projections.Entry{target}, err
	case c.Target != 0:
		return nil, problem.Invalid("targets", "does not go with target: send one or the other")
	case len(c.Targets) > projections.MaxTargets:
		return nil, problem.Invalid("targets", "can name at most %d entries at once", projections.MaxTargets)
	}
	var targets []*projections.Entry
	for _, id := range c.Entries() {
		target := t.gate.Entry(id)
		if target == nil {
			return nil, problem.NoMatch("targets", "there is no entry %d", id)
		}
		targets = append(targets, target)
	}
	return targets, nil
}

func (c RecordFinding) checkComplaint(t *turn) error {
	if !c.AnswersComplaint() {
		return nil
	}
	if c.Outcome == events.DealtWith {
		return problem.Invalid("outcome", "must say what was found of the complaint, or be a reply")
	}
	return c.checkAllegation(t)
}

func (c RecordFinding) checkAllegation(t *turn) error {
	_, err := t.character("character", c.Character)
	return cmp.Or(needText("complaint", c.Complaint, "say what was alleged"), err)
}

// Judge says whether an entry can be endorsed, questioned or found improper. reviewer
// is the name on a findings file, or "".
func (o Options) Judge(target events.Seq, reviewer string) Offer {
	return o.try(FiledFinding{RecordFinding: RecordFinding{Target: target, Outcome: events.Endorsed}, Reviewer: reviewer})
}

// JudgeAll is like [Options.Judge], for one finding on entries of any kind.
func (o Options) JudgeAll(targets []events.Seq, reviewer string) Offer {
	return o.try(FiledFinding{RecordFinding: RecordFinding{Targets: targets, Outcome: events.Endorsed}, Reviewer: reviewer})
}

// Allege says whether a complaint could be answered, as far as that depends on who made it and on its words.
func (o Options) Allege(character, complaint string) Offer {
	return o.check(RecordFinding{}, RecordFinding{Character: character, Complaint: complaint}.checkAllegation)
}

// Reply says whether the caller can reply to the findings on an entry.
func (o Options) Reply(target events.Seq) Offer {
	return o.try(RecordFinding{Target: target, Outcome: events.Reply, Text: sampleText})
}

// Review says whether findings are taken at all.
func (o Options) Review() Offer { return o.check(RecordFinding{}, noChecks) }

// CheckReviewer returns a reviewer's name trimmed as a findings file has it, or a problem if the name is not valid.
func CheckReviewer(name string) (string, error) {
	err := needName("reviewer", &name)
	return name, err
}
