package decide

import (
	"maps"
	"slices"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/rules/flip"
	"larpledger/rules/plain"
)

// spellTrait returns the spelling under which the rules will find a typed Trait on c's sheet. It prefers
// the sheet at the given time to the present sheet. The rules match names more strictly than people type
// them, and that cannot be relaxed without changing stored results.
func (t *turn) spellTrait(typed string, c *projections.Character, at events.Time) string {
	if typed == "" {
		return ""
	}
	for _, reading := range []projections.Reading{t.Game.Now(), t.Game.Now().At(at)} {
		traits := reading.State(c).Traits
		if _, found := traits.Rating(typed); !found {
			typed = plain.Respell(typed, slices.Collect(maps.Keys(traits)))
		}
	}
	return typed
}

// lacksTrait reports whether a side names a Trait that is not on its character's sheet.
func (t *turn) lacksTrait(side *events.Side) bool {
	_, has := t.Game.Now().State(t.Game.Character(side.Character)).Traits.Rating(side.Trait)
	return side.Trait != "" && !has
}

// spellTraits respells the Traits of an adjustment, as spellTrait does. If the adjustment has two
// spellings of one Trait, both are kept: it may remove one spelling and add the other.
func (t *turn) spellTraits(changes flip.Traits, c *projections.Character, at events.Time) {
	for _, typed := range slices.Sorted(maps.Keys(changes)) {
		spelled := t.spellTrait(typed, c, at)
		if _, named := changes[spelled]; !named {
			changes[spelled] = changes[typed]
			delete(changes, typed)
		}
	}
}
