package decide

import (
	"maps"
	"slices"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/rules/flip"
	"larpledger/rules/plain"
)

// spellTrait returns a name by which the rules find a typed Trait on c's sheet, as
// it was at a time or else as it is now. They match more strictly than people
// type, and cannot change without changing stored results.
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

// spellTraits is spellTrait for an adjust. One that names two spellings means
// both, as when it removes one and adds the other.
func (t *turn) spellTraits(changes flip.Traits, c *projections.Character, at events.Time) {
	for _, typed := range slices.Sorted(maps.Keys(changes)) {
		spelled := t.spellTrait(typed, c, at)
		if _, named := changes[spelled]; !named {
			changes[spelled] = changes[typed]
			delete(changes, typed)
		}
	}
}
