package secrets

import (
	"strings"
	"testing"
)

// Stores and backups hold this form, and the first release reads it as a plain map.
func TestSettledNamesKeepTheFirstForm(t *testing.T) {
	const first = `{"joey":"Tom","sal":"Philippa"}`
	record, err := Value[nameRecord]{}.decode([]byte(first))
	if err != nil {
		t.Fatal(err)
	}
	if settled, err := encode(record); string(settled) != first {
		t.Errorf("got %s, %v, want %s", settled, err, first)
	}
	record.stage(NameChange{First: 1, Names: map[string]string{"sal": ""}})
	staged, err := encode(record)
	if _, refusal := (Value[map[string]string]{}).decode(staged); refusal == nil || !strings.Contains(refusal.Error(), "need a newer larpledger") {
		t.Errorf("as a plain map, %s (%v) reads with %v, want a refusal that names its cause", staged, err, refusal)
	}
}
