package text

import "larpledger/rules/sop"

// PlayEjected tells an ejected player why they cannot play.
const PlayEjected Text = "You have been ejected from the game, and can only read. A GM can enter a dispute for you."

// Unseen is the label of a character who hides, and chooses no other label.
const Unseen = "Someone unseen"

// WearsBadge tells which badge a new character was given.
func WearsBadge(who Text, badge int) Text { return Say("%s wears badge %d.", who, badge) }

var attributeNames = map[sop.Attribute]Message{sop.Warfare: "Warfare", sop.Strength: "Strength", sop.Endurance: "Endurance", sop.Psyche: "Psyche"}

// AttributeName returns an attribute's name in c's language.
func (c Catalogue) AttributeName(a sop.Attribute) Text { return c.Say(attributeNames[a]) }
