package projections

import (
	"slices"

	"larpledger/events"
	"larpledger/rules"
)

// A CallState is how far a call for a GM has got.
type CallState string

// The states.
const (
	CallOpen    CallState = "open"
	CallClaimed CallState = "claimed"
	CallCleared CallState = "cleared"
)

// A Call is a call for a GM, as one [Reading] knows it.
type Call struct {
	*events.CallMade
	Claims   []*CallStep // in order; each but the first took the call over
	Clearing *CallStep   // nil until it happens
	// Abandoned says that the call is open again, because the GM who had it was dismissed before anyone cleared it.
	Abandoned bool
}

// Claim returns the latest claim, or nil if no GM has ever taken c.
func (c Call) Claim() *CallStep {
	if len(c.Claims) == 0 {
		return nil
	}
	return c.Claims[len(c.Claims)-1]
}

// A CallStep is one of a call's later events.
type CallStep struct {
	Seq events.Seq
	At  events.Time
	By  events.Author
}

// State returns how far c has got.
func (c Call) State() CallState {
	switch {
	case c.Clearing != nil:
		return CallCleared
	case c.Claim() != nil && !c.Abandoned:
		return CallClaimed
	}
	return CallOpen
}

// IsCall reports whether e is a call for a GM.
func (e *Entry) IsCall() bool { return e.call != nil }

// Calls returns every call, by id.
func (g *Game) Calls() []*Entry { return g.calls }

// Call returns e, which must be a call.
func (r Reading) Call(e *Entry) Call {
	c := *e.call
	for c.Claim() != nil && !r.Knows(c.Claim().Seq) {
		c.Claims = c.Claims[:len(c.Claims)-1]
	}
	if c.Clearing != nil && !r.Knows(c.Clearing.Seq) {
		c.Clearing = nil
	}
	c.Abandoned = c.Clearing == nil && c.Claim() != nil && r.dismissed(c.Claim().By.ID)
	return c
}

// dismissed reports whether r knows of the dismissal of a member of staff.
func (r Reading) dismissed(staff string) bool {
	return slices.ContainsFunc(r.known(r.game.families[staffFamily(staff)]), func(e *Entry) bool { return events.Is[*events.StaffDismissed](e.Data) })
}

// Death returns the ruling that granted the killing blow which a call asked for, or nil. The ruling may have been revoked.
func (r Reading) Death(call *Entry) *Entry {
	clearing := r.Call(call).Clearing
	if clearing == nil {
		return nil
	}
	// The only event that can follow a clearing in one command is the ruling of a death.
	if command, _ := r.game.Command(clearing.Seq); command.Receipt.Seq > clearing.Seq {
		return r.game.Entry(clearing.Seq + 1)
	}
	return nil
}

// UnclearedCall returns the call that c's present player is waiting on, or nil.
func (g *Game) UnclearedCall(c *Character) *Entry {
	for _, e := range slices.Backward(c.entries) {
		if e.IsCall() && e.call.Clearing == nil && !g.Now().RecastSince(c, e.ID) {
			return e
		}
	}
	return nil
}

// addCall indexes a call. A call concerns only its caller, even if its target concerns others.
func (g *Game) addCall(e *Entry, d *events.CallMade) {
	if e.call = (&Call{CallMade: d}); e.By.Role == events.Player {
		e.Parties, e.anonymous = g.charactersByID(e.By.ID), true
	}
	push(g, &g.calls, e)
}

func (g *Game) extendCall(c *Call, event *events.Event) {
	if c.Clearing != nil {
		return
	}
	switch step := (&CallStep{event.Seq, event.OccurredAt, event.By}); event.Data.(type) {
	case *events.CallClaimed, *events.CallTakenOver:
		push(g, &c.Claims, step)
	case *events.CallCleared:
		set(g, &c.Clearing, step)
	}
}

// entitledToClear returns the character whose player may clear a call, or "".
func (g *Game) entitledToClear(event *events.Event, _ *events.CallCleared) string {
	if e := g.Entry(event.Entry); e != nil && e.IsCall() && e.By.Role == events.Player {
		return e.By.ID
	}
	return ""
}

// Victim returns the character on whom a call can ask for a killing blow, or nil. That is
// the loser of the contest that the call is about, if the contest left them unconscious or helpless,
// they are still in play, and they did not make the call.
func (r Reading) Victim(call *Entry) *Character {
	target := r.game.Entry(call.call.Target)
	if target == nil || !target.IsContest() || !r.HasResult(target) || r.Effect(target).Void {
		return nil
	}
	contest := r.Contest(target)
	loser := r.game.Character(contest.Side(r.Effect(target).Winner.Other()).Character)
	if loser == nil || call.Concerns(loser) || r.State(loser).Status != rules.Playing || !r.helplessAfter(loser, target) {
		return nil
	}
	return loser
}
