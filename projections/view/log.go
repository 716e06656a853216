package view

import (
	"slices"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/problem"
)

// A RulingFilter chooses lines of the override log. Its zero value takes every
// ruling, and every winner that a GM named.
type RulingFilter struct {
	By            string // the id of any of the act's authors
	ByExactID     bool   // By "admin" does not match the admin acting under a GM's id
	Character     string
	Kind          Act
	From, To      events.Time // when the act was recorded, both included
	Wide          bool        // also every other act of staff
	Discretionary *bool
	Reviewed      *bool          // false leaves out the acts that need no review, because they were confirmed
	Outcome       events.Outcome // of the gravest finding that counts
	Stands        *bool
	Undone        bool // rulings that were revoked or superseded
	// Tilt chooses the acts that left Character better or worse off. By then matches only the author who made that choice.
	Tilt Tilt
	// FromSlips makes Tilt choose the acts that were typed from numbered slips, which it otherwise leaves out.
	FromSlips bool
	// WithFavour asks for the characters that each line helped and harmed. The wide log always has them.
	WithFavour bool
}

// Rulings returns the override log, as far as the caller may see it.
func (v Viewer) Rulings(f RulingFilter, p Paging) (Page[Ruling], error) {
	entries, keep, err := v.overrideLog(f)
	if f.joinsParts() {
		return pageOf(entries, p, entryID, keep, v.actLine), err
	}
	if f.isWide() || f.WithFavour && v.gate.Staff() {
		return pageOf(entries, p, entryID, keep, v.logLineWithFavour), err
	}
	return pageOf(entries, p, entryID, keep, v.logLine), err
}

// ActIDs returns the ids of all the lines that [Viewer.Rulings] would list.
func (v Viewer) ActIDs(f RulingFilter) ([]events.Seq, error) {
	entries, keep, err := v.overrideLog(f)
	return pageOf(entries, Paging{Limit: NoLimit}, entryID, keep, entryID).Items, err
}

func (f RulingFilter) isWide() bool { return f.Wide || f.Kind.onlyInWideLog() || f.Tilt != "" }

// joinsParts reports whether an act of several entries has one line. One character's log has the entries that concern that character.
func (f RulingFilter) joinsParts() bool { return f.isWide() && f.Character == "" }

func (v Viewer) overrideLog(f RulingFilter) ([]*projections.Entry, func(*projections.Entry) bool, error) {
	entries, involves, err := v.entriesAbout(f.Character)
	if !f.isWide() {
		entries = v.game.Rulings()
	} else if err == nil {
		err = v.needStaff()
	}
	if err == nil && f.Tilt != "" && f.Character == "" {
		err = problem.Missing("character", "say who was helped or harmed")
	}
	if err != nil {
		return nil, nil, err
	}
	return entries, func(e *projections.Entry) bool {
		return involves(e) && e.RecordedAt >= f.From && (f.To == 0 || e.RecordedAt <= f.To) && v.isActFor(f, e)
	}, nil
}

func (v Viewer) isActFor(f RulingFilter, e *projections.Entry) bool {
	conduct, stands := v.conduct, v.stands
	if f.joinsParts() {
		conduct, stands = v.actConduct, v.actStands
	}
	c := conduct(e)
	named := func(a events.Author) bool { return a.ID == f.By || !f.ByExactID && sentBy(a, f.By) }
	switch {
	case f.Kind == "" && !c.Logged(), f.Kind != "" && !c.Is(f.Kind), !allows(f.Discretionary, c.Discretionary):
		return false
	case f.By != "" && (!v.gate.SeesAuthor(e) || !slices.ContainsFunc(c.Authors, named)):
		return false
	case f.Stands != nil && stands(e) != *f.Stands, f.Undone && (e.Ruling() == nil || stands(e)):
		return false
	}
	reviews := v.reviews(e)
	tilted := func(t Tilted) bool {
		return t.Character.ID == f.Character && t.Tilt == f.Tilt && (f.By == "" || named(t.By))
	}
	return allows(f.Reviewed, reviews.Reviewed) && (f.Reviewed == nil || reviews.Reviewed || reviews.NeedsReview()) &&
		(f.Outcome == "" || f.Outcome == reviews.Outcome && v.appealed(e) == nil) &&
		(f.Tilt == "" || f.FromSlips == (e.Slip() != 0) && slices.ContainsFunc(v.tilts(e), tilted))
}

// allows reports whether a value passes a filter. A nil filter passes every value.
func allows(wanted *bool, value bool) bool { return wanted == nil || *wanted == value }

// logLine shows any act as a line of the override log.
func (v Viewer) logLine(e *projections.Entry) Ruling {
	if e.Ruling() != nil {
		return v.ruling(e)
	}
	entry := v.entry(e)
	out := Ruling{Header: entry.Header, Reason: entry.Cause, KnockOn: v.knockOn(e, v.changedBy(e)), Characters: v.parties(e)}
	out.Character, out.Amount, out.Stands, out.SupersededBy = entry.Character, entry.Amount, v.stands(e), v.supersededBy(e)
	if c := entry.Contest; c != nil && c.Played != nil {
		out.Target, out.Reason, out.Winner, out.Damage = e.ID, c.Reason, c.Played.Winner, c.Played.Damage
	}
	if move, ok := e.Data.(*events.PowerGiven); ok {
		out.WayBack = v.wayBack(move)
	}
	v.showConduct(e, &out)
	return out
}

// logLineWithFavour is logLine with the characters that the act helped and harmed, which take longer to work out.
func (v Viewer) logLineWithFavour(e *projections.Entry) Ruling {
	out := v.logLine(e)
	if out.Discretionary {
		out.Helped, out.Harmed = v.helpedAndHarmed(e)
	}
	return out
}

func (v Viewer) showConduct(e *projections.Entry, out *Ruling) {
	c := v.conduct(e)
	if len(c.Kinds) == 0 { // a forged ruling or named winner, which no GM sent
		c = Conduct{Kinds: []Act{ActWinner}, By: e.By}
		if ruling := e.Ruling(); ruling != nil {
			c.Kinds[0] = Act(ruling.Kind)
		}
	}
	out.Kind, out.Kinds, out.Discretionary, out.Reviews, out.Authors = c.Kinds[0], c.Kinds, c.Discretionary, v.reviews(e), []Author{}
	out.DealtWith = out.Outcome == events.Improper && v.dealtWith(v.findingsAbout(e))
	if v.gate.SeesAuthor(e) {
		out.By = v.author(c.By)
		for _, by := range c.Authors {
			out.Authors = append(out.Authors, *v.author(by))
		}
	}
}
