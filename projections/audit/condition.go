package audit

import (
	"larpledger/events"
	"larpledger/projections"
)

// checkCondition checks that a server would have taken a new condition.
func (a *auditor) checkCondition(seq events.Seq, d *events.ConditionSet) {
	a.character(seq, d.Character)
	a.checkAmount(seq, d.Damage)
	switch ruleset, dosed := a.game.Phase().Rules(), d.Damage != 0 || d.Every != 0; {
	case d.Lasts < 0:
		a.object(seq, "a condition cannot last %s", d.Lasts)
	case d.Modifier < -ruleset.MaxModifier || d.Modifier > ruleset.MaxModifier:
		a.object(seq, "a condition's modifier cannot be %d", d.Modifier)
	case dosed && (!ruleset.Health || d.Every < events.Second || d.Doses() < 1 || d.Doses() > projections.MaxDoses):
		a.object(seq, "a condition cannot deal %d damage every %s for %s", d.Damage, d.Every, d.Lasts)
	}
}

func (a *auditor) checkConditionEnded(e *events.Event, d *events.ConditionEnded) {
	switch c := a.game.Condition(d.Condition); {
	case e.OccurredAt != e.RecordedAt:
		a.object(e.Seq, "a condition cannot be ended in the past")
	case c == nil || c.Character != d.Character || !a.game.Now().Holds(c, e.OccurredAt):
		a.object(e.Seq, "%q was not under a condition %d", d.Character, d.Condition)
	}
}

// checkDose checks that a dose is the next one of its condition, just as the server would record it.
func (a *auditor) checkDose(e *events.Event, d *events.DoseTaken) {
	var due []projections.Dose
	if c := a.game.Condition(d.Condition); c != nil {
		due = a.game.DosesDueOf(c, e.OccurredAt)
	}
	switch {
	case e.By.Role != events.Server:
		a.object(e.Seq, "only the server records a dose")
	case len(due) == 0:
		a.object(e.Seq, "no dose of condition %d fell due at %s", d.Condition, e.OccurredAt)
	case due[0].Due != e.OccurredAt:
		a.missDose(e.Seq, due[0])
	case due[0].DoseTaken != *d:
		a.object(e.Seq, "the dose is %s, but by its condition it is %s", asJSON(d), asJSON(due[0].DoseTaken))
	}
}

// checkDosesBefore checks that no due dose is missing before the command that starts with e. Doses may be overdue
// inside a command: if a ruling brings a condition back, the server records the missed doses in a command of its own.
func (a *auditor) checkDosesBefore(e *events.Event) {
	by := e.RecordedAt
	switch d := e.Data.(type) {
	case *events.GameResumed, *events.GameRestored, *events.DoseTaken:
		return
	case *events.HealingTicked:
		if d.Scheduled {
			by = e.OccurredAt
		}
	}
	a.checkDosesRecorded(e.Seq, by)
}

// checkPastDoses checks that a command which set conditions also recorded their past doses.
func (a *auditor) checkPastDoses(first, last *events.Event) {
	if events.Is[*events.ConditionSet](first.Data) {
		a.checkDosesRecorded(last.Seq, last.RecordedAt)
	}
}

func (a *auditor) checkDosesRecorded(seq events.Seq, by events.Time) {
	if next := a.game.NextDose(); next != 0 && next <= by {
		a.missDose(seq, a.game.DosesDue(next)[0])
	}
}

func (a *auditor) missDose(seq events.Seq, dose projections.Dose) {
	a.object(seq, "a dose of condition %d fell due at %s, and is missing", dose.Condition, dose.Due)
}
