package text

import "larpledger/events"

// A Call is what a reader may know of a call for a GM.
type Call struct {
	Caller       Text
	Note         bool // a GM made the call
	Place, Words string
	Target       events.Seq
	About        Text // the title of Target

	ClaimedBy, ClearedBy Text
	Cancelled            bool // the caller cleared their own call
	Granted              bool // a GM cleared it by granting a killing blow
	TakenBack            bool // the ruling that granted the killing blow has been revoked
	Abandoned            bool // the GM who took the call has been dismissed
}

// Story tells the call.
func (c Call) Story() Text { return Sentences(Citing(c.made(), c.Words), c.progress()) }

func (c Call) made() Text {
	switch name, place, title, number := With("name", c.Caller), With("place", Quote(c.Place)), With("title", c.About), With("number", c.Target); {
	case c.Note:
		return c.noteLeft()
	case c.Place != "" && c.Target != 0:
		return Tell("{name} called a GM to {place} about {title} (entry {number})", name, place, title, number)
	case c.Place != "":
		return Tell("{name} called a GM to {place}", name, place)
	case c.Target != 0:
		return Tell("{name} called a GM about {title} (entry {number})", name, title, number)
	default:
		return Tell("{name} called a GM", name)
	}
}

func (c Call) progress() Text {
	switch {
	case c.Abandoned:
		return Tell("a call for a GM|The GM who took it has left, so it waits for another GM.")
	case c.Cancelled && !c.Note:
		return Tell("a call for a GM|{name} cancelled it.", With("name", c.Caller))
	case c.ClearedBy != "" && c.ClaimedBy != "" && c.ClearedBy != c.ClaimedBy:
		// TRANSLATORS: {sentence} is a whole sentence that starts with a name, such as "Ben cleared it."
		return Tell("a call for a GM|{name} took it, and {sentence}", With("name", c.ClaimedBy), With("sentence", c.clearing()))
	case c.ClearedBy != "":
		return c.clearing()
	case c.ClaimedBy != "" && c.Note:
		return noteTaken(c.ClaimedBy)
	}
	return If(c.ClaimedBy != "", Tell("{name} is coming.", With("name", c.ClaimedBy)))
}

// clearing says how the call was cleared. It depends on what the caller asked
// for, and not on the loser's state, which may be a secret.
func (c Call) clearing() Text {
	switch name := With("name", c.ClearedBy); {
	case c.TakenBack:
		return Tell("{name} allowed the killing blow, but that was taken back.", name)
	case c.Granted:
		return Tell("{name} granted the killing blow.", name)
	case c.Words == KillingBlow:
		return Tell("a call for a GM|{name} cleared it without granting the killing blow.", name)
	default:
		return Tell("a call for a GM|{name} cleared it.", name)
	}
}

// Standing tells a caller how their call stands. It names nobody but GMs and the caller.
func (c Call) Standing() Text {
	if progress := c.progress(); progress != "" {
		return progress
	}
	return Tell("The GMs have your call.")
}
