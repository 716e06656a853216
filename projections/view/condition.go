package view

import (
	"cmp"
	"slices"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/text"
	"larpledger/rules"
)

// A Condition is something that a character is under for a time. Only its holder and staff see it.
type Condition struct {
	ID       events.Seq      `json:"id"`
	Name     string          `json:"name"`
	Text     string          `json:"text,omitzero"`
	Since    events.Time     `json:"since"`
	Until    *events.Time    `json:"until" doc:"When it ends or ended; null while it has no end."`
	Helpless bool            `json:"helpless,omitzero"`
	Modifier int             `json:"modifier,omitzero"`
	Damage   int             `json:"damage,omitzero" doc:"Of each dose."`
	Every    events.Duration `json:"every,omitzero"`

	// These are for the pages, and are as of the moment that the view asks about.
	Summary    text.Text       `json:"-"` // its name, how long it was set to last, and what it does
	Left       events.Duration `json:"-"` // 0 if it has no end, or is over
	DosesLeft  int             `json:"-"`
	NextDoseAt events.Time     `json:"-"`
}

func (v Viewer) condition(c *projections.Condition) Condition {
	now := v.r.Moment(v.Now)
	out := Condition{
		ID: c.Entry.ID, Name: c.Name, Text: c.Text, Since: c.Entry.OccurredAt,
		Helpless: c.Helpless, Modifier: c.Modifier, Damage: c.Damage, Every: c.Every,
		Summary: text.ConditionSummary(c.ConditionSet), DosesLeft: v.r.DosesAfter(c, now), NextDoseAt: v.r.NextDoseAfter(c, now),
	}
	if until := v.r.Until(c); until != 0 {
		out.Until, out.Left = &until, events.Duration(max(until-now, 0))
	}
	return out
}

// conditionName returns "" for a condition that a forged ledger does not have.
func (v Viewer) conditionName(id events.Seq) string {
	if c := v.game.Condition(id); c != nil {
		return c.Name
	}
	return ""
}

// conditions returns the conditions that c is under. A history leaves an empty list out, as the histories of earlier releases did.
func (v Viewer) conditions(c *projections.Character) (list []Condition) {
	for _, condition := range v.r.Conditions(c, v.r.Moment(v.Now)) {
		list = append(list, v.condition(condition))
	}
	return list
}

// Helpless reports whether the caller knows that the character cannot act: it is unconscious, or a condition makes it helpless.
func (s Sheet) Helpless() bool {
	return s.Health != nil && s.Unconscious || slices.ContainsFunc(s.Conditions, func(c Condition) bool { return c.Helpless })
}

// A HeldCondition is a condition with its holder.
type HeldCondition struct {
	Condition
	Holder Sheet
}

// RunOutFor is how long the pages tell of a condition that has run out.
const RunOutFor = 15 * events.Minute

// Conditions returns the conditions that the caller may see: those in force, the first to end
// first, and those that have just run out. Running out is no entry, so nothing else tells of it.
func (v Viewer) Conditions() (inForce, runOut []HeldCondition) {
	now := v.r.Moment(v.Now)
	for _, holder := range v.gate.Owned() {
		for _, c := range v.r.ConditionsSince(holder, now.Add(-RunOutFor)) {
			switch until := v.r.Until(c); {
			case v.r.Holds(c, now):
				inForce = append(inForce, HeldCondition{v.condition(c), v.sheet(holder)})
			case v.r.RunsItsCourse(c) && until <= now && now < until.Add(RunOutFor):
				runOut = append(runOut, HeldCondition{v.condition(c), v.sheet(holder)})
			}
		}
	}
	const endless = 1 << 62
	slices.SortStableFunc(inForce, func(a, b HeldCondition) int { return cmp.Compare(cmp.Or(a.Left, endless), cmp.Or(b.Left, endless)) })
	return inForce, runOut
}

// conditionsAfter returns the conditions that e's parties are under just after e, with the time that is left then.
func (v Viewer) conditionsAfter(e *projections.Entry) (held []HeldCondition) {
	v.r = v.r.At(v.occurredAt(e))
	for _, holder := range e.Parties {
		for _, c := range v.r.ConditionsAfter(holder, e) {
			if v.gate.Owns(holder) {
				held = append(held, HeldCondition{v.condition(c), v.sheet(holder)})
			}
		}
	}
	return held
}

// showConditionIn fills in what every entry about a condition has, and returns that condition. If a
// forged ledger has no such condition, it tells of a stray event and returns nil.
func (v Viewer) showConditionIn(e *projections.Entry, out *Entry) *projections.Condition {
	v.showSingle(e, out)
	c := v.game.ConditionOf(e)
	if c == nil || !e.Concerns(c.Holder) {
		out.Text = text.Stray(out.By.Called(), e.Data.Type())
		return nil
	}
	out.Character, out.Condition = c.Character, new(v.condition(c))
	return c
}

func (v Viewer) showConditionSet(e *projections.Entry, d *events.ConditionSet, out *Entry) {
	if v.showConditionIn(e, out) != nil {
		out.Text = text.ConditionSet(out.By.Called(), v.name(d.Character), d)
	}
}

func (v Viewer) showConditionEnded(e *projections.Entry, d *events.ConditionEnded, out *Entry) {
	if c := v.showConditionIn(e, out); c != nil {
		out.Text = text.ConditionEnded(out.By.Called(), v.name(d.Character), c.Name)
	}
}

func (v Viewer) showDose(e *projections.Entry, d *events.DoseTaken, out *Entry) {
	out.Amount = &d.Amount
	c := v.showConditionIn(e, out)
	if c == nil {
		return
	}
	out.Cause, out.Text = c.Name, text.Dose(v.name(d.Character), d.Amount, c.Name, c.DoseNumber(e), c.Doses())
	if v.r.StateBefore(c.Holder, e).Status == rules.Dead {
		out.Text = text.DoseForTheDead(v.name(d.Character), c.Name)
	}
	if v.r.DoseFallsAway(e) {
		out.Void, out.AsRuled = true, text.DoseFallsAway
	}
}
