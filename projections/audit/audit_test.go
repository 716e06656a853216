package audit_test

import (
	"crypto/sha256"
	"fmt"
	"os"
	"strings"
	"testing"

	"larpledger/events"
	"larpledger/projections/audit"
)

// forge returns the frozen ledger with some text replaced from one line to another, and its chain redone.
func forge(t *testing.T, from, to events.Seq, oldAndNew ...string) string {
	t.Helper()
	return forgeIn(t, "sop.jsonl", from, to, oldAndNew...)
}

// forgeIn is forge for another of the frozen ledgers.
func forgeIn(t *testing.T, file string, from, to events.Seq, oldAndNew ...string) string {
	t.Helper()
	ledger, err := os.ReadFile("../../ops/tests/released/testdata/ledgers/" + file)
	if err != nil {
		t.Fatal(err)
	}
	var forged strings.Builder
	var prev events.Hash
	for i, line := range strings.Split(strings.TrimSpace(string(ledger)), "\n") {
		if seq := events.Seq(i + 1); seq >= from && seq <= to {
			line = strings.NewReplacer(oldAndNew...).Replace(line)
		}
		line = fmt.Sprintf(`%s"prev":"%s"}`, line[:strings.LastIndex(line, `"prev"`)], prev)
		prev = sha256.Sum256([]byte(line))
		forged.WriteString(line + "\n")
	}
	return forged.String()
}

func TestWhatNoServerWouldHaveStored(t *testing.T) {
	const ann, joey = `"role":"gm","id":"ann"`, `"role":"player","id":"joey"`
	for _, c := range []struct {
		ledger string
		seq    events.Seq
		says   string
	}{
		{forge(t, 6, 6, `"warfare":1`, `"warfare":0`), 6, "only a ruling can change"},
		{forge(t, 5, 5, `"warfare":1`, `"warfare":2`), 5, "a human cannot"},
		{forge(t, 17, 20, `"source":"server"`, `"source":"table"`), 18, "only the server can have drawn"},
		{forge(t, 17, 20, `"role":"player","id":"sal"`, joey), 17, "could not have sent"},
		{forge(t, 17, 20, `"consent":"answer"`, `"consent":"gm"`), 17, "the consent"},
		{forge(t, 18, 18, `"6S"`, `"6H"`), 18, "the seed gives"},
		{forge(t, 26, 26, `"game.resumed"`, `"game.settings_changed"`), 26, "cannot change once"},
		{forge(t, 27, 27, ann, `"role":"gm","id":"gone"`), 27, "could not have sent"},
		{forge(t, 27, 27, `"occurred_at":"2026-10-30`, `"occurred_at":"2026-10-29`), 27, "before the game started"},
		{forge(t, 28, 28, `"amount":1`, `"amount":3`), 28, "no power card"},
		{forge(t, 29, 33, `"consent":"gm"`, `"consent":"helpless"`), 29, "the consent"},
		{forge(t, 46, 46, `"resting"`, `"hospital"`), 46, "could not have sent"},
		{forge(t, 47, 47, `"occurred_at":"2026-10-31T10`, `"occurred_at":"2026-10-31T09`), 47, "no daily healing fell due"},
		{forge(t, 50, 50, `"damage":1`, `"damage":-5`), 50, "cannot be -5"},
		{forge(t, 50, 50, `"damage":1`, `"winner":"x"`), 50, "not a side"},
		{forge(t, 51, 51, `"Because"`, `""`), 51, "has a reason"},
		{forge(t, 57, 57, `"target":56`, `"target":3`), 57, "with a result to rule on"},
		{forge(t, 57, 57, `"target":56`, `"target":34`), 57, "does not supersede"},
		{forge(t, 63, 63, `"game.reopened"`, `"game.paused"`), 65, "only for the present of an open game"},
	} {
		report, err := audit.Verify(strings.NewReader(c.ledger), nil)
		if f := report.Finding; err != nil || f == nil || f.Seq != c.seq || !strings.Contains(f.Text, c.says) {
			t.Errorf("got %+v, %v; want seq %d and %q", f, err, c.seq, c.says)
		}
	}
}

func TestOnlyAReceiptCatchesAForgeryWithinTheRules(t *testing.T) {
	honest, err := audit.Verify(strings.NewReader(forge(t, 0, 0)), nil)
	if err != nil || !honest.Passed() {
		t.Fatalf("the frozen ledger gave %+v, %v", honest.Finding, err)
	}
	forged, err := audit.Verify(strings.NewReader(forge(t, 48, 48, "only a knife", "a sword")), []events.Receipt{honest.Head})
	if err != nil || forged.Finding != nil || forged.Passed() {
		t.Errorf("a changed question gave %+v, %+v, %v", forged.Finding, forged.Receipts, err)
	}
}
