package player

import (
	"crypto/rand"
	"net/url"

	"larpledger/api/commands/practice"
	"larpledger/api/pages"
	"larpledger/projections/view"
)

// A round of practice is all in its page's address, since the server keeps none of it.

// roundFields are the fields that go from a round's form into its address, beside a new seed for the draw.
var roundFields = []string{
	"taken", "dealt", "actor.move", "actor.action", "actor.attribute", "actor.weapon", "actor.damage", "actor.power", "actor.as",
}

type sparring struct {
	practice.Outcome
	Luck string // the seed of the draw
}

func gatherPractice(r *pages.Request, v view.Viewer) (sparring, error) {
	f := r.Fields
	round := practice.Round{Taken: f.Int("taken"), Dealt: f.Int("dealt"), Luck: f.Text("luck")}
	if f.Has("actor.move") {
		round.Move = new(readSide(f, "actor."))
	}
	if err := f.Err(); err != nil {
		return sparring{}, err
	}
	outcome, err := practice.Fight(v, round)
	return sparring{Outcome: outcome, Luck: round.Luck}, err
}

// spar plays the move once before it goes on to the round's page, so that a refusal is shown in the form.
func spar(r *pages.Request) error {
	if offer := r.Can().Practice(); !offer.OK {
		return r.Done(r.URL("practice"), "") // that page says why
	}
	if _, err := pages.Read(r, func(v view.Viewer) (sparring, error) { return gatherPractice(r, v) }); err != nil {
		return err
	}
	round := url.Values{"luck": {rand.Text()}}
	for _, name := range roundFields {
		if r.Fields.Bool(name) {
			round.Set(name, r.Fields.Text(name))
		}
	}
	return r.Done(r.URL("practice")+"?"+round.Encode(), "")
}
