package simulation

import (
	"testing"

	"pgregory.net/rapid"

	"larpledger/projections/view"
	"larpledger/rules"
)

func TestTheDesksShortcutsAgreeWithTheWholeLists(t *testing.T) {
	t.Parallel()
	down := 0
	rapid.Check(t, func(t *rapid.T) {
		play(t, func(s script) {
			now, v := s.Fold.Now(), staffView(s.Fold)
			for _, c := range s.Fold.Characters() {
				state := now.State(c)
				same(t, "status", now.Status(c), state.Status)
				same(t, "being down", now.Down(c), state.Status != rules.Playing || state.Health.Unconscious())
				if now.Down(c) {
					down++
				}
			}
			all, err := v.Disputes(view.DisputeFilter{Waiting: true}, everything)
			if err != nil {
				t.Fatal(err)
			}
			waiting, _ := v.WaitingDisputes(view.NoLimit)
			same(t, "waiting disputes", append([]view.Dispute{}, waiting.Items...), all.Items)
		})
	})
	wantCases(t, "a character who was down", down)
}
