package gm

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"larpledger/api/commands/decide"
	"larpledger/api/engine"
	"larpledger/api/pages"
	"larpledger/events"
	"larpledger/projections/problem"
	"larpledger/projections/text"
	"larpledger/projections/view"
)

type severalForm struct {
	Cast  []view.Sheet
	Typed []lookup // one for each part of the field "to"
}

func gatherSeveral(r *pages.Request, v view.Viewer) (s severalForm, err error) {
	if !r.Game.Has().Health {
		return s, problem.NotFound("This game’s rule set has no damage or healing.")
	}
	return severalFormOf(r, v), nil
}

func severalFormOf(r *pages.Request, v view.Viewer) (s severalForm) {
	for _, typed := range splitCharacters(r.Fields.Text("to")) {
		s.Typed = append(s.Typed, lookup{Typed: strings.TrimSpace(typed)}.resolved(v))
	}
	s.Cast = v.Cast()
	return s
}

// chosenCharacters returns the ids of the characters that a [severalForm] has ticked or typed.
func (f form) chosenCharacters() []string {
	characters := slices.Concat(f.List("ticked"), f.characters("to"))
	if len(characters) == 0 {
		f.Fail(problem.New(http.StatusUnprocessableEntity, "missing_field", "Nobody was chosen. Tick them below, or type their badges.").In("to"))
	}
	return characters
}

func readSeveral(f form) decide.Command {
	characters, amount, cause, paper := f.chosenCharacters(), f.Number("amount"), f.Text("cause"), f.paper()
	if view.Kind(f.Text("kind")) == view.KindHealing {
		return decide.Heal{Characters: characters, Amount: amount, Cause: cause, Paper: paper}
	}
	return decide.Damage{Characters: characters, Amount: amount, Cause: cause, Paper: paper}
}

// sendAndOpenTogether is [sendAndOpen] for a command that may make several entries. It leads to the page that
// shows them all, or back to the brawl whose round was undone.
func sendAndOpenTogether(reader reader) pages.Handler {
	return func(r *pages.Request) error {
		command, err := read(r, reader)
		if err != nil {
			return err
		}
		next, err := pages.Send(r, command, func(v view.Viewer, done engine.Done) (string, error) {
			if r.Fields.Bool("brawl") {
				return boardURL(r, r.Fields.Text("brawl")), nil
			}
			id := done.First
			if void, ok := command.(decide.Rule); ok {
				id = void.Target
			}
			if _, err := v.Together(id); err != nil {
				return r.URL("entries", id), nil //nolint:nilerr // there is only one entry
			}
			return r.URL("record", "several", id), nil
		})
		if err != nil {
			return err
		}
		return r.Done(next, pages.Either[text.Text](r.Fields.Bool("brawl"), "", "Recorded.")) // a notice would cover the board's button
	}
}

// A batchEntry is one of several entries that were recorded together: one character's damage or healing,
// one contest of a round, or one of several days.
type batchEntry struct {
	view.Entry
	Sheet view.Sheet // of a character who was dealt damage or healing, as it is now
}

// isDealt reports whether s is damage, healing or a condition.
func (s batchEntry) isDealt() bool { return s.Amount != nil || s.Kind == view.KindCondition }

func gatherTogether(r *pages.Request, v view.Viewer) ([]batchEntry, error) {
	entries, err := v.Together(r.ParamSeq("id"))
	if err != nil {
		return nil, err
	}
	return batchEntriesOf(v, entries)
}

func batchEntriesOf(v view.Viewer, entries []view.Entry) ([]batchEntry, error) {
	batch := make([]batchEntry, len(entries))
	for i, e := range entries {
		if batch[i].Entry = e; !batch[i].isDealt() {
			continue
		}
		var err error
		if batch[i].Sheet, err = v.Sheet(e.Character); err != nil {
			return nil, err
		}
	}
	return batch, nil
}

func readUndo(f form) decide.Command {
	return decide.Rule{
		Kind: events.Void, Together: true, Reason: f.Text("reason"), Note: f.Text("note"),
		Target: f.Seq("target"), Supersedes: f.Seq("supersedes"), Dispute: f.Seq("dispute"), After: new(f.Seq("after")),
	}
}

// previewTogether previews a command that deals damage or healing to several characters, or voids entries that were recorded together.
func previewTogether(v view.Viewer, done engine.Done) (preview, error) {
	p, err := previewOf(v, engine.Done{First: done.First, Entry: done.First})
	if err != nil {
		return p, err
	}
	p.Target, p.Rivals, p.Warnings = nil, nil, nil
	entries := withoutDoses(v.EntriesBetween(done.First, done.Entry))
	for i, e := range entries {
		p.Warnings = append(p.Warnings, v.Warnings(e.ID)...)
		if e.Ruling == nil {
			continue
		}
		if rival := orNil(v.AsOf(done.First - 1).Ruling(e.Ruling.Supersedes)); rival != nil {
			p.Rivals = append(p.Rivals, *rival)
		}
		if entries[i], err = v.Entry(e.Ruling.Target); err != nil {
			return p, err
		}
	}
	slices.SortFunc(p.Rivals, func(a, b view.Ruling) int { return cmp.Compare(b.ID, a.ID) })
	if p.Together, err = batchEntriesOf(v, entries); err == nil && p.Together[0].isDealt() {
		p.Effects.Changes = nil // each entry shows its character's sheet
	}
	return p, err
}
