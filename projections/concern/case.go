package concern

import (
	"slices"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/text"
	"larpledger/projections/view"
)

// Title says what a concern suggests, in a committee's words.
func (c Concern) Title() text.Text {
	staff, character := text.Name(c.By.Name), text.Name(c.Name)
	if c.Direction == For {
		return text.Say("%s may have favoured %s", staff, character)
	}
	return text.Say("%s may have been unfair to %s", staff, character)
}

// A Case is a concern with how it has been reviewed.
//
// Only a finding on at least [Fewest] of a concern's entries, or on them all, is a finding on the concern.
// Whoever endorsed each act by itself has not seen the pattern.
type Case struct {
	Concern
	Findings []view.Finding // with the replies, in the order in which they were made
	Outcome  events.Outcome // the gravest that counts, or "" until there is one
	Unjudged []events.Seq   // the entries that none of those findings judges: at first all, and then any that came later
}

// Cases finds a game's concerns, and returns the case of each.
func Cases(l view.Ledger) (cases []Case) {
	for _, concern := range Find(l).Concerns {
		cases = append(cases, CaseOf(l, concern))
	}
	return cases
}

// CaseOf returns how a concern has been reviewed.
func CaseOf(l view.Ledger, concern Concern) Case {
	c := Case{Concern: concern, Unjudged: slices.Clone(concern.Entries)}
	for _, f := range l.FindingsOn(concern.Entries) {
		stored := l.Fold.Entry(f.ID).Finding()
		if others := slices.DeleteFunc(slices.Clone(c.Entries), stored.IsOn); stored.Answers != nil || len(c.Entries)-len(others) < min(Fewest, len(c.Entries)) {
			continue
		}
		if c.Findings = append(c.Findings, f); stored.Judges() {
			c.Unjudged = slices.DeleteFunc(c.Unjudged, stored.IsOn)
		}
		if *f.Counts && slices.Index(view.Gravity, f.Outcome) > slices.Index(view.Gravity, c.Outcome) {
			c.Outcome = f.Outcome
		}
	}
	return c
}

// Reviewed reports whether findings on the concern judge all its entries.
func (c Case) Reviewed() bool { return len(c.Unjudged) == 0 }

// Targets returns the entries for a finding on the concern, in rising order. If one finding cannot name them all, the unjudged come first.
func (c Case) Targets() []events.Seq {
	judged := slices.DeleteFunc(slices.Clone(c.Entries), func(id events.Seq) bool {
		_, unjudged := slices.BinarySearch(c.Unjudged, id)
		return unjudged
	})
	targets := slices.Concat(c.Unjudged, judged)[:min(len(c.Entries), projections.MaxTargets)]
	slices.Sort(targets)
	return targets
}
