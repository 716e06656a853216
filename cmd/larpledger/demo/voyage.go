package demo

import (
	"cmp"

	"larpledger/api/commands/brawl"
	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/events/secrets"
	"larpledger/projections/view"
)

// voyage lets a week of the story pass overnight.
func (h *harbour) voyage() {
	h.at(3, 8, 0)
	h.do("cleo", decide.Rule{Kind: events.Decree, Reason: "The fleet is away for a week. You all have time to mend."})
	h.do("cleo", decide.Tick{Days: new(7)})
}

// quayside leaves a brawl on the desk after its first round, for a visitor to take over.
func (h *harbour) quayside() {
	h.at(3, 9, 55)
	b, orders := brawl.Brawl{ID: "quayside"}, brawl.Orders{Moves: map[string]brawl.Move{}}
	read(h.game, func(v view.Viewer) (struct{}, error) {
		l, err := v.Ledger()
		if err != nil {
			return struct{}{}, err
		}
		err = cmp.Or(
			b.Join(brawl.Recruits(l.Fold, brawl.A, []string{"bosun-kell", "pike"})),
			b.Join(brawl.Recruits(l.Fold, brawl.B, []string{"a-stowaway", "dr-okafor"})),
		)
		orders.After = l.Fold.Chain().Head.Seq
		for _, f := range b.Lineup(l.Fold, v.Now).Standing {
			orders.Moves[f.Character] = f.Move
		}
		return struct{}{}, err
	})
	h.do("cleo", b.Round(orders))
	if h.err == nil {
		h.err = secrets.Value[[]brawl.Brawl]{Store: h.games.Store, Key: secrets.BrawlsKey(h.id), Impersonal: true}.Save(h.ctx, []brawl.Brawl{b})
	}
}
