package view

import (
	"slices"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/text"
)

// A round of a brawl, or several days that passed at once, is many entries but one act. So it has one line
// in the wide log, counts once, and is one case to review. A finding on only some of its entries sets those apart.

// partsOf returns the entries that are one act with e, and have the same verdict. It returns nil if e is an act by itself.
func (v Viewer) partsOf(e *projections.Entry) []*projections.Entry {
	parts := v.game.WholeAct(e)
	if parts == nil {
		return nil
	}
	verdict := v.verdictOf(v.findingsAbout(e))
	return slices.DeleteFunc(parts, func(part *projections.Entry) bool { return v.verdictOf(v.findingsAbout(part)) != verdict })
}

// leadOf returns the part that stands for an act: the first that needs a review, or else the first with any judgement in it, or else the first.
func (v Viewer) leadOf(parts []*projections.Entry) *projections.Entry {
	lead, judged := parts[0], false
	for _, part := range parts {
		if !v.conduct(part).Discretionary {
			continue
		}
		if v.reviews(part).NeedsReview() {
			return part
		}
		if !judged {
			lead, judged = part, true
		}
	}
	return lead
}

// actConduct returns what staff did in the whole act that e stands for. It is zero if another entry stands for e's act.
func (v Viewer) actConduct(e *projections.Entry) Conduct {
	parts := v.partsOf(e)
	if parts != nil && v.leadOf(parts) != e {
		return Conduct{}
	}
	c := v.conduct(e)
	for _, part := range parts {
		c.Kinds = append(c.Kinds, v.conduct(part).Kinds...)
	}
	c.Kinds = inOrderOfActs(c.Kinds)
	return c
}

// actStands reports whether any part of e's act stands.
func (v Viewer) actStands(e *projections.Entry) bool {
	return v.stands(e) || slices.ContainsFunc(v.partsOf(e), v.stands)
}

// actLine is [Viewer.logLineWithFavour] for the whole act that e stands for.
func (v Viewer) actLine(e *projections.Entry) Ruling {
	line, parts := v.logLineWithFavour(e), v.partsOf(e)
	if len(parts) < 2 {
		return line
	}
	line.Kinds, line.Text = v.actConduct(e).Kinds, v.tellBatch(parts).Text
	line.Kind, line.KnockOn = line.Kinds[0], KnockOn{Changes: []Change{}, Affected: []events.Seq{}}
	line.Entries, line.Stands = idsOf(parts), v.actStands(e)
	if line.Discretionary {
		line.Helped, line.Harmed = v.helpedAndHarmed(parts...)
	}
	if e.IsContest() {
		line.Target, line.Reason, line.Effect = 0, "", events.Effect{}
	}
	for _, part := range parts {
		own := v.logLine(part)
		line.Characters = union(line.Characters, own.Characters)
		line.extend(own.KnockOn)
	}
	return line
}

// extend adds what a later entry changed.
func (k *KnockOn) extend(later KnockOn) {
	k.Affected = union(k.Affected, later.Affected)
	for _, change := range later.Changes {
		if i := slices.IndexFunc(k.Changes, func(earlier Change) bool { return earlier.Character == change.Character }); i >= 0 {
			k.Changes[i].After = change.After
		} else {
			k.Changes = append(k.Changes, change)
		}
	}
}

func union[T comparable](all, more []T) []T {
	for _, item := range more {
		if !slices.Contains(all, item) {
			all = append(all, item)
		}
	}
	return all
}

// A WholeAct is an act of several entries, as a reviewer is shown it.
type WholeAct struct {
	Story   text.Text
	Entries []events.Seq // all of them
	Parts   []events.Seq // those that have the same verdict as the entry that was asked about
}

// WholeAct returns the act that an entry is a part of, or nil if the entry is an act by itself.
func (l Ledger) WholeAct(id events.Seq) *WholeAct {
	e := l.game.Entry(id)
	if !l.visible(e) {
		return nil
	}
	all := l.game.WholeAct(e)
	if all == nil {
		return nil
	}
	return &WholeAct{l.tellBatch(all).Text, idsOf(all), idsOf(l.partsOf(e))}
}

func idsOf(entries []*projections.Entry) (ids []events.Seq) {
	for _, e := range entries {
		ids = append(ids, e.ID)
	}
	return ids
}

// ActIn returns what staff did in the act that e stands for. It is zero if another entry stands for e's act, so each act counts once.
func (l Ledger) ActIn(e *projections.Entry) Conduct { return l.actConduct(e) }
