package imports_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"larpledger/api/commands/imports"
	"larpledger/api/commands/spreadsheet"
	"larpledger/events"
	"larpledger/ops/testkit/gametest"
)

// A file is read before its command is sent, so these refusals hold no lock.
func TestAFindingsFilePastItsLimitsIsRefusedAsItIsRead(t *testing.T) {
	file := func(count, targets int) []byte {
		findings := make([]string, count)
		for i := range findings {
			findings[i] = fmt.Sprintf(`{"target":%d,"outcome":"endorsed"}`, 1+i%targets)
		}
		return []byte(`{"format":"larpledger findings","v":1,"reviewer":"Priya","findings":[` + strings.Join(findings, ",") + "]}")
	}
	full, err := imports.ReadFindings(file(10_000, 100))
	if err != nil || len(full.Findings) != 10_000 {
		t.Fatalf("a file at the limits has %d findings: %v", len(full.Findings), err)
	}
	full.Findings = append(full.Findings, imports.Filed{})
	if _, err := full.Bytes(); !errors.Is(err, spreadsheet.ErrTooLarge) {
		t.Errorf("saving a file that could not be read again gives %v", err)
	}
	empties := []byte(`{"format":"larpledger findings","findings":[` + strings.Repeat("{},", 3_300_000) + "{}]}")
	for name, content := range map[string][]byte{"one too many": file(10_001, 10_001), "too many on one act": file(101, 1), "30,000 on one act": file(30_000, 1), "millions": empties} {
		if read, err := imports.ReadFindings(content); !errors.Is(err, spreadsheet.ErrTooLarge) || len(read.Findings) > 0 {
			t.Errorf("%s: got %d findings and %v", name, len(read.Findings), err)
		}
	}
}

func TestALedgerChosenAsARosterIsNamed(t *testing.T) {
	g := gametest.Open(t, events.SOP)
	refusal := g.Refused(gametest.Ann, imports.NewRoster(g.Ledger, *g.Fold.Phase(), false), "invalid_file")
	if !strings.Contains(refusal.Detail, "this is a ledger, not a spreadsheet") {
		t.Errorf("the refusal is: %s", refusal.Detail)
	}
}
