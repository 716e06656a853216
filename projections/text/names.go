package text

import (
	"cmp"
	"strings"

	"larpledger/events"
	"larpledger/rules/flip"
	"larpledger/rules/sop"
)

// This file names the things of the rulebooks, and the parties that have no name.

// What a view calls the parties that have no name.
const (
	TheAdmin      = "The admin"
	TheServer     = "The server"
	TheDifficulty = "the difficulty"
)

// TRANSLATORS: Stands wherever a name could, so word each sentence that takes a {name} to need no other case or gender.
var (
	AGM         = Tell("in place of a name|A GM")
	SomeoneElse = Tell("in place of a name|someone else") // a character whom the reader may not learn of
)

// AsAdmin names a GM who acted with the admin's login.
func AsAdmin(name string) string { return name + asAdmin }

const asAdmin = " (as the admin)"

// Admin returns [TheAdmin], or a name from [AsAdmin], as a text that can be translated.
func Admin(called string) Text {
	if name, isGM := strings.CutSuffix(called, asAdmin); isGM {
		return Tell("{name}"+asAdmin, With("name", name))
	}
	return standIn(Tell("in place of a name|the admin"))
}

var roles = map[events.Role]Message{
	events.Player: "role|a player", events.GM: "role|a GM", events.Auditor: "role|an auditor", events.Admin: "role|the admin",
}

// ARole returns a role with its article.
func ARole(role events.Role) Text { return Tell(roles[role]) }

var weaponNames = map[sop.Weapon]Message{
	sop.Fists: "weapon|fists", sop.Other: "weapon|knife or club", sop.Sword: "weapon|sword", sop.Firearm: "weapon|firearm",
}

// WeaponName returns a weapon in words, or "" for none.
func WeaponName(w sop.Weapon) Text { return cmp.Or(Tell(weaponNames[w]), Plain(string(w))) }

var (
	rankNames = map[string]Message{"A": "playing card|ace", "J": "playing card|jack", "Q": "playing card|queen", "K": "playing card|king"}
	suitNames = map[string]Message{"S": "suit|spades", "H": "suit|hearts", "D": "suit|diamonds", "C": "suit|clubs"}
)

// CardName returns a card in words, with its article: "the 7 of hearts", "a joker".
func CardName(card sop.Card) Text {
	// TRANSLATORS: {rank} is a figure, or ace, jack, queen or king. Leave out the article if it would depend on the rank.
	switch rank := With("rank", cmp.Or(Tell(rankNames[card.Rank()]), Plain(card.Rank()))); {
	case card == sop.Joker:
		return Tell("playing card|a joker")
	case card.Suit() != "":
		return Tell("playing card|the {rank} of {suit}", rank, With("suit", suitNames[card.Suit()]))
	case card.Rank() == "A" || card.Rank() == "8":
		return Tell("playing card|an {rank}", rank)
	default:
		return Tell("playing card|a {rank}", rank)
	}
}

// FaceName returns "heads" or "tails".
func FaceName(face flip.Face) Text {
	if face == flip.Heads {
		return Tell("side of a coin|heads")
	}
	return Tell("side of a coin|tails")
}

// PowerCard names a power card by its colour and its name.
func PowerCard(color sop.Color, name string) Text {
	// TRANSLATORS: A power card. This is the {card} of other sentences, where it is mostly the object.
	if color == sop.Red {
		return Tell("the red card {name}", With("name", Quote(name)))
	}
	return Tell("the white card {name}", With("name", Quote(name)))
}

// SomePowerCard stands for a card that the ledger does not have.
var SomePowerCard = Tell("a power card")
