package decide

import (
	"cmp"

	"larpledger/events"
	"larpledger/projections/problem"
)

// RecordFinding records what a reviewer says about an act or a dispute.
type RecordFinding struct {
	Target  events.Seq     `json:"target,omitzero" required:"true" doc:"An act, or a dispute."`
	Outcome events.Outcome `json:"outcome,omitzero" enum:"endorsed,questioned,improper,reply" required:"true" doc:"An act's own authors may only reply."`
	Text    string         `json:"text,omitzero" doc:"Needed unless it is endorsed. Kept for ever."`
	Shared  bool           `json:"shared,omitzero" doc:"Show it to the players whom the target concerns."`
}

// Outcomes lists what a finding can say.
var Outcomes = []events.Outcome{events.Endorsed, events.Questioned, events.Improper, events.Reply}

// Terms implements [Command].
func (RecordFinding) Terms() Terms {
	return Terms{Kind: "finding", Roles: sendersOf[*events.FindingRecorded](), AfterClose: true}
}

func (c RecordFinding) decide(t *turn) error { return FiledFinding{RecordFinding: c}.decide(t) }

// A FiledFinding is a finding from a reviewer's file.
type FiledFinding struct {
	RecordFinding
	Reviewer string
	MadeAt   events.Time
}

func (c FiledFinding) decide(t *turn) error {
	target, err := t.target(c.Target)
	if err = cmp.Or(err, needChoice("outcome", c.Outcome, Outcomes...), checkName("reviewer", &c.Reviewer)); err != nil {
		return err
	}
	switch now := t.Game.Now(); {
	case !now.Reviewable(target):
		return problem.Invalid("target", "must be a dispute, or an entry in which staff took a step, and entry %d is neither", target.ID)
	case c.Outcome != events.Reply && now.Authored(target, t.By, c.Reviewer):
		return problem.Forbidden("Entry %d is your own act, so someone else must review it. You can reply.", target.ID).In("outcome")
	}
	if err = checkText("text", c.Text); c.Outcome != events.Endorsed {
		err = needText("text", c.Text, "say why, for whoever reads this later")
	}
	if err != nil {
		return err
	}
	t.begin(t.Now, &events.FindingRecorded{
		Target: target.ID, Outcome: c.Outcome, Text: c.Text, Shared: c.Shared, Reviewer: c.Reviewer, MadeAt: c.MadeAt,
	})
	return nil
}

// Judge says whether an entry can be endorsed, questioned or found improper. reviewer
// is the name on a findings file, or "".
func (o Options) Judge(target events.Seq, reviewer string) Offer {
	return o.try(FiledFinding{RecordFinding: RecordFinding{Target: target, Outcome: events.Endorsed}, Reviewer: reviewer})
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
