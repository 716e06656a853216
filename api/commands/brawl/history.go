package brawl

import (
	"slices"

	"larpledger/events"
	"larpledger/projections"
)

// A History is what the ledger says of a brawl.
type History struct {
	Rounds int        // how many rounds were played, and not undone
	Last   events.Seq // a contest of the latest round, even if that was undone; 0 before the first
}

// History finds the rounds in which two of b's fighters have met since they joined.
func (b Brawl) History(game *projections.Game) (h History) {
	counted := map[events.Seq]bool{}
	for _, f := range b.Fighters {
		c := game.Character(f.Character)
		if c == nil {
			continue
		}
		for _, e := range slices.Backward(c.Entries()) {
			if e.ID <= f.Joined {
				break
			}
			if e.PlaceInRound() == 0 || len(e.Parties) < 2 || e.Parties[0] != c {
				continue
			}
			if opponent := b.Fighter(e.Parties[1].ID); opponent == nil || e.ID <= opponent.Joined {
				continue
			}
			if h.Last = max(h.Last, e.ID); !game.Now().Effect(e).Void {
				round, _ := game.Command(e.ID)
				counted[round.First] = true
			}
		}
	}
	h.Rounds = len(counted)
	return h
}
