package projections

import (
	"math"
	"slices"

	"larpledger/events"
)

// A Condition is something that a character is under for a time, such as a poison. A [Reading] says when it ends.
type Condition struct {
	*events.ConditionSet
	Entry  *Entry
	Holder *Character

	runsOutAt events.Time // if nothing ends it sooner
	endings   []*Entry    // by id, void or not
	doses     []*Entry    // in order, void or not
}

// conditions is what the fold keeps of a game's conditions.
type conditions struct {
	byID     map[events.Seq]*Condition
	nextDose map[*Condition]events.Time // only for the conditions that have a dose still to be recorded
	closings []closing
}

// never is the position after all others.
var never = endOf(math.MaxInt64)

// A closing is one period in which the game was closed. Until the game is reopened, reopened is never.
type closing struct{ closed, reopened position }

// Condition returns the condition with an id, or nil.
func (g *Game) Condition(id events.Seq) *Condition { return g.conditions.byID[id] }

// ConditionOf returns the condition that e sets, ends or is a dose of, or nil.
func (g *Game) ConditionOf(e *Entry) *Condition {
	switch d := e.Data.(type) {
	case *events.ConditionSet:
		return g.Condition(e.ID)
	case *events.ConditionEnded:
		return g.Condition(d.Condition)
	case *events.DoseTaken:
		return g.Condition(d.Condition)
	}
	return nil
}

// IsDose reports whether e is one dose of a condition's damage.
func (e *Entry) IsDose() bool { return events.Is[*events.DoseTaken](e.Data) }

// end returns where a condition ends: when it runs out, when a GM ends it or when the game closes, whichever is first.
func (r Reading) end(c *Condition) position {
	end := never
	endsBy := func(p position) {
		if r.Knows(p.seq) && p.compare(end) < 0 {
			end = p
		}
	}
	start := c.Entry.position
	if c.Lasts != 0 {
		endsBy(position{at: c.runsOutAt})
	}
	for _, ending := range c.endings {
		if !r.Effect(ending).Void {
			endsBy(ending.position)
		}
	}
	for _, closing := range r.game.conditions.closings {
		if closing.closed.at >= start.at && closing.reopened.compare(start) > 0 {
			endsBy(closing.closed)
		}
	}
	return end
}

// Until returns when a condition ends or ended, or zero if it has no end yet.
func (r Reading) Until(c *Condition) events.Time {
	if end := r.end(c); end != never {
		return end.at
	}
	return 0
}

// RunsItsCourse reports whether a condition ends by running out, and not because a GM ends it or the game is closed.
func (r Reading) RunsItsCourse(c *Condition) bool { return r.end(c).seq == 0 }

// Conditions returns the conditions that c is under at a time, by id.
func (r Reading) Conditions(c *Character, at events.Time) []*Condition {
	return r.conditionsAt(c, endOf(at))
}

// Holds reports whether a condition is in force at a time.
func (r Reading) Holds(c *Condition, at events.Time) bool {
	return slices.Contains(r.Conditions(c.Holder, at), c)
}

// ConditionsAfter returns the conditions that c is under just after an entry's position in the timeline, by id.
func (r Reading) ConditionsAfter(c *Character, e *Entry) []*Condition {
	return r.conditionsAt(c, e.position.next())
}

// conditionsAt returns the conditions that c is under just before a position.
func (r Reading) conditionsAt(c *Character, at position) (inForce []*Condition) {
	for _, condition := range r.ConditionsSince(c, at.at) {
		if condition.Entry.position.compare(at) < 0 && at.compare(r.end(condition)) <= 0 {
			inForce = append(inForce, condition)
		}
	}
	return inForce
}

// ConditionsSince returns c's conditions by id, but for those that are void or had run out before a time.
func (r Reading) ConditionsSince(c *Character, since events.Time) (conditions []*Condition) {
	for _, condition := range c.conditions {
		if condition.runsOutAt >= since && r.Knows(condition.Entry.ID) && !r.Effect(condition.Entry).Void {
			conditions = append(conditions, condition)
		}
	}
	return conditions
}

// Helpless reports whether c cannot act at a time: c is unconscious, or under a condition that makes it helpless.
// Another player is never told which of the two it is.
func (r Reading) Helpless(c *Character, at events.Time) bool {
	return helpless(r.At(at).State(c), r.Conditions(c, at))
}

func (r Reading) helplessAfter(c *Character, e *Entry) bool {
	return helpless(r.StateAfter(c, e), r.ConditionsAfter(c, e))
}

func helpless(s State, under []*Condition) bool {
	return s.Health.Unconscious() || slices.ContainsFunc(under, func(c *Condition) bool { return c.Helpless })
}

func (g *Game) setCondition(e *Entry, d *events.ConditionSet) {
	for _, holder := range e.Parties {
		c := &Condition{ConditionSet: d, Entry: e, Holder: holder, runsOutAt: never.at}
		if d.Lasts != 0 {
			c.runsOutAt = e.OccurredAt.Add(d.Lasts)
		}
		g.changeCondition(e, c, func() {
			push(g, &holder.conditions, c)
			put(g, g.conditions.byID, e.ID, c)
		})
	}
}

func (g *Game) endCondition(e *Entry, d *events.ConditionEnded) {
	if c := g.Condition(d.Condition); c != nil && e.Concerns(c.Holder) {
		g.changeCondition(e, c, func() { push(g, &c.endings, e) })
	}
}

// changeCondition calls change, which sets or ends c for the entry e. It refolds c's holder only if e is back-dated.
func (g *Game) changeCondition(e *Entry, c *Condition, change func()) {
	if e.Backdated() {
		g.correct(e, e, e.Parties, e.ID, change)
	} else {
		change()
	}
	g.scheduleDose(c)
}

// refoldCondition refolds a condition's holder after a correction at a position, and returns the steps from there on.
// Any of those may now be a contest with other modifiers, or a dose that no longer counts.
func (g *Game) refoldCondition(c *Condition, from position, seq events.Seq) []step {
	for _, dose := range c.doses {
		g.refold(c.Holder, dose.position, seq)
	}
	g.scheduleDose(c)
	return c.Holder.steps[c.Holder.stepAt(from):]
}

func (g *Game) closeConditions(e *Entry, _ *events.GameClosed) {
	push(g, &g.conditions.closings, closing{e.position, never})
	for c := range g.conditions.nextDose {
		g.scheduleDose(c)
	}
}

// reopenConditions lets new conditions run. The conditions that ended when the game was closed stay ended.
func (g *Game) reopenConditions(e *Entry, _ *events.GameReopened) {
	if closings := g.conditions.closings; len(closings) > 0 {
		set(g, &closings[len(closings)-1].reopened, e.position)
	}
}
