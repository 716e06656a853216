package decide

import (
	"cmp"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/problem"
	"larpledger/projections/text"
	"larpledger/rules"
	"larpledger/rules/plain"
)

// MakeCall asks for a GM to come. A call that a GM makes is a note for the other GMs.
type MakeCall struct {
	Place  string     `json:"place,omitzero" doc:"Where to come. It may be left out if there is a text or a target."`
	Text   string     `json:"text,omitzero" doc:"What it is about. Only the caller and staff read it, and the raw ledger keeps it."`
	Target events.Seq `json:"target,omitzero" doc:"The entry that it is about, such as the contest of a killing blow. Its other parties are not told."`
}

// Terms implements [Command].
func (MakeCall) Terms() Terms {
	made := kindOf[*events.CallMade]()
	return Terms{Kind: "call", Roles: made.Senders, WhilePaused: made.WhilePaused}
}

func (c MakeCall) decide(t *turn) error {
	if err := cmp.Or(checkName("place", &c.Place), checkText("text", c.Text)); err != nil {
		return err
	}
	if plain.Blank(c.Text) {
		c.Text = ""
	}
	if c == (MakeCall{}) {
		return problem.Missing("place", "say where a GM is needed, or what it is about")
	}
	if c.Target != 0 {
		if _, err := t.target(c.Target); err != nil {
			return err
		}
	}
	if self := t.gate.Self(); self != nil {
		if earlier := t.Game.UnclearedCall(self); earlier != nil {
			return problem.Conflict("limit_reached", "The GMs have your call already. Cancel that call to make another.").About(earlier.ID)
		}
	}
	t.begin(t.Now, &events.CallMade{Place: c.Place, Text: c.Text, Target: c.Target})
	return nil
}

// ClaimCall says that a GM is going to the caller, so that no other GM goes too.
type ClaimCall struct {
	Call events.Seq `json:"call"`
	Claim
}

// A Claim is the body of a [ClaimCall].
type Claim struct {
	From string `json:"from,omitzero" doc:"To take the call over: the id of the GM who has it."`
}

// Terms implements [Command].
func (ClaimCall) Terms() Terms {
	return Terms{Kind: "claim_call", Roles: sendersOf[*events.CallClaimed]()}
}

func (c ClaimCall) decide(t *turn) error {
	call, err := t.unclearedCall(c.Call)
	if err != nil {
		return err
	}
	switch earlier := call.Claim(); {
	case earlier == nil:
		t.extend(c.Call, t.Now, &events.CallClaimed{})
	case earlier.By.ID == t.By.ID: // the sender has the call already
	case call.Abandoned || earlier.By.ID == c.From:
		t.extend(c.Call, t.Now, &events.CallTakenOver{})
	default:
		return problem.Conflict("claimed", "%s has taken that call already.", t.staffName(earlier.By))
	}
	return nil
}

func (t *turn) staffName(by events.Author) text.Text {
	if m := t.Game.Member(by.ID); m != nil {
		return text.Name(m.Name)
	}
	return text.TheAdmin
}

// ClearCall ends a call. Any GM may clear it, whoever has taken it.
type ClearCall struct {
	Call events.Seq `json:"call"`
}

// Terms implements [Command].
func (ClearCall) Terms() Terms {
	cleared := kindOf[*events.CallCleared]()
	return Terms{Kind: "clear_call", Roles: cleared.Senders, WhilePaused: cleared.WhilePaused, AfterClose: true}
}

func (c ClearCall) decide(t *turn) error {
	if _, err := t.unclearedCall(c.Call); err != nil {
		return err
	}
	t.extend(c.Call, t.Now, &events.CallCleared{})
	return nil
}

// unclearedCall returns the call that a route's path names. Another player's call is refused as if it did not exist.
func (t *turn) unclearedCall(id events.Seq) (projections.Call, error) {
	e := t.gate.Entry(id)
	if e == nil || !e.IsCall() {
		return projections.Call{}, problem.NotFound("There is no call %d.", id)
	}
	call := t.Game.Now().Call(e)
	if call.Clearing != nil {
		return call, problem.Conflict("cleared", "That call has been cleared already.")
	}
	return call, nil
}

// DeclareDeath grants a killing blow. It clears a call, and rules its victim dead
// from the moment of the contest that the call is about.
type DeclareDeath struct {
	Call events.Seq `json:"call"`
	Death
}

// A Death is the body of a [DeclareDeath].
type Death struct {
	Reason string `json:"reason,omitzero" required:"true" doc:"The ruling's reason. The dead character's player reads it, and is told nothing of the call."`
}

// Terms implements [Command].
func (DeclareDeath) Terms() Terms {
	return Terms{Kind: "declare_death", Roles: sendersOf[*events.RulingIssued](), Previewable: true, AfterClose: true}
}

func (c DeclareDeath) decide(t *turn) error {
	call, err := t.unclearedCall(c.Call)
	if err != nil {
		return err
	}
	victim := t.Game.Now().Victim(t.Game.Entry(c.Call))
	if victim == nil {
		return problem.Conflict("no_victim", "That call is not about a contest whose loser lay unconscious and is still in play. For any other death, make a ruling on the character's sheet.")
	}
	at, _ := t.Game.Entry(call.Target).Placed()
	t.extend(c.Call, t.Now, &events.CallCleared{})
	return Rule{Kind: events.Adjust, Character: victim.ID, Status: rules.Dead, Reason: c.Reason, OccurredAt: at}.decide(t)
}

// Call says whether a GM can be called, or a note left for the GMs.
func (o Options) Call() Offer { return o.try(MakeCall{Place: sampleText}) }

// ClaimCall says whether a call can be claimed. from is the GM to take the call over from, or "".
func (o Options) ClaimCall(call events.Seq, from string) Offer {
	return o.try(ClaimCall{Call: call, Claim: Claim{From: from}})
}

// ClearCall says whether a call can be cleared.
func (o Options) ClearCall(call events.Seq) Offer { return o.try(ClearCall{Call: call}) }

// DeclareDeath says whether a killing blow can be granted on a call.
func (o Options) DeclareDeath(call events.Seq) Offer {
	return o.try(DeclareDeath{Call: call, Death: Death{Reason: sampleText}})
}
