package text

import "larpledger/rules/sop"

// The words of [sop.Rulebook] are messages, each with one of these contexts. A game's own words are typed, and are never translated.
const (
	attributeContext = "attribute|"
	moveContext      = "button for a move in a fight|"
	actionContext    = "what a fighter says|"
)

// RulebookMessages lists the messages that are made from the rulebook, and so are no constants.
func RulebookMessages() (messages []Message) {
	for _, a := range sop.Rulebook.Attributes {
		messages = append(messages, Message(attributeContext+a.Name))
	}
	for _, m := range sop.Rulebook.Moves {
		messages = append(messages, Message(moveContext+m.Name), Message(actionContext+m.Action))
	}
	return messages
}

// Attribute returns what a game calls an attribute, or "" for none.
func Attribute(a sop.Named) Text {
	if a.Own || a.Name == "" {
		return Name(a.Name)
	}
	return Tell(Message(attributeContext + a.Name))
}

// Move returns what a game calls a move.
func Move(m sop.Move) Text {
	if m.Own() {
		return Name(m.Name)
	}
	return Tell(Message(moveContext + m.Name))
}

// Action quotes what a side said that it does. The actions of the rulebook's moves and of the dummy are translated.
func Action(stored string) Text {
	for _, m := range sop.Rulebook.Moves {
		if stored == m.Action {
			return quoted(Tell(Message(actionContext + m.Action)))
		}
	}
	switch stored {
	case DummySwings:
		return quoted(Tell(actionContext + DummySwings))
	case DummyResists:
		return quoted(Tell(actionContext + DummyResists))
	}
	return Quote(stored)
}
