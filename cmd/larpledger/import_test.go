package main

import (
	"testing"

	"github.com/go-json-experiment/json"
)

func TestImportIsToldInSentences(t *testing.T) {
	var answer imported
	err := json.Unmarshal([]byte(`{"created": 2, "updated": 0, "unchanged": 1, "affected": [52], "left_out": ["joey", "kim"],
		"columns": [{"heading": "Rolle", "field": "Name"}, {"heading": "Schuh", "field": "-"}],
		"warnings": [{"row": 0, "column": "", "message": "one"}, {"row": 4, "column": "STR", "message": "two"}],
		"changes": [{"character": "sal", "text": "Sal: damage from 0 to 2."}],
		"overruled": [{"slip": 7, "by_rules": "By the rules Joey would have won."}]}`), &answer)
	if err != nil {
		t.Fatal(err)
	}
	want := `2 created, 0 updated, 1 unchanged.
Sal: damage from 0 to 2.
The winner of slip 7 stands as played. By the rules Joey would have won.
The result of contest 52 is in doubt, and waits for a ruling.
Not in the file, and left as they are: joey, kim.
The column "Rolle" is read as Name.
This was a dry run: nothing was stored.
`
	if got := answer.String(); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	if file, cell := describeFault("a.csv", answer.Warnings[0]), describeFault("a.csv", answer.Warnings[1]); file != "a.csv: one" || cell != "a.csv, row 4, column STR: two" {
		t.Errorf("got %q and %q", file, cell)
	}
}
