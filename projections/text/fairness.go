package text

import "math"

// TRANSLATORS: What was drawn. It is the {things} of the three sentences about whether the draws were fair.
var (
	Cards = Tell("what was drawn|cards")
	Coins = Tell("what was drawn|coins")
)

// TooFew says that a sample is too small to test.
func TooFew(what Text, needed, count int) Text {
	// TRANSLATORS: {things} is "cards" or "coins", and is never declined. Put it in brackets if you need to.
	return Tell("Too few to tell: it takes {needed} {things}, and there are {number}.", With("needed", needed), With("things", what), With("number", count))
}

// Unusual says that a sample strays further than chance usually does.
func Unusual(what Text) Text {
	return Tell("Unusual: fair {things} stray this far in fewer than 1 game in 100. That is a reason to look, not proof.", With("things", what))
}

// AsExpected says that a sample is normal for fair draws. p is the probability of straying at least as far.
func AsExpected(what Text, p float64) Text {
	return Tell("As expected: fair {things} stray this far in about {number} games in 100.", With("things", what), With("number", int(math.RoundToEven(100*p))))
}
