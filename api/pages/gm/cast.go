package gm

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"larpledger/api/commands/decide"
	"larpledger/api/engine"
	"larpledger/api/pages"
	"larpledger/events"
	"larpledger/projections/text"
	"larpledger/projections/view"
	"larpledger/rules/plain"
)

// mostListed keeps the list of a large cast quick on a phone; a search finds the rest.
const mostListed = 200

type cast struct {
	Query, Show string
	Sheets      []view.Sheet
	More        int
	Entry, Slip *view.Entry // the entry and the slip that have the query as their number
}

// castFilters find the characters of the tabs that the desk also counts.
var castFilters = map[string]func(view.Viewer, int) (view.Sample[view.Sheet], error){"down": view.Viewer.Down, "absent": view.Viewer.NotLoggedIn}

func gatherCast(r *pages.Request, v view.Viewer) (cast, error) {
	c := cast{Query: r.Fields.Text("q"), Show: r.Fields.Text("show")}
	found := v.Sheets(c.Query, everything).Items
	if c.Show == "unlisted" {
		found = keep(found, func(s view.Sheet) bool { return s.Unlisted })
	} else if gather := castFilters[c.Show]; gather != nil {
		roll, err := gather(v, view.NoLimit)
		if err != nil {
			return c, err
		}
		ids := map[string]bool{}
		for _, s := range roll.Items {
			ids[s.ID] = true
		}
		found = keep(found, func(s view.Sheet) bool { return ids[s.ID] })
	}
	// Sorted by badge, so that badge 7 comes before 17 and 70.
	slices.SortFunc(found, func(a, b view.Sheet) int { return cmp.Compare(a.Badge, b.Badge) })
	c.Sheets = found[:min(len(found), mostListed)]
	c.More = len(found) - len(c.Sheets)
	number := plain.Number(c.Query)
	if entry, err := v.EntryWith(events.Seq(number)); err == nil {
		c.Entry = &entry
	}
	if entry, err := v.Slip(number); err == nil {
		c.Slip = &entry
	}
	return c, nil
}

// followBadge is where a GM's camera leads from a badge's QR code.
func followBadge(r *pages.Request) error {
	sheet, err := pages.Read(r, func(v view.Viewer) (view.Sheet, error) { return find(v, r.Param("number")) })
	if err != nil {
		return err
	}
	return r.Redirect(r.URL("cast", sheet.ID))
}

// newCharacter is the form that adds a character.
type newCharacter struct {
	view.Sheet             // what the form starts with
	Original   *view.Sheet // the character that is being cloned, or nil
}

func gatherNewCharacter(r *pages.Request, v view.Viewer) (newCharacter, error) {
	if !r.Fields.Bool("like") {
		return newCharacter{Sheet: view.Sheet{Health: new(view.Health), Casting: &view.Casting{Human: true}}}, nil
	}
	like, err := v.Sheet(r.Fields.Text("like"))
	if err != nil {
		return newCharacter{}, err
	}
	clone := view.Sheet{
		Name: cloneName(v, like.Name), Health: like.Health, Traits: like.Traits, Briefing: like.Briefing,
		Casting: &view.Casting{Human: like.Human, Unlisted: like.Unlisted, Notes: like.Notes, Groups: like.Groups},
	}
	return newCharacter{clone, &like}, nil
}

// cloneName returns the first of "Guard 2", "Guard 3" and so on that nobody has.
func cloneName(v view.Viewer, name string) string {
	stem := cmp.Or(strings.TrimRight(name, " 0123456789"), name)
	taken := map[string]bool{}
	for _, s := range v.Sheets(stem, everything).Items {
		taken[plain.Fold(s.Name)] = true
	}
	for n := 2; ; n++ {
		if name := fmt.Sprint(stem, " ", n); !taken[plain.Fold(name)] {
			return name
		}
	}
}

// readCasting leaves out what the form lacks: an edit sends only what was changed.
func readCasting(f form) decide.Casting {
	return decide.Casting{
		Name: f.optional("name"), Player: f.optional("player"), Notes: f.optional("notes"),
		Briefing: f.optional("briefing"), Groups: f.groups(),
		Badge: f.Number("badge"), Attributes: f.attributes(), Traits: f.traits(),
		Unlisted: f.optionalBool("unlisted"), Human: f.optionalBool("human"),
	}
}

func readNewCharacter(f form) decide.Command {
	create := decide.CreateCharacter{ID: f.Text("id"), OpaqueID: true, Casting: readCasting(f)}
	if f.r.Game.Has().Attributes {
		create.Human = new(f.Bool("human")) // a command that leaves this out makes a human
	}
	if f.Bool("like") {
		return decide.CloneCharacter{Like: f.Text("like"), CreateCharacter: create}
	}
	return create
}

func createCharacter(r *pages.Request) error {
	create, err := read(r, readNewCharacter)
	if err != nil {
		return err
	}
	sheet, err := pages.Send(r, create, func(v view.Viewer, done engine.Done) (view.Sheet, error) {
		return v.Sheet(done.Logins()[0].Character)
	})
	if err != nil {
		return err
	}
	notice := text.Sentences(text.WearsBadge(text.Name(sheet.Name), sheet.Badge), text.Sentences(sheet.Warnings()...))
	if r.Fields.Bool("another") {
		return r.Done("", notice)
	}
	return r.Done(r.URL("cast", sheet.ID), notice)
}
