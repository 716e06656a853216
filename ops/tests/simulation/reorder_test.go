package simulation

import (
	"bytes"
	"crypto/ed25519"
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/ops/testkit/gametest"
	"larpledger/projections/proof"
)

var (
	slipsKey  = proof.Fingerprint(events.Key(gametest.SigningKey[ed25519.SeedSize:]).Fingerprint())
	threeCast = []string{"joey", "sal", "pip"}
)

// A plannedStep is a command that can be sent at any place in a game. A forger plays the steps again, with a change.
type plannedStep struct {
	at            events.Time
	kind          string
	who, opponent string
}

func drawStep(t *rapid.T, at events.Time) plannedStep {
	cast := rapid.Permutation(threeCast).Draw(t, "cast")
	return plannedStep{at, rapid.SampledFrom([]string{"contest", "hurt", "ruling", "appeal"}).Draw(t, "kind"), cast[0], cast[1]}
}

// playSteps plays a game, and calls after when each step has been sent. A step that is refused leaves nothing.
func playSteps(t *rapid.T, restored bool, steps []plannedStep, after func(*game)) *game {
	g := &game{gametest.Open(t, events.SOP, "Joey", "Sal", "Pip"), t}
	if restored {
		g.Must(decide.ByServer, decide.Restore{})
	}
	rulings := map[string]events.Seq{}
	for _, s := range steps {
		switch g.Now = s.at; s.kind {
		case "contest":
			g.send(gametest.Ann, gametest.Beats(s.who, s.opponent))
		case "hurt":
			g.send(gametest.Player(s.who), decide.Damage{Amount: new(1)})
		case "ruling":
			rulings[s.who] = g.send(gametest.Bob, decide.Rule{Kind: events.Adjust, Character: s.who, Damage: new(0), Reason: "Mended"})
		case "appeal":
			g.send(gametest.Player(s.who), decide.RaiseDispute{Target: rulings[s.who], Question: "Why?"})
		case "close":
			g.send(admin, decide.Close{})
		}
		after(g)
	}
	return g
}

var receiptInJSON = regexp.MustCompile(`\{"seq":(\d+),"hash":"(\w+)"\}`)

// compareReceipts reports whether a history has a receipt for a line that a ledger has otherwise, and whether it has one past the ledger's end.
func compareReceipts(history, ledger []byte) (contradicts, goesFurther bool) {
	lines := bytes.Split(bytes.TrimSpace(ledger), []byte("\n"))
	for _, receipt := range receiptInJSON.FindAllSubmatch(history, -1) {
		if seq, _ := strconv.Atoi(string(receipt[1])); seq > len(lines) {
			goesFurther = true
		} else if fmt.Sprintf("%x", sha256.Sum256(lines[seq-1])) != string(receipt[2]) {
			contradicts = true
		}
	}
	return contradicts, goesFurther
}

func TestEntriesDeletedInsertedOrReorderedAreBlamedOnTheLedger(t *testing.T) {
	t.Parallel()
	met := cases{}
	rapid.Check(t, func(t *rapid.T) {
		var steps []plannedStep
		for i := range rapid.IntRange(3, 10).Draw(t, "steps") {
			steps = append(steps, drawStep(t, start.Add(events.Duration(i+1)*events.Minute)))
		}
		steps = append(steps, plannedStep{at: start.Add(events.Hour), kind: "close"})
		restored := rapid.Bool().Draw(t, "restored")
		var histories [][]byte
		playSteps(t, restored, steps, func(g *game) {
			histories = append(histories, g.history(rapid.SampledFrom(threeCast).Draw(t, "downloads")))
		})

		i := rapid.IntRange(0, len(steps)-3).Draw(t, "place")
		swapped := slices.Clone(steps)
		swapped[i], swapped[i+1] = steps[i+1], steps[i]
		swapped[i].at, swapped[i+1].at = steps[i].at, steps[i+1].at
		for trick, forgedSteps := range map[string][]plannedStep{
			"deleted":   slices.Delete(slices.Clone(steps), i, i+1),
			"inserted":  slices.Insert(slices.Clone(steps), i, drawStep(t, steps[i].at)),
			"reordered": swapped,
		} {
			forged := playSteps(t, restored, forgedSteps, func(*game) {}).Ledger
			result, err := proof.Check(bytes.NewReader(forged), evidenceOf(histories, slipsKey))
			if err != nil || result.Finding != nil {
				t.Fatalf("with an entry %s, the ledger does not pass by itself: %v, %+v", trick, err, result.Finding)
			}
			for j, verdict := range result.Histories {
				contradicts, goesFurther := compareReceipts(histories[j], forged)
				want := []proof.Outcome{proof.Agrees}
				if contradicts {
					want = []proof.Outcome{proof.LedgerChanged}
				} else if goesFurther { // its times may contradict the ledger, though no receipt does
					want = []proof.Outcome{proof.LedgerChanged, proof.Later}
				}
				if !slices.Contains(want, verdict.Outcome) {
					t.Fatalf("with an entry %s, history %d is %s, want %s: %s", trick, j, verdict.Outcome, want, verdict.Text)
				}
				met.met(trick, contradicts)
				met.met("contradicted, and past the end", contradicts && goesFurther)
			}
		}
	})
	met.want(t, "deleted", "inserted", "reordered", "contradicted, and past the end")
}
