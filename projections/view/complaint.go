package view

import (
	"cmp"
	"slices"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/problem"
)

// Complaints returns the answers to complaints that the caller may see, in the order in which they were made.
func (v Viewer) Complaints() []Finding {
	all := slices.DeleteFunc(slices.Clone(v.game.Findings()), func(e *projections.Entry) bool { return !e.AnswersComplaint() || !v.visible(e) })
	slices.SortFunc(all, projections.ByWhenMade)
	answers := make([]Finding, len(all))
	for i, e := range all {
		answers[i] = v.finding(e)
	}
	return answers
}

// aboutComplaint reports whether e is the answer to a complaint, or a ruling on one, such as a strike.
func (v Viewer) aboutComplaint(e *projections.Entry) bool {
	if ruling := e.Ruling(); ruling != nil && ruling.Target < e.ID {
		target := v.game.Entry(ruling.Target)
		return target != nil && v.aboutComplaint(target)
	}
	return e.AnswersComplaint()
}

// Evidence returns the ids of the entries that pass a filter and that a complaint can be about. If staff is
// not empty, that member of staff sent a step of each, or of the entry that it disputes.
func (l Ledger) Evidence(f EntryFilter, staff string) ([]events.Seq, error) {
	entries, passes, err := l.entriesFor(f)
	keep := func(e *projections.Entry) bool {
		return e.Finding() == nil && !e.IsConfirmation() && (staff == "" || l.hadAHandIn(e, events.Author{ID: staff}, "")) && passes(e)
	}
	return pageOf(entries, Paging{Limit: NoLimit}, entryID, keep, entryID).Items, err
}

// Seen returns those of some entries that the caller may see.
func (v Viewer) Seen(ids []events.Seq) []events.Seq {
	return slices.DeleteFunc(slices.Clone(ids), func(id events.Seq) bool { return !v.visible(v.game.Entry(id)) })
}

// EntriesWithIDs is [Viewer.Seen] with the entries themselves.
func (v Viewer) EntriesWithIDs(ids []events.Seq) (entries []Entry) {
	for _, e := range v.entriesWith(ids) {
		entries = append(entries, v.entry(e))
	}
	return entries
}

// A Letter answers a complaint. But for the words that its reviewer typed, it holds only what the player who complained may know.
type Letter struct {
	To      string // the character's name
	From    string // the reviewer's name, or "" if that would unmask someone
	Answer  Finding
	Entries []Entry // in the order of the timeline
}

// Letter returns the letter for the answer to a complaint, whether or not that answer is shared.
func (v Viewer) Letter(id events.Seq) (Letter, error) {
	e, err := v.find(id, "There is no answer to a complaint {id}.", (*projections.Entry).AnswersComplaint)
	if err = cmp.Or(v.needStaff(), err); err != nil {
		return Letter{}, err
	}
	c := v.game.Character(e.Finding().Answers.Character)
	switch {
	case c == nil:
		return Letter{}, problem.NotFound("There is no letter, because a public copy does not say who complained.")
	case v.r.RecastSince(c, e.ID):
		return Letter{}, problem.NotFound("There is no letter any more, because the role has had a new player since this answer.")
	}
	player, err := v.For(c.ID)
	if err != nil {
		return Letter{}, err
	}
	letter := Letter{To: player.nameOf(c.ID), Answer: player.finding(e)}
	if player.gate.SeesAuthor(e) {
		letter.From = v.r.Reviewer(e)
	}
	seen := slices.DeleteFunc(v.game.TargetsOf(e.Finding()), func(target *projections.Entry) bool { return !player.visible(target) })
	slices.SortFunc(seen, player.inOrder)
	for _, target := range seen {
		letter.Entries = append(letter.Entries, player.entry(target))
	}
	return letter, nil
}
