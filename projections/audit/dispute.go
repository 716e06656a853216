package audit

import (
	"larpledger/events"
	"larpledger/rules/flip"
)

func (a *auditor) checkDispute(d *events.DisputeRaised, run []events.Event) {
	first := &run[0]
	a.character(first.Seq, d.Character)
	if coin := second[*events.CoinReported](run); coin != nil && !d.Flip {
		a.checkRealCoin(d, coin, run)
		return
	}
	if d.Slip != 0 || first.OccurredAt != first.RecordedAt {
		a.object(first.Seq, "only a dispute with a real coin has a slip, or is back-dated")
	}
	if !d.Flip {
		a.checkLength(run, 1)
		return
	}
	drawn := draw{entry: first.Entry, first: first.Seq + 1, nonces: [2]string{d.Nonce}}
	drawn.collect(run[1:])
	if len(drawn.coins) == 0 {
		a.object(first.Seq, "the dispute's coin is missing")
	}
	a.noteDraw(drawn, events.FromServer, first)
	a.checkLength(run, 2)
}

// checkRealCoin checks a dispute whose second event is a real coin. How the coin fell cannot be checked: the GM typed it in.
func (a *auditor) checkRealCoin(d *events.DisputeRaised, coin *events.CoinReported, run []events.Event) {
	e := &run[1]
	switch {
	case !a.game.Permits(e):
		a.object(e.Seq, "only a GM can say how a dispute's real coin fell")
	case coin.Source != events.FromTable || coin.Character != d.Character:
		a.object(e.Seq, "a dispute's real coin is flipped at the table, by whoever raises it")
	case a.outsideGame(e.OccurredAt):
		a.object(e.Seq, "it was flipped before the game started, or after it was closed")
	}
	a.noteDraw(draw{entry: e.Entry, first: e.Seq, coins: []flip.Face{coin.Face}}, events.FromTable, &run[0])
	a.checkLength(run, 2)
}
