package text

import (
	"strconv"
	"strings"

	"larpledger/projections"
)

// This file has the words that the program offers in place of typed ones. A ledger
// stores them in English, like anything typed, and they are translated when shown.

const (
	// Unseen is the label of a character who hides, and chooses no other label.
	Unseen = "Someone unseen"
	// NoTrait is the Trait of a side that picks none. An empty one would accept the Trait that was proposed.
	NoTrait = "No Trait"
	// KillingBlow is the text of a player's call that asks for a killing blow. It is
	// also the reason that is offered to the GM who grants one.
	KillingBlow = "A killing blow."

	// Outnumbered is the text of the call that a player makes when several challenge them at once.
	Outnumbered = "Several against one. Should the numbers count?"
	// DummySwings is what the dummy says that it does in a practice, with a move that does harm.
	DummySwings = "I swing back"
	// DummyResists is what the dummy says otherwise.
	DummyResists = "I stand firm"
)

// Label marks the label that hides a character.
func Label(stored string) Text {
	if stored == Unseen {
		return Tell(Unseen)
	}
	return Name(stored)
}

// Trait marks the Trait that a side played.
func Trait(stored string) Text {
	if stored == NoTrait {
		return Tell(NoTrait)
	}
	return Name(stored)
}

// QuotedLabel is [Label] in quotation marks.
func QuotedLabel(stored string) Text {
	if stored == Unseen {
		return quoted(Tell(Unseen))
	}
	return Quote(stored)
}

// SlipReason is the reason that is stored when a paper slip names a winner and gives no reason.
func SlipReason(slip int) string { return slipPrefix + strconv.Itoa(slip) }

const slipPrefix = "Slip "

// Reason quotes the words that were given for a ruling, a call or the like.
func Reason(stored string) Text { return quoted(BareReason(stored)) }

// BareReason is [Reason] without quotation marks.
func BareReason(stored string) Text {
	switch stored {
	case KillingBlow:
		return Tell(KillingBlow)
	case Outnumbered:
		return Tell(Outnumbered)
	}
	if slip, err := strconv.Atoi(strings.TrimPrefix(stored, slipPrefix)); err == nil && stored == SlipReason(slip) {
		// TRANSLATORS: A numbered paper slip, on which a fight was noted.
		return Tell("Slip {number}", With("number", slip))
	}
	return typedWords(stored)
}

// TRANSLATORS: Stands in place of words that a GM has removed.
var struck = Tell(projections.Struck)
