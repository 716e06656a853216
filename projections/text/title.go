package text

import (
	"cmp"

	"larpledger/events"
)

// A title is a noun phrase that says what an entry was. It stands as a heading, inside a sentence, or inside another title.

// owner is the {name} of a title. The name may be hidden.
func owner(name Text) Argument { return With("name", cmp.Or(name, Tell("in place of a name|someone"))) }

// Titled returns a title that takes only a {name}, which may be empty.
func Titled(title Message, name Text) Text { return Tell(title, owner(name)) }

// TitledAbout returns the second title if the entry is about something, which that title calls {about}, and else the first.
func TitledAbout(alone, withAbout Message, name, about Text) Text {
	if about == "" {
		return Titled(alone, name)
	}
	return Tell(withAbout, owner(name), With("about", about))
}

// ContestTitle names a contest. Its opponent is a character, or else an obstacle or a difficulty.
func ContestTitle(actor, opponent Text, betweenCharacters bool) Text {
	if betweenCharacters {
		return Tell("title|{name}’s fight with {opponent}", owner(actor), With("opponent", opponent))
	}
	return Tell("title|{name}’s try against {opponent}", owner(actor), With("opponent", opponent))
}

// DisputeTitle names a dispute. about is the title of what is in dispute, and may be empty.
func DisputeTitle(raiser Text, appeal bool, about Text) Text {
	// TRANSLATORS: {about} is another title, which is never declined. Put it in brackets if you need to.
	if appeal {
		return TitledAbout("title|{name}’s appeal", "title|{name}’s appeal against {about}", raiser, about)
	}
	return TitledAbout("title|{name}’s dispute", "title|{name}’s dispute about {about}", raiser, about)
}

// RulingTitle names a ruling. about is the title or the name of what was ruled on, and may be empty.
func RulingTitle(by Text, kind events.RulingKind, about Text) Text {
	// TRANSLATORS: {about} is a name or another title, which is never declined. Put it in brackets if you need to.
	switch {
	case kind == events.Strike:
		return TitledAbout("title|{name}’s striking of words", "title|{name}’s striking of words from {about}", by, about)
	case kind == events.Revoke:
		return TitledAbout("title|{name}’s undoing of a ruling", "title|{name}’s undoing of {about}", by, about)
	case kind == events.Decree && about == "":
		return Titled("title|{name}’s announcement", by)
	}
	return TitledAbout("title|{name}’s ruling", "title|{name}’s ruling on {about}", by, about)
}
