package sop_test

import (
	"fmt"
	"testing"

	"larpledger/rules/sop"
)

func TestParseCards(t *testing.T) {
	for text, want := range map[string]string{
		"9C 4S": "[9C 4S]", "9, 4": "[9 4]", "King of Spades then ace ♥": "[KS AH]", "7.0": "[7]", "🃏 and ٧": "[JOKER 7]",
		"": "[]", "of": "[]", "9 spoons": "[]", "joker of hearts": "[]",
	} {
		if got, err := sop.ParseCards(text); fmt.Sprint(got) != want || (err != nil) != (want == "[]") {
			t.Errorf("ParseCards(%q) = %v, %v; want %s", text, got, err, want)
		}
	}
}

func TestParseRound(t *testing.T) {
	for typed, want := range map[[2]string]sop.Round{
		{"7h", "k"}: {Actor: "7H", Opponent: "K"}, {"7", "7"}: {Actor: "7", Opponent: "7"}, {"joker", "JOKER"}: {Actor: sop.Joker, Opponent: sop.Joker},
		{"7h", "7♥"}: {}, {"7", "1"}: {}, {"", "7"}: {},
	} {
		if got, err := sop.ParseRound(typed[0], typed[1]); got != want || (err != nil) != (want == sop.Round{}) {
			t.Errorf("ParseRound(%q) = %v, %v; want %v", typed, got, err, want)
		}
	}
}
