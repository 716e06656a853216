package projections

import (
	"cmp"
	"slices"

	"larpledger/events"
)

// MaxDoses is the most doses that one condition can have.
const MaxDoses = 100

// A Dose is a dose that has yet to be recorded.
type Dose struct {
	Due events.Time
	events.DoseTaken
}

// dueAt returns when a condition's nth dose falls due, from 1.
func (c *Condition) dueAt(n int) events.Time {
	return c.Entry.OccurredAt.Add(events.Duration(n) * c.Every)
}

// DoseNumber returns which of c's doses an entry is, from 1.
func (c *Condition) DoseNumber(dose *Entry) int { return slices.Index(c.doses, dose) + 1 }

// DosesAfter returns how many of c's doses fall due after a time, and before c ends or just as it does.
func (r Reading) DosesAfter(c *Condition, at events.Time) int {
	return max(c.dosesBy(r.end(c).at)-c.dosesBy(at), 0)
}

// NextDoseAfter returns when c's first dose after a time falls due, or zero if none will.
func (r Reading) NextDoseAfter(c *Condition, at events.Time) events.Time {
	if r.DosesAfter(c, at) == 0 {
		return 0
	}
	return c.dueAt(c.dosesBy(at) + 1)
}

// dosesBy returns how many of c's doses fall due up to and including a time, if c runs its course.
func (c *Condition) dosesBy(at events.Time) int {
	if c.Doses() <= 0 || at < c.Entry.OccurredAt {
		return 0
	}
	return min(int(events.Duration(at-c.Entry.OccurredAt)/c.Every), c.Doses(), MaxDoses)
}

// DoseFallsAway reports whether e is a dose whose condition is void, or had ended by then.
func (r Reading) DoseFallsAway(e *Entry) bool {
	d, isDose := e.Data.(*events.DoseTaken)
	if !isDose {
		return false
	}
	c := r.game.Condition(d.Condition)
	return c == nil || r.Effect(c.Entry).Void || e.OccurredAt > r.end(c).at
}

// NextDose returns when the first dose that is not yet recorded falls due, or zero if none will. That
// time is in the past after a ruling that brings a condition back.
func (g *Game) NextDose() (first events.Time) {
	for _, due := range g.conditions.nextDose {
		if first == 0 || due < first {
			first = due
		}
	}
	return first
}

// DosesDue returns the doses that fall due up to and including a time and are not yet recorded, in order.
func (g *Game) DosesDue(by events.Time) (due []Dose) {
	for c := range g.conditions.nextDose {
		due = append(due, g.DosesDueOf(c, by)...)
	}
	slices.SortFunc(due, func(a, b Dose) int { return cmp.Or(cmp.Compare(a.Due, b.Due), cmp.Compare(a.Condition, b.Condition)) })
	return due
}

// DosesDueOf is [Game.DosesDue] for one condition.
func (g *Game) DosesDueOf(c *Condition, by events.Time) (due []Dose) {
	if g.conditions.nextDose[c] == 0 {
		return nil
	}
	for n, last := len(c.doses)+1, c.dosesBy(min(by, g.Now().end(c).at)); n <= last; n++ {
		due = append(due, Dose{c.dueAt(n), events.DoseTaken{Character: c.Character, Condition: c.Entry.ID, Amount: c.Damage}})
	}
	return due
}

// scheduleDose notes when c's next dose falls due. Call it after every change to c.
func (g *Game) scheduleDose(c *Condition) {
	if now := g.Now(); len(c.doses) < c.dosesBy(now.end(c).at) && !now.Effect(c.Entry).Void {
		put(g, g.conditions.nextDose, c, c.dueAt(len(c.doses)+1))
	} else {
		drop(g, g.conditions.nextDose, c)
	}
}

func (g *Game) addDose(e *Entry, d *events.DoseTaken) {
	c := g.Condition(d.Condition)
	if c == nil || !e.Concerns(c.Holder) {
		return
	}
	push(g, &c.doses, e)
	g.addStep(e, e.Parties)
	g.scheduleDose(c)
	if g.inLatestCommand(c.Entry.ID) && c.Entry.KnockOn != nil {
		g.addToKnockOn(c, e)
	}
}

// addToKnockOn adds the effects of a past dose to the KnockOn of the back-dated condition that caused the dose.
func (g *Game) addToKnockOn(c *Condition, dose *Entry) {
	before, now := g.Now().Before(c.Entry.ID), g.Now()
	affected := slices.Concat(c.Entry.KnockOn.Affected, cmp.Or(dose.KnockOn, new(KnockOn)).Affected)
	affected = slices.DeleteFunc(affected, func(e *Entry) bool { return g.affected[e.ID] == nil || before.Affected(e) })
	slices.SortFunc(affected, byID)
	knockOn := &KnockOn{Affected: slices.Compact(affected)}
	if was, is := before.State(c.Holder), now.State(c.Holder); !was.LooksLike(is) || now.Holds(c, dose.RecordedAt) {
		knockOn.Changes = []Change{{c.Holder, was, is}}
	}
	set(g, &c.Entry.KnockOn, knockOn)
}
