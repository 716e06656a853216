package gm

import (
	"cmp"
	"net/http"
	"slices"

	"larpledger/api/commands/decide"
	"larpledger/api/engine"
	"larpledger/api/pages"
	"larpledger/events"
	"larpledger/projections/problem"
	"larpledger/projections/view"
)

var (
	severalPage  = pages.NewPage[several](kit, "several")
	togetherPage = pages.NewPage[[]dealt](kit, "together")
)

// several is the form that hurts or heals several characters.
type several struct {
	Sheets []view.Sheet
	More   int // whose badges must be typed
}

func gatherSeveral(r *pages.Request, v view.Viewer) (several, error) {
	if !r.Game.Has().Health {
		return several{}, problem.NotFound("This game’s rule set has no damage or healing.")
	}
	sheets := v.Cast()
	listed := min(len(sheets), mostListed)
	return several{sheets[:listed], len(sheets) - listed}, nil
}

func readSeveral(f form) decide.Command {
	characters := slices.Concat(decide.IDs(f.List("ticked")), f.characters("to"))
	if len(characters) == 0 {
		f.Fail(problem.New(http.StatusUnprocessableEntity, "missing_field", "Nobody is chosen. Tick them below, or type their badges.").In("to"))
	}
	amount, cause, paper := f.Number("amount"), f.Text("cause"), f.paper()
	if view.Kind(f.Text("kind")) == view.KindHealing {
		return decide.Heal{Characters: characters, Amount: amount, Cause: cause, Paper: paper}
	}
	return decide.Damage{Characters: characters, Amount: amount, Cause: cause, Paper: paper}
}

// openingTogether is [opening] for a command about several characters, which goes on to the page of them all.
func openingTogether(reader reader) pages.Handler {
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
				return r.URL("entries", id), nil //nolint:nilerr // only one was chosen
			}
			return r.URL("record", "several", id), nil
		})
		if err != nil {
			return err
		}
		return r.Done(next, "Recorded.")
	}
}

// dealt is one character's part of what several were dealt.
type dealt struct {
	view.Entry
	Sheet view.Sheet // as it is now
}

func gatherTogether(r *pages.Request, v view.Viewer) ([]dealt, error) {
	entries, err := v.Together(r.ParamSeq("id"))
	if err != nil {
		return nil, err
	}
	return withSheets(v, entries)
}

func withSheets(v view.Viewer, entries []view.Entry) ([]dealt, error) {
	parts := make([]dealt, len(entries))
	for i, e := range entries {
		sheet, err := v.Sheet(e.Character)
		if err != nil {
			return nil, err
		}
		parts[i] = dealt{e, sheet}
	}
	return parts, nil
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
	p.Target, p.Rival, p.Warnings, p.Effects = nil, nil, nil, effects{}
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
		if rival := ifAny(v.AsOf(done.First - 1).Ruling(e.Ruling.Supersedes)); rival != nil {
			p.OlderRivals = append(p.OlderRivals, *rival)
		}
		if entries[i], err = v.Entry(e.Ruling.Target); err != nil {
			return p, err
		}
	}
	slices.SortFunc(p.OlderRivals, func(a, b view.Ruling) int { return cmp.Compare(b.ID, a.ID) })
	if len(p.OlderRivals) > 0 {
		p.Rival, p.OlderRivals = &p.OlderRivals[0], p.OlderRivals[1:]
	}
	slices.Sort(affected)
	if p.Effects.Affected, err = casesOf(v, slices.Compact(affected)); err != nil {
		return p, err
	}
	p.Together, err = withSheets(v, entries)
	return p, err
}
