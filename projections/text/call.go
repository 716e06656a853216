package text

import "larpledger/events"

// KillingBlow is the text of a player's call that asks for a killing blow. It is
// also the reason that is offered to the GM who grants one.
const KillingBlow = "A killing blow."

// What was done in the later steps of a call.
const (
	TookCall    Text = "took it"
	ClearedCall Text = "cleared it"
)

// A Call is what a reader may know of a call for a GM.
type Call struct {
	Caller       Text
	Note         bool // a GM made the call
	Place, Words string
	Target       events.Seq

	ClaimedBy, ClearedBy Text
	Cancelled            bool // the caller cleared their own call
	Granted              bool // a GM cleared it by granting a killing blow
	TakenBack            bool // the ruling that granted the killing blow has been revoked
	Abandoned            bool // the GM who took the call has been dismissed
}

// Story tells the call.
func (c Call) Story() Text {
	made := c.Caller + " called a GM" + If(c.Place != "", " to "+Quote(c.Place))
	if c.Note {
		made = c.Caller + " left a note for the GMs" + If(c.Place != "", " at "+Quote(c.Place))
	}
	return Sentences(made+If(c.Target != 0, Say(" about entry %d", c.Target))+Because(c.Words), c.progress())
}

func (c Call) progress() Text {
	switch {
	case c.Abandoned:
		return "The GM who took it has left, so it waits for another GM."
	case c.Cancelled && !c.Note:
		return c.Caller + " cancelled it."
	case c.ClearedBy != "" && c.ClaimedBy != "" && c.ClearedBy != c.ClaimedBy:
		return Say("%s %s, and %s %s.", c.ClaimedBy, TookCall, c.ClearedBy, c.clearing())
	case c.ClearedBy != "":
		return Say("%s %s.", c.ClearedBy, c.clearing())
	case c.ClaimedBy != "" && c.Note:
		return c.ClaimedBy + " is seeing to it."
	}
	return If(c.ClaimedBy != "", c.ClaimedBy+" is coming.")
}

// clearing says how the call was cleared. It depends on what the caller asked
// for, and not on the loser's state, which may be a secret.
func (c Call) clearing() Text {
	if c.TakenBack {
		return "allowed the killing blow, but that was taken back"
	}
	if c.Granted {
		return "granted the killing blow"
	}
	return ClearedCall + If(c.Words == KillingBlow, " without granting the killing blow")
}

// Standing tells a caller how their call stands. It names nobody but GMs and the caller.
func (c Call) Standing() Text {
	if progress := c.progress(); progress != "" {
		return progress
	}
	return "The GMs have your call."
}

// StaysDead warns that a killing blow outlasts a ruling on its contest.
func StaysDead(who Text, death events.Seq) Text {
	return Say("%s was declared dead at this contest, and stays so until ruling %d is revoked.", who, death)
}
