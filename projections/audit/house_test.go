package audit_test

import (
	"strings"
	"testing"

	"larpledger/events"
	"larpledger/projections/audit"
)

func TestHouseRulesThatNoServerWouldHavePlayedBy(t *testing.T) {
	for _, c := range []struct {
		from, to events.Seq
		old, new string
		seq      events.Seq // 0 for the honest ledger
		says     string
	}{
		{},
		{2, 2, `"budget":7`, `"budget":6`, 5, "more than 6 points"},
		{2, 2, `"most":4`, `"most":2`, 5, "more than 2 in one"},
		{2, 14, `"points":1.5`, `"points":2`, 12, "by the rules it heals"},
		{2, 2, `"points":1.5`, `"points":1.25`, 2, "cannot have the house rules"},
		{2, 2, `"id":"magic"`, `"id":"psyche"`, 2, "cannot have the house rules"},
		{2, 2, `"damage":3`, `"damage":2`, 7, "was in force"},
		{5, 5, `"magic"`, `"luck"`, 5, "no attribute"},
		{8, 8, `"total":5`, `"total":2`, 8, "but the rules give"},
		{13, 13, `"move":"Hex"`, `"move":"Bow"`, 13, "was in force"},
		{14, 14, `"budget":7`, `"budget":9`, 14, "budget cannot change"},
		{14, 14, `"name":"Magic"`, `"name":"Luck"`, 14, "extra_attributes cannot change"},
		{14, 14, `"role":"gm","id":"ann"`, `"role":"player","id":"joey"`, 14, "could not have sent"},
		{15, 15, `"damage":3`, `"damage":2`, 15, "was in force"},
		{20, 20, `"magic"`, `"luck"`, 20, "no attribute"},
	} {
		report, err := audit.Verify(strings.NewReader(forgeIn(t, "house.jsonl", c.from, c.to, c.old, c.new)), nil)
		if f := report.Finding; err != nil || (f == nil) != (c.seq == 0) || f != nil && (f.Seq != c.seq || !strings.Contains(f.Text, c.says)) {
			t.Errorf("%s as %s: got %+v, %v; want seq %d and %q", c.old, c.new, f, err, c.seq, c.says)
		}
	}
}
