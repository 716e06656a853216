package flip_test

import (
	"fmt"
	"testing"

	"larpledger/rules/flip"
)

func TestParseCoins(t *testing.T) {
	for text, want := range map[string]string{
		"H T": "[H T]", "tht": "[T H T]", "Heads, tail": "[H T]", "": "[]", "-": "[]", "H X T": "[]", "H 2": "[]",
	} {
		if got, err := flip.ParseCoins(text); fmt.Sprint(got) != want || (err != nil) != (want == "[]") {
			t.Errorf("ParseCoins(%q) = %v, %v; want %s", text, got, err, want)
		}
	}
}
