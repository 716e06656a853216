package view

import (
	"slices"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/text"
)

// A Call asks for a GM to come. A call that a GM made is a note for the other GMs.
type Call struct {
	Header
	State     projections.CallState `json:"state" enum:"open,claimed,cleared"`
	Character string                `json:"character,omitzero" doc:"Whose player called. A GM's note has none."`
	Place     string                `json:"place,omitzero"`
	Words     string                `json:"text" doc:"What the caller wrote."`
	Target    events.Seq            `json:"target,omitzero"`
	Victim    string                `json:"victim,omitzero" doc:"For staff, until it is cleared: the unconscious loser of the contest that it is about, who can be declared dead."`

	ClaimedBy *Author     `json:"claimed_by,omitzero"`
	ClaimedAt events.Time `json:"claimed_at,omitzero"`
	ClearedBy *Author     `json:"cleared_by,omitzero"`
	ClearedAt events.Time `json:"cleared_at,omitzero"`
	Granted   bool        `json:"granted,omitzero" doc:"It was cleared by granting a killing blow."`
	TakenBack bool        `json:"taken_back,omitzero" doc:"The ruling that granted the killing blow has been revoked."`
	Abandoned bool        `json:"abandoned,omitzero" doc:"The GM who took it was dismissed, so it is open again. Only a history still gives that GM's claim, and the state claimed."`
}

// IsNote reports whether one of the staff made c.
func (c Call) IsNote() bool { return c.Character == "" }

// Cancelled reports whether c was cleared by the person who made it.
func (c Call) Cancelled() bool { return c.ClearedBy != nil && *c.ClearedBy == *c.By }

// AsksToKill reports whether clearing c would refuse a killing blow.
func (c Call) AsksToKill() bool { return c.Victim != "" || !c.IsNote() && c.Words == text.KillingBlow }

// Standing tells the caller how their call stands.
func (c Call) Standing() text.Text { return c.words().Standing() }

func (c Call) words() text.Call {
	return text.Call{
		Caller: c.By.Called(), Note: c.IsNote(), Place: c.Place, Words: c.Words, Target: c.Target,
		ClaimedBy: c.ClaimedBy.Called(), ClearedBy: c.ClearedBy.Called(), Cancelled: c.Cancelled(),
		Granted: c.Granted, TakenBack: c.TakenBack, Abandoned: c.Abandoned,
	}
}

// A CallFilter chooses calls. Its zero value takes all.
type CallFilter struct {
	States []projections.CallState
	Target events.Seq
}

// UnclearedCalls chooses the calls that still need a GM.
var UnclearedCalls = CallFilter{States: []projections.CallState{projections.CallOpen, projections.CallClaimed}}

// Calls returns the calls that the caller may see, by id.
func (v Viewer) Calls(f CallFilter, p Paging) Page[Call] {
	keep := func(e *projections.Entry) bool {
		c := v.r.Call(e)
		return (len(f.States) == 0 || slices.Contains(f.States, c.State())) && (f.Target == 0 || f.Target == c.Target) && v.visible(e)
	}
	return pageOf(v.game.Calls(), p, entryID, keep, v.call)
}

// Call returns one call.
func (v Viewer) Call(id events.Seq) (Call, error) {
	e, err := v.find(id, "There is no call {id}.", (*projections.Entry).IsCall)
	if err != nil {
		return Call{}, err
	}
	return v.call(e), nil
}

func (v Viewer) call(e *projections.Entry) Call {
	c := v.r.Call(e)
	out := Call{Header: v.header(e), State: c.State(), Place: c.Place, Words: c.Text, Target: c.Target, Abandoned: c.Abandoned}
	if e.By.Role == events.Player {
		out.Character = e.By.ID
	}
	if c.Abandoned && v.inHistory { // a signed history must give the same facts in every release
		out.State = projections.CallClaimed
	}
	if step := c.Claim(); step != nil && out.State != projections.CallOpen {
		out.ClaimedBy, out.ClaimedAt = v.author(step.By), step.At
	}
	if step := c.Clearing; step != nil {
		out.ClearedBy, out.ClearedAt = v.author(step.By), step.At
		death := v.r.Death(e)
		out.Granted, out.TakenBack = death != nil, death != nil && v.r.Revocation(death) != nil
	} else if v.gate.Staff() {
		out.Victim = orZero(v.r.Victim(e)).ID
	}
	words := out.words()
	words.About = v.Title(out.Target)
	out.Text = words.Story()
	return out
}

func (v Viewer) showCall(e *projections.Entry, _ *events.CallMade, out *Entry) {
	out.Call = new(v.call(e))
	out.Header = out.Call.Header
}
