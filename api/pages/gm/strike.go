package gm

import (
	"larpledger/api/commands/decide"
	"larpledger/api/engine"
	"larpledger/api/pages"
	"larpledger/projections/view"
)

// repeatsShown is how many other entries with the same words a preview lists.
const repeatsShown = 5

// A strikePreview is what a strike would take out, and what it would leave.
type strikePreview struct {
	view.Wording
	Elsewhere []view.Entry // the other entries that have the same words
	More      bool         // there are more of those than are shown
}

// dryRunStrike reads the words first, since the dry run's view no longer has them.
func dryRunStrike(r *pages.Request, strike decide.Rule) (preview, error) {
	wording, err := pages.Read(r, func(v view.Viewer) (view.Wording, error) { return v.Wording(strike.Target) })
	if err != nil {
		return preview{}, err
	}
	return pages.Preview(r, strike, func(v view.Viewer, done engine.Done) (preview, error) {
		p, err := previewOf(v, done)
		repeats := v.EntriesSaying(wording.ToStrike, repeatsShown+1)
		p.Strike = &strikePreview{wording, repeats[:min(len(repeats), repeatsShown)], len(repeats) > repeatsShown}
		return p, err
	})
}
