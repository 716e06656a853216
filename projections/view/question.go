package view

import (
	"slices"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/text"
)

// mostAsked is the most entries in one question. A longer fight is asked about in parts.
const mostAsked = 20

// A Question asks a player whether some entries tell what happened. They are the
// unconfirmed contests of one fight, or else one entry of another kind.
type Question struct {
	Entries []Entry // in the order of the timeline
	// EndsAppeal says that the entry is the ruling on the player's own appeal, so that to confirm it settles the appeal.
	EndsAppeal bool
	// Title says what the entry was, if it is a ruling on another entry. The ruling's own words give only that entry's number.
	Title text.Text
	// Subject is the entry that such a ruling bears on, as it now stands, if the player may see it.
	Subject *Entry
}

// IDs returns the ids of the question's entries.
func (q Question) IDs() []events.Seq {
	ids := make([]events.Seq, len(q.Entries))
	for i, e := range q.Entries {
		ids[i] = e.ID
	}
	return ids
}

// Question returns the question that an entry is part of, or nil if the caller is asked nothing about that entry.
func (v Viewer) Question(id events.Seq) *Question {
	if e := v.game.Entry(id); v.asks(e) {
		return new(v.question(v.askedWith(e)))
	}
	return nil
}

// Questions returns all that a player is asked, by the id of each question's newest entry.
func (v Viewer) Questions(p Paging) Page[Question] {
	groups := map[*projections.Entry][]*projections.Entry{}
	isNewest := func(e *projections.Entry) bool {
		if groups[e] == nil && v.asks(e) {
			group := v.askedWith(e)
			for _, member := range group {
				groups[member] = group
			}
		}
		return groups[e] != nil && e == slices.MaxFunc(groups[e], byID)
	}
	return pageOf(v.ownEntries(), p, entryID, isNewest, func(e *projections.Entry) Question { return v.question(groups[e]) })
}

// HasQuestions reports whether a player is asked about any entry.
func (v Viewer) HasQuestions() bool { return slices.ContainsFunc(v.ownEntries(), v.asks) }

// A Word is what a player has last said of an entry.
type Word string

// The words. A player who has said nothing has none.
const (
	Confirmed Word = "confirmed"
	Disputed  Word = "disputed"
	// ConfirmedAsEntered is the player's own view of a confirmation, once a ruling has changed or undone the entry.
	ConfirmedAsEntered Word = "confirmed_as_entered"
)

// Word returns what a player has last said of an entry, or "".
func (v Viewer) Word(id events.Seq) Word {
	if e, self := v.game.Entry(id), v.gate.Self(); self != nil && v.gate.Owns(self) && v.visible(e) && !v.r.RecastSince(self, id) {
		word := v.wordOf(self, e)
		if word == Confirmed && !v.standsAsEntered(e) {
			return ConfirmedAsEntered
		}
		return word
	}
	return ""
}

func (v Viewer) wordOf(c *projections.Character, e *projections.Entry) Word {
	switch {
	case v.r.Confirmed(e, c):
		return Confirmed
	case v.r.Answered(e, c):
		return Disputed
	}
	return ""
}

func (v Viewer) ownEntries() []*projections.Entry {
	if self := v.gate.Self(); self != nil {
		return v.game.Concerning(self)
	}
	return nil
}

func (v Viewer) question(entries []*projections.Entry) Question {
	q := Question{EndsAppeal: v.ownAppealIn(entries[0]) != nil}
	for _, e := range entries {
		q.Entries = append(q.Entries, v.entry(e))
	}
	first := entries[0]
	if subject, _ := v.game.Subject(first); subject != first && v.gate.SeesEffect(first) && v.visible(subject) {
		q.Title, q.Subject = v.Title(first.ID), new(v.entry(subject))
	}
	return q
}

// askedWith returns the entries of the question that e is part of. The caller must be asked about e.
func (v Viewer) askedWith(e *projections.Entry) []*projections.Entry {
	if e.IsContest() {
		contests, _ := v.fight(e)
		contests = slices.DeleteFunc(contests, func(contest *projections.Entry) bool { return !v.asks(contest) })
		for part := range slices.Chunk(contests, mostAsked) {
			if slices.Contains(part, e) {
				return part
			}
		}
	}
	return []*projections.Entry{e}
}

// asks reports whether the caller is a player whose word on e is wanted, and who has not given it yet.
// A shared phone owns no character, so it is asked nothing. A role's new player is not asked about its past.
func (v Viewer) asks(e *projections.Entry) bool {
	self := v.gate.Self()
	if self == nil || !v.gate.Owns(self) || !v.visible(e) || !v.r.Confirmable(e, self) || v.r.Answered(e, self) || v.r.RecastSince(self, e.ID) {
		return false
	}
	if appeal := v.ownAppealIn(e); appeal != nil {
		// Ask only if the player's word would settle the appeal, as the page says that it does.
		sawLogin := func(staff events.Author) bool { return v.r.SawLogin(self, staff) }
		return v.r.Answer(appeal) == e && !sawLogin(e.By) && !slices.ContainsFunc(v.r.Authors(v.appealed(appeal)), sawLogin)
	}
	return kindOf(e) != KindNotice && v.standsAsEntered(e) && (slices.Contains(v.r.SpokenFor(e), self) || v.costCaller(e))
}

// standsAsEntered reports whether no ruling has undone or changed e. If one has, the player no longer reads what was entered.
func (v Viewer) standsAsEntered(e *projections.Entry) bool {
	if e.Ruling() != nil {
		return v.stands(e)
	}
	ruling := v.r.InForce(e, "")
	return ruling == nil || ruling.Ruling().Kind == events.Uphold
}

// costCaller reports whether the caller may know that staff's judgement in e cost their character.
// Whether it cost the winner of a contest depends on the odds, which are secret.
func (v Viewer) costCaller(e *projections.Entry) bool {
	self := v.gate.Self()
	return v.gate.SeesAuthor(e) && (!e.IsContest() || standing(v.r, self, e) < 1) && slices.Contains(v.whomItCost(e), self)
}

// whomItCost returns the characters that staff's judgement in e left worse off. An entry for everyone singles nobody out.
func (v Viewer) whomItCost(e *projections.Entry) (characters []*projections.Character) {
	if e.Everyone || !v.conduct(e).Discretionary {
		return nil
	}
	for _, f := range v.favours(e) {
		if f.Points() < 0 {
			characters = append(characters, f.Character)
		}
	}
	return characters
}

// ownAppealIn returns the caller's unheard appeal that e is a ruling on, or nil.
func (v Viewer) ownAppealIn(e *projections.Entry) *projections.Entry {
	dispute := v.gate.Entry(orZero(e.Ruling()).Dispute)
	if dispute == nil || !dispute.IsDispute() || dispute.Parties[0] != v.gate.Self() || !v.appeal(dispute).Unheard() {
		return nil
	}
	return dispute
}
