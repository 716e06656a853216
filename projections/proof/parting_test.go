package proof_test

import (
	"strings"
	"testing"

	jsonv2 "github.com/go-json-experiment/json"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/ops/testkit/gametest"
	"larpledger/projections/proof"
)

func TestADeletedAppealIsBlamedOnTheLedger(t *testing.T) {
	// play returns a closed game, and Sal's history from just before the close.
	play := func(appealed bool) (*gametest.Game, []byte) {
		g := gametest.Open(t, events.SOP, "Joey", "Sal")
		act := g.Must(ann, decide.Damage{Character: "joey", Amount: new(1)})
		if g.Wait(events.Minute); appealed {
			g.Must(joey, decide.RaiseDispute{Target: act, Question: "Why?"})
			g.Must(joey, decide.RaiseDispute{Target: act, Question: "Well?"})
		}
		sals := must(jsonv2.Marshal(must(g.View(sal).Record("sal"))))
		g.Wait(events.Minute)
		g.Must(gametest.Admin, decide.Close{})
		return g, sals
	}
	honest, sals := play(true)
	forged, _ := play(false)
	joeys := historyOf(honest, joey)

	result := check(forged.Ledger, slipsKey, joeys, sals)
	for _, verdict := range result.Histories {
		if verdict.Outcome != proof.LedgerChanged || result.Grade() != proof.Failed {
			t.Errorf("%s's history is %s: %s", verdict.Character, verdict.Outcome, verdict.Text)
		}
	}
	if told := result.Histories[0].Differences[0].Text().String(); told != "The history has entry 8 (dispute), and the ledger does not." {
		t.Errorf("the first difference is: %s", told)
	}
	if verdict := check(forged.Ledger, nil, joeys).Histories[0]; verdict.Grade() != proof.Failed || !strings.Contains(verdict.Text.String(), "If a login slip has that fingerprint, the ledger was changed") {
		t.Errorf("with no fingerprint: %s", verdict.Text)
	}
}

func TestDifferencesAreToldInWords(t *testing.T) {
	for want, d := range map[string]proof.Difference{
		"In entry 9 (dispute), the two differ in the receipt of the dispute.": {Entry: 9, Kind: "dispute", Field: "dispute.receipt.hash", History: `"ab"`, Ledger: `"cd"`},
		"In entry 8 (contest), the history gives the winner of the result as it stands as the opponent, and the ledger gives the one who acted.": {
			Entry: 8, Kind: "contest", Field: "contest.effective.winner", History: `"opponent"`, Ledger: `"actor"`,
		},
		"Outside the entries, the history gives the name of the sheet as “Jo”, and the ledger gives nothing.": {Field: "sheet.name", History: `"Jo"`},
	} {
		if got := d.Text().String(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
