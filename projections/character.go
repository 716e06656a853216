package projections

import (
	"maps"
	"slices"

	"larpledger/events"
	"larpledger/rules"
	"larpledger/rules/flip"
	"larpledger/rules/sop"
)

// A Character is one role in the game. A [Reading] gives its profile and state.
type Character struct {
	ID      string
	Created events.Seq
	Logins  Logins

	profiles    versions[*events.Profile]
	retirements versions[events.Time] // when the role was cut, or zero once it is put back
	briefings   []*Entry              // the entries that wrote its briefing, by id
	groupings   []*Entry              // the entries that set its groups, by id
	powers      []*Power              // every card that the character holds or once held
	conditions  []*Condition          // every condition that it was ever under, by id
	entries     []*Entry              // the entries that it is a party to, by id
	pending     []*Entry              // its contests that wait for an answer
	loginSeen   []*Entry              // the entries that gave staff its login, once play had begun
	steps       []step                // its timeline, by position; the game's ticks fall between the steps
}

// A step is an entry in a character's timeline, with the character's state after that entry once every known ruling is applied.
type step struct {
	entry    *Entry
	position position // a copy of the entry's, so that a search of the timeline reads no entries
	after    State
	since    events.Seq // the event from which the cached state holds

	landmark bool  // the step keeps its old states when corrections replace them; see landmarkEvery
	replaced *step // for a landmark: the same step, with its previous state
}

// Entries returns the entries that name c as a party, by id.
func (c *Character) Entries() []*Entry { return c.entries }

// Pending returns c's contests that wait for an answer, by id.
func (c *Character) Pending() []*Entry { return c.pending }

// EverUnlisted reports whether c has been cast as unlisted, now or before.
func (c *Character) EverUnlisted() bool {
	return slices.ContainsFunc(c.profiles, func(v version[*events.Profile]) bool { return v.value.Unlisted })
}

// A State is how a character stands after some of its entries.
type State struct {
	Status rules.Status
	Health sop.Health  // SOP only
	Traits flip.Traits // Flip only
}

// LooksLike reports whether s and t give the same sheet. They may still differ
// in what the next tick will heal.
func (s State) LooksLike(t State) bool {
	s.Health.HalfPoint, s.Health.Rested = t.Health.HalfPoint, t.Health.Rested
	return s.equal(t)
}

func (s State) equal(t State) bool {
	return s.Status == t.Status && s.Health == t.Health && maps.Equal(s.Traits, t.Traits)
}
