package simulation

import (
	"bytes"
	"errors"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/projections/audit"
	"larpledger/rules/flip"
	"larpledger/rules/sop"
)

func verify(t *rapid.T, ledger []byte, receipts ...events.Receipt) audit.Report {
	report, err := audit.Verify(bytes.NewReader(ledger), receipts)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// closedGame returns a random game whose seeds are all revealed.
func closedGame(t *rapid.T) script {
	s := play(t, func(script) {})
	s.send(admin, decide.Close{})
	return s
}

func TestHonestLedgersPass(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		s := closedGame(t)
		report := verify(t, s.Ledger, s.Fold.Chain().Head)
		if !report.Passed() {
			t.Fatalf("%+v, %+v", report.Finding, report.Receipts)
		}
		draws := 0
		for _, e := range slices.Concat(s.Commands...) {
			card, _ := e.Data.(*events.CardDrawn)
			if coin, _ := e.Data.(*events.CoinFlipped); card != nil && card.Source == events.FromServer || coin != nil && coin.Source == events.FromServer {
				draws++
			}
		}
		same(t, "contests and draws checked", [2]int{report.Contests, report.ServerDraws}, [2]int{bytes.Count(s.Ledger, []byte("contest.resolved")), draws})
	})
}

func TestAnyChangedByteIsCaughtByTheChainOrTheHead(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		s := closedGame(t)
		for range 5 {
			forged, at := slices.Clone(s.Ledger), s.IntN(len(s.Ledger)-1)
			forged[at] ^= 1 << s.IntN(8)
			head, line := s.Fold.Chain().Head, events.Seq(1+bytes.Count(s.Ledger[:at], []byte("\n")))
			report, err := audit.Verify(bytes.NewReader(forged), []events.Receipt{head})
			if errors.Is(err, events.ErrNewer) && line == head.Seq {
				continue // still refused: with no line after it, a damaged line looks like a newer release's
			} else if err != nil {
				t.Fatal(err)
			}
			// A command is judged whole, so the fault may show at its start, or at the next line's link.
			command, _ := s.Fold.Command(line)
			if report.Passed() || report.Finding != nil && (report.Finding.Seq < command.First || report.Finding.Seq > line+1) {
				t.Fatalf("a changed byte on line %d gave %+v", line, report.Finding)
			}
		}
	})
}

// forgeries returns the edits of an event that an audit must catch without a receipt.
func forgeries(e events.Event) (forged []events.Data) {
	switch d := e.Data.(type) {
	case *events.CardDrawn:
		other := map[bool]sop.Card{true: "2S", false: sop.Joker}[d.Card == sop.Joker]
		forged = append(forged, edit(d, func(d *events.CardDrawn) { d.Card = other }), edit(d, func(d *events.CardDrawn) { d.Total++ }))
		if d.Source == events.FromServer {
			// The total is made to fit, so that only the seed can tell.
			forged = append(forged, edit(d, func(d *events.CardDrawn) { d.Card, d.Total = other, d.Total+other.Value()-d.Card.Value() }))
		}
	case *events.CoinFlipped:
		if d.Source == events.FromServer {
			forged = append(forged, edit(d, func(d *events.CoinFlipped) { d.Face = map[flip.Face]flip.Face{"H": "T", "T": "H"}[d.Face] }))
		}
	case *events.ContestResolved:
		forged = append(forged, edit(d, func(d *events.ContestResolved) { d.Damage++ }), edit(d, func(d *events.ContestResolved) { d.Actor.Value++ }))
		if d.DecidedBy != "gm" {
			forged = append(forged, edit(d, func(d *events.ContestResolved) { d.Winner = d.Winner.Other() }))
		}
	case *events.DamageDealt:
		if e.Entry != e.Seq {
			forged = append(forged, edit(d, func(d *events.DamageDealt) { d.Amount++ }), edit(d, func(d *events.DamageDealt) { d.Character = "c" + d.Character }))
		}
	case *events.HealingTicked:
		forged = append(forged, edit(d, func(d *events.HealingTicked) {
			d.Healed = append([]events.Healed{{Character: "a", Amount: 9}}, d.Healed...)
		}))
		forged = append(forged, edit(d, func(d *events.HealingTicked) { d.Scheduled = !d.Scheduled }))
	case *events.GameClosed:
		forged = append(forged, edit(d, func(d *events.GameClosed) { d.Seed[5]++ }))
	}
	return forged
}

func edit[T any](data *T, change func(*T)) *T {
	changed := *data
	change(&changed)
	return &changed
}

// rechain returns the ledger with one event's data replaced, and every hash redone.
func (g *game) rechain(seq events.Seq, data events.Data) (ledger []byte) {
	chain := events.Chain{Game: "con"}
	for _, command := range g.Commands {
		command = slices.Clone(command)
		if i := seq - command[0].Seq; i >= 0 && int(i) < len(command) {
			command[i].Data = data
		}
		var err error
		if ledger, err = chain.Append(ledger, command); err != nil {
			g.t.Fatal(err)
		}
	}
	return ledger
}

func TestAForgeryIsCaughtThoughTheChainWasRedone(t *testing.T) {
	t.Parallel()
	caught := map[events.Type]int{}
	rapid.Check(t, func(t *rapid.T) {
		s := closedGame(t)
		all := slices.Concat(s.Commands...)
		for range 10 {
			e := pick(s, all...)
			for _, data := range forgeries(e) {
				// A changed card may first show as a result that its round no longer gives.
				finding := verify(t, s.rechain(e.Seq, data)).Finding
				if _, entry := s.Fold.Event(e.Seq); finding == nil || finding.Seq > e.Seq || finding.Seq < entry.ID {
					t.Fatalf("seq %d as %+v gave %+v", e.Seq, data, finding)
				}
				caught[data.Type()]++
			}
		}
	})
	if len(caught) != 6 {
		t.Errorf("only these were forged: %v", caught)
	}
}
