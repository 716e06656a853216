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
	for _, typed := range splitCharacters(r.Fields.Text("to")) {
		s.Typed = append(s.Typed, lookup{Typed: strings.TrimSpace(typed)}.resolved(v))
	}
	s.Cast = v.Cast()
	return s, nil
}

func readSeveral(f form) decide.Command {
	characters := slices.Concat(f.List("ticked"), f.characters("to"))
	if len(characters) == 0 {
		f.Fail(problem.New(http.StatusUnprocessableEntity, "missing_field", "Nobody was chosen. Tick them below, or type their badges.").In("to"))
	}
	amount, cause, paper := f.Number("amount"), f.Text("cause"), f.paper()
	if view.Kind(f.Text("kind")) == view.KindHealing {
		return decide.Heal{Characters: characters, Amount: amount, Cause: cause, Paper: paper}
	}
	return decide.Damage{Characters: characters, Amount: amount, Cause: cause, Paper: paper}
}

// sendAndOpenTogether is [sendAndOpen] for a command about several characters. It leads to the page that shows them all.
func sendAndOpenTogether(reader reader) pages.Handler {
	return func(r *pages.Request) error {
		command, err := read(r, reader)
		if err != nil {
			return err
		}
		next, err := pages.Send(r, command, func(v view.Viewer, done engine.Done) (string, error) {
			id := done.First
			if void, ok := command.(decide.Rule); ok {
				id = void.Target
			}
			if _, err := v.Together(id); err != nil {
				return r.URL("entries", id), nil //nolint:nilerr // only one character was chosen
			}
			return r.URL("record", "several", id), nil
		})
		if err != nil {
			return err
		}
		return r.Done(next, "Recorded.")
	}
}

// A share is one character's entry of the damage or healing that several were dealt at once.
type share struct {
	view.Entry
	Sheet view.Sheet // as it is now
}

func gatherTogether(r *pages.Request, v view.Viewer) ([]share, error) {
	entries, err := v.Together(r.ParamSeq("id"))
	if err != nil {
		return nil, err
	}
	return sharesOf(v, entries)
}

func sharesOf(v view.Viewer, entries []view.Entry) ([]share, error) {
	shares := make([]share, len(entries))
	for i, e := range entries {
		sheet, err := v.Sheet(e.Character)
		if err != nil {
			return nil, err
		}
		shares[i] = share{e, sheet}
	}
	return shares, nil
}

func readUndo(f form) decide.Command {
	return decide.Rule{
		Kind: events.Void, Together: true, Reason: f.Text("reason"), Note: f.Text("note"),
		Target: f.Seq("target"), Supersedes: f.Seq("supersedes"), Dispute: f.Seq("dispute"), After: new(f.Seq("after")),
	}
}

// previewTogether previews a command that has an entry for each of several characters, or voids one for each.
func previewTogether(v view.Viewer, done engine.Done) (preview, error) {
	p, err := previewOf(v, engine.Done{First: done.First, Entry: done.First})
	if err != nil {
		return p, err
	}
	p.Target, p.Rivals, p.Warnings, p.Effects = nil, nil, nil, effects{}
	entries := v.EntriesBetween(done.First, done.Entry)
	var affected []events.Seq
	for i, e := range entries {
		if e.KnockOn != nil {
			affected = append(affected, e.KnockOn.Affected...)
		}
		p.Warnings = append(p.Warnings, v.Warnings(e.ID)...)
		if e.Ruling == nil {
			continue
		}
		affected = append(affected, e.Ruling.Affected...)
		if rival := orNil(v.AsOf(done.First - 1).Ruling(e.Ruling.Supersedes)); rival != nil {
			p.Rivals = append(p.Rivals, *rival)
		}
		if entries[i], err = v.Entry(e.Ruling.Target); err != nil {
			return p, err
		}
	}
	slices.SortFunc(p.Rivals, func(a, b view.Ruling) int { return cmp.Compare(b.ID, a.ID) })
	slices.Sort(affected)
	if p.Effects.Affected, err = casesOf(v, slices.Compact(affected)); err != nil {
		return p, err
	}
	p.Together, err = sharesOf(v, entries)
	return p, err
}
