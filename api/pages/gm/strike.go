package gm

import (
	"larpledger/api/commands/decide"
	"larpledger/api/engine"
	"larpledger/api/pages"
	"larpledger/projections/view"
)

// echoesShown is how many other entries with the same words a preview lists.
const echoesShown = 5

// A striking is what a strike would take out, and what it would leave.
type striking struct {
	view.Wording
	Elsewhere []view.Entry // that would still have the words
	More      bool
}

// dryRunStrike reads the words first, since the dry run's view no longer has them.
func dryRunStrike(r *pages.Request, strike decide.Rule) (preview, error) {
	wording, err := pages.Read(r, func(v view.Viewer) (view.Wording, error) { return v.Wording(strike.Target) })
	if err != nil {
		return preview{}, err
	}
	return pages.Preview(r, strike, func(v view.Viewer, done engine.Done) (preview, error) {
		p, err := previewOf(v, done)
		echoes := v.EntriesSaying(wording.Going, echoesShown+1)
		p.Striking = &striking{wording, echoes[:min(len(echoes), echoesShown)], len(echoes) > echoesShown}
		return p, err
	})
}
