package text

import (
	"cmp"

	"larpledger/events"
)

// Owned returns "Ben’s ruling", or "someone’s ruling" if owner is empty.
func Owned(owner, thing Text) Text { return cmp.Or(owner, "someone") + "’s " + thing }

// ContestTitle names a contest. Its opponent is a character, or else an obstacle or a difficulty.
func ContestTitle(actor, opponent Text, betweenCharacters bool) Text {
	if betweenCharacters {
		return Owned(actor, "fight with "+opponent)
	}
	return Owned(actor, "try against "+opponent)
}

// DisputeTitle names a dispute. about is the title of what is in dispute, and may be empty.
func DisputeTitle(raiser Text, appeal bool, about Text) Text {
	if appeal {
		return Owned(raiser, "appeal") + If(about != "", " against "+about)
	}
	return Owned(raiser, "dispute") + If(about != "", " about "+about)
}

// RulingTitle names a ruling. about is the title or the name of what was ruled on, and may be empty.
func RulingTitle(by Text, kind events.RulingKind, about Text) Text {
	switch {
	case kind == events.Strike:
		return Owned(by, "striking of words") + If(about != "", " from "+about)
	case kind == events.Revoke:
		return Owned(by, "undoing of "+cmp.Or(about, "a ruling"))
	case kind == events.Decree && about == "":
		return Owned(by, "announcement")
	}
	return Owned(by, "ruling") + If(about != "", " on "+about)
}
