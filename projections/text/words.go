package text

import (
	"cmp"
	"strconv"
	"strings"

	"larpledger/events"
	"larpledger/rules/flip"
	"larpledger/rules/sop"
)

// mostListed is how many items a sentence lists before it counts the rest.
const mostListed = 8

// list joins items with commas and "and".
func list(items []Text) Text {
	if len(items) > mostListed {
		items = append(items[:mostListed:mostListed], Say("%d more", len(items)-mostListed))
	}
	if n := len(items); n > 1 {
		return Join(", ", items[:n-1]...) + " and " + items[n-1]
	}
	return Join("", items...)
}

// lastWords quotes someone at the end of a sentence.
func lastWords(words string) Text {
	if strings.TrimRight(words, ".?!…") != words {
		return Quote(words)
	}
	return Quote(words) + "."
}

// Because ends a sentence, quoting its cause if there is one.
func Because(cause string) Text {
	if cause == "" {
		return "."
	}
	return ": " + lastWords(cause)
}

// If returns words if they apply, and else nothing.
func If(applies bool, words Text) Text {
	if !applies {
		return ""
	}
	return words
}

// What to call the parties that have no name.
const (
	TheAdmin      = "The admin"
	TheServer     = "The server"
	TheDifficulty = "the difficulty"
)

var roles = map[events.Role]Text{events.Player: "a player", events.GM: "a GM", events.Auditor: "an auditor", events.Admin: "the admin"}

// AsAdmin names a GM who acted with the admin's login.
func AsAdmin(name string) string { return name + " (as the admin)" }

// ARole returns a role with its article.
func ARole(role events.Role) Text { return roles[role] }

// AttributeName returns an attribute as a sheet has it, or "" for none.
func AttributeName(a sop.Attribute) string { return Capitalised(string(a)) }

// WeaponName returns a weapon in words.
func WeaponName(w sop.Weapon) string {
	if w == sop.Other {
		return "knife or club"
	}
	return string(w)
}

var (
	rankNames = map[string]string{"A": "ace", "J": "jack", "Q": "queen", "K": "king"}
	suitNames = map[string]string{"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
)

// CardName returns a card in words, with its article: "the 7 of hearts", "a joker".
func CardName(card sop.Card) string {
	rank := cmp.Or(rankNames[card.Rank()], strings.ToLower(card.Rank()))
	switch {
	case card.Suit() != "":
		return "the " + rank + " of " + suitNames[card.Suit()]
	case card.Rank() == "A" || card.Rank() == "8":
		return "an " + rank
	}
	return "a " + rank
}

// FaceName returns "heads" or "tails".
func FaceName(face flip.Face) Text {
	if face == flip.Heads {
		return "heads"
	}
	return "tails"
}

// PowerCard names a power card by its colour and its name.
func PowerCard(color sop.Color, name string) Text {
	return "the " + Plain(string(color)) + " card " + Quote(name)
}

// SomePowerCard stands for a card that the ledger does not have.
const SomePowerCard Text = "a power card"

// SlipReason is the reason that is stored when a paper slip names a winner and gives no reason.
func SlipReason(slip int) string { return "Slip " + strconv.Itoa(slip) }
