package audit

import (
	"fmt"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/rules/chance"
	"larpledger/rules/flip"
	"larpledger/rules/sop"
)

// A draw is the cards or coins of one entry.
type draw struct {
	entry  events.Seq
	first  events.Seq // of its first card or coin
	nonces [2]string
	cards  []sop.Card
	coins  []flip.Face
}

// reveal checks a seed against its commitment, and derives again every draw made with it.
func (a *auditor) reveal(seq events.Seq, revealed events.Hash) {
	seed, draws := chance.Seed(revealed), a.uncheckedDraws
	a.uncheckedDraws = nil
	if seed.Commitment() != a.game.Phase().Commitment {
		a.object(seq, "the seed is not the one that the game committed to")
		return
	}
	for _, d := range draws {
		stream := chance.NewStream(seed, a.game.Chain().Game, int64(d.entry), d.nonces[0], d.nonces[1])
		for i, round := range d.rounds() {
			want, at := sop.Deal(stream.Below), d.first+events.Seq(2*i)
			a.compareDraw(at, string(round.Actor), string(want.Actor))
			a.compareDraw(at+1, string(round.Opponent), string(want.Opponent))
		}
		for i, face := range d.coins {
			a.compareDraw(d.first+events.Seq(i), string(face), string(flip.Toss(stream.Below)))
		}
	}
}

// loseSeed notes a restore that could not reveal the seed, as when the recovery code was lost.
func (a *auditor) loseSeed(seq events.Seq) {
	a.LostDraws += a.countUnchecked()
	a.lostSeeds = append(a.lostSeeds, fmt.Sprintf("Server draws that can never be checked, because the restore at event %d had lost their seed: %d.", seq, a.countUnchecked()))
	a.uncheckedDraws = nil
}

// countUnchecked returns how many cards and coins wait for their seed to be revealed.
func (a *auditor) countUnchecked() (count int) {
	for _, d := range a.uncheckedDraws {
		count += len(d.cards) + len(d.coins)
	}
	return count
}

func (a *auditor) compareDraw(seq events.Seq, got, want string) {
	a.ServerDraws++
	if got != want {
		a.object(seq, "the server is said to have drawn %q, but the seed gives %q", got, want)
	}
}

// collect copies the cards and coins from rest into d, up to the contest's resolution. It returns that resolution, or nil.
func (d *draw) collect(rest []events.Event) *events.ContestResolved {
	for i := range rest {
		switch data := rest[i].Data.(type) {
		case *events.CardDrawn:
			d.cards = append(d.cards, data.Card)
		case *events.CoinFlipped:
			d.coins = append(d.coins, data.Face)
		case *events.ContestResolved:
			return data
		}
	}
	return nil
}

func (d *draw) rounds() []sop.Round { return projections.RoundsOf(d.cards) }

// noteDraw checks that a draw was possible. It keeps a server's draw, to be checked when the seed is revealed.
func (a *auditor) noteDraw(d draw, source events.Source, first *events.Event) {
	for i, round := range d.rounds() {
		if !round.Possible() {
			a.object(d.first+events.Seq(2*i), "no deck deals %q against %q", round.Actor, round.Opponent)
		}
	}
	for i, face := range d.coins {
		if !face.Valid() {
			a.object(d.first+events.Seq(i), "no coin falls %q", face)
		}
	}
	switch count := len(d.cards) + len(d.coins); {
	case count == 0:
	case source == events.FromTable:
		a.tableDraws += count
	case source != events.FromServer || a.game.Phase().Closed() || first.OccurredAt != first.RecordedAt:
		a.object(d.first, "the server draws only for the present of an open game")
	default:
		a.uncheckedDraws = append(a.uncheckedDraws, d)
	}
}
