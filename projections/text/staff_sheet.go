package text

import "larpledger/rules/flip"

// WearsBadge tells which badge a new character was given.
func WearsBadge(who Text, badge int) Text { return Say("%s wears badge %d.", who, badge) }

// NearTrait warns that a typed Trait may be a typo for a Trait on the sheet.
func NearTrait(who Text, typed, near string, rating int) Text {
	return Say("%s has no Trait %s, so it is rated %d. Was %s meant, which is rated %d?", who, Quote(typed), flip.DefaultRating, Quote(near), rating)
}

// NearAdjustedTrait warns that a Trait in an adjustment may be a typo for a Trait that the character has.
func NearAdjustedTrait(who Text, typed, near string, rating int) Text {
	return Say("%s has no Trait %s so far. Was %s meant, which stays at %d?", who, Quote(typed), Quote(near), rating)
}

// forStaff lists the changes that only staff are told of.
func (u Unquoted) forStaff() Text {
	return Join("; ",
		If(u.Notes, "notes changed"), If(u.Player, "player changed"), If(u.Powers, "power cards changed"), If(u.Erased, "the player’s real name erased"))
}
