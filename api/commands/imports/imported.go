package imports

import (
	"cmp"
	"reflect"
	"slices"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/problem"
	"larpledger/projections/text"
	"larpledger/projections/view"
	"larpledger/rules"
)

// Imported is what an import did, or in a preview what it would do.
type Imported struct {
	ID        events.Seq      `json:"id" doc:"The import's first entry, or 0 if it had nothing to store."`
	Created   int             `json:"created" doc:"Rows that made a character or an entry."`
	Updated   int             `json:"updated" doc:"Rows that changed a character."`
	Unchanged int             `json:"unchanged" doc:"Rows that the ledger already had."`
	Warnings  []problem.Fault `json:"warnings" nullable:"false" doc:"Row 0 is the whole file."`

	Columns  []Column     `json:"columns,omitzero" nullable:"false" doc:"Each column of a roster or of slips, and what it was read as."`
	LeftOut  []string     `json:"left_out,omitzero" nullable:"false" doc:"The game's characters that a roster lacks, other than cut roles. They stay as they are."`
	Headings []HeadingRow `json:"-"`

	Characters []CharacterRow `json:"characters,omitzero" nullable:"false" doc:"Each row of a roster, as it was read."`
	Slips      []SlipRow      `json:"slips,omitzero" nullable:"false" doc:"Each row of slips, as it was read."`

	Added     []view.Sheet   `json:"added" nullable:"false" doc:"The new characters."`
	Changes   []ImportChange `json:"changes" nullable:"false" doc:"Each existing character that the import changes, with its sheet before and after."`
	Affected  []events.Seq   `json:"affected" nullable:"false" doc:"The contests whose results the import puts in doubt."`
	Overruled []Overruled    `json:"overruled" nullable:"false" doc:"Slips whose winner the rules would not give."`
	view.Stamp
}

// An ImportChange is a character that an import changes.
type ImportChange struct {
	view.Change
	Text text.Text `json:"text" doc:"What differs, in words."`
}

// Overruled is a slip whose winner stands against the rules.
type Overruled struct {
	Slip    int        `json:"slip"`
	Contest events.Seq `json:"contest"`
	Winner  rules.Side `json:"winner" enum:"actor,opponent"`
	Text    text.Text  `json:"text" doc:"What was played."`
	ByRules text.Text  `json:"by_rules" doc:"How the rules would have decided the contest."`
}

// ImportedBy sums up an import, which must be the last command that v knows. first is the
// import's first event, or 0 if it had nothing to store.
func ImportedBy(v view.Viewer, command Import, first events.Seq) (Imported, error) {
	l, err := v.Ledger()
	// A repeated request is not decided again, and an earlier release may have taken a file that is now refused.
	if err := cmp.Or(err, command.check()); err != nil {
		return Imported{}, err
	}
	entries := entriesFrom(l, first)
	out := command.Tally(l, entries)
	out.ID, out.Added, out.Changes, out.Affected, out.Overruled = first, []view.Sheet{}, []ImportChange{}, []events.Seq{}, []Overruled{}
	was := l.Before(first)
	seen := map[*projections.Character]bool{}
	for _, e := range entries {
		for _, c := range charactersIn(l.Fold, e) {
			switch {
			case seen[c]:
			case c.Created >= first:
				out.Added = append(out.Added, l.SheetOf(c))
			default:
				// A row's edit comes before its other entries.
				edit, _ := e.Data.(*events.CharacterEdited)
				change := view.Change{Character: c.ID, Before: was.SheetOf(c), After: l.SheetOf(c)}
				if told := text.Sentences(difference(change, edit != nil && edit.PlayerChanged), briefingDifference(was, l, c)); told != "" {
					out.Changes = append(out.Changes, ImportChange{change, told})
				}
			}
			seen[c] = true
		}
		if e.KnockOn != nil {
			// One row can mark a contest as affected, and a later row clear the mark.
			for _, contest := range e.KnockOn.Affected {
				if l.Reading.Affected(contest) && !was.Reading.Affected(contest) {
					out.Affected = append(out.Affected, contest.ID)
				}
			}
		}
		if e.IsContest() && l.Reading.Contest(e).Played.DecidedBy == rules.ByGM {
			out.Overruled = append(out.Overruled, overruled(l, e))
		}
	}
	slices.Sort(out.Affected)
	out.Affected = slices.Compact(out.Affected)
	return out, nil
}

// entriesFrom returns the entries that v knows from the event at first on.
func entriesFrom(l view.Ledger, first events.Seq) (entries []*projections.Entry) {
	for seq := first; first != 0 && seq <= l.Fold.Chain().Head.Seq && l.Reading.Knows(seq); seq++ {
		if e := l.Fold.Entry(seq); e != nil {
			entries = append(entries, e)
		}
	}
	return entries
}

func overruled(l view.Ledger, e *projections.Entry) Overruled {
	c := l.ContestOf(e)
	return Overruled{Slip: e.Slip(), Contest: e.ID, Winner: c.Played.Winner, Text: c.Text, ByRules: c.Words().ByRules(l.Reading.Rejudge(e))}
}

// difference says in words how two sheets differ, or returns "". The game keeps only the present
// real name, so the caller must say whether that changed.
func difference(c view.Change, playerChanged bool) text.Text {
	profile := func(s view.Sheet) text.Profile {
		return text.Profile{Name: s.Name, Badge: s.Badge, Unlisted: s.Unlisted, Human: s.Human, Health: s.ForRules(), Traits: s.Traits}
	}
	return text.Difference(c.After.House(), profile(c.Before), profile(c.After), text.Unquoted{
		Notes: c.Before.Notes != c.After.Notes, Player: playerChanged, Powers: c.After.Health != nil && !reflect.DeepEqual(c.Before.Powers, c.After.Powers),
	})
}
