package text

import (
	"maps"
	"slices"

	"larpledger/events"
	"larpledger/rules"
	"larpledger/rules/flip"
	"larpledger/rules/sop"
)

// Condition lists the state on a sheet, a fact at a time. health is nil where the rule set has none.
func Condition(status rules.Status, health *sop.Health, traits flip.Traits) (facts []Text) {
	if health != nil {
		now := health.Current()
		facts = append(facts,
			Say("Warfare %d", now.Warfare),
			Say("Strength %d of %d", now.Strength, health.Max.Strength),
			Say("Endurance %d of %d", now.Endurance, health.Max.Endurance),
			Say("Psyche %d", now.Psyche))
		if health.Unconscious() {
			facts = append(facts, "unconscious")
		} else if health.Wounded() {
			facts = append(facts, "wounded")
		}
		if health.Care != sop.NoCare {
			facts = append(facts, Plain(string(health.Care)))
		}
	}
	facts = append(facts, ratings(traits)...)
	if status != rules.Playing || len(facts) == 0 {
		facts = append(facts, Plain(string(status)))
	}
	return facts
}

func ratings(traits flip.Traits) (rated []Text) {
	for _, trait := range slices.Sorted(maps.Keys(traits)) {
		rated = append(rated, Say("%s %d", Name(trait), traits[trait]))
	}
	return rated
}

// Change puts a sheet before and after a correction on one line.
func Change(who, before, after Text) Text { return Say("%s: %s → %s", who, before, after) }

// Underspent warns of a human who has points left.
func Underspent(who Text, points int) Text {
	return Say("%s spends %d of a human's %d points.", who, points, sop.HumanBudget)
}

// NearTrait warns that a typed Trait may be a typo for a Trait on the sheet.
func NearTrait(who Text, typed, near string, rating int) Text {
	return Say("%s has no Trait %s, so it is rated %d. Was %s meant, which is rated %d?", who, Quote(typed), flip.DefaultRating, Quote(near), rating)
}

// NearAdjustedTrait warns that a Trait in an adjustment may be a typo for a Trait that the character has.
func NearAdjustedTrait(who Text, typed, near string, rating int) Text {
	return Say("%s has no Trait %s so far. Was %s meant, which stays at %d?", who, Quote(typed), Quote(near), rating)
}

// A Profile is what staff know of a character, for telling how it was changed.
type Profile struct {
	Name            string
	Badge           int
	Unlisted, Human bool
	Health          *sop.Health
	Traits          flip.Traits // where there is no Health
}

// ProfileOf returns a character as it was cast.
func ProfileOf(p *events.Profile) Profile {
	out := Profile{Name: p.Name, Badge: p.Badge, Unlisted: p.Unlisted, Human: p.Human, Traits: p.Traits}
	if p.Attributes != nil {
		out.Health = new(sop.Unhurt(sop.Attributes(*p.Attributes)))
	}
	return out
}

// Unquoted says which other parts of a character were changed. Those parts are too long or too private to quote.
type Unquoted struct {
	Name, Notes, Player, Powers bool
	Erased                      bool // the player's real name
}

// Difference tells how a character was changed, or is empty if it was not.
func Difference(before, after Profile, also Unquoted) Text {
	changes := Changes(before, after, also)
	return If(changes != "", Say("%s: %s.", Name(before.Name), changes))
}

// Changes lists what changed, without the character's name that [Difference] puts first.
func Changes(before, after Profile, also Unquoted) Text {
	parts := []Text{If(also.Name, "name changed")}
	was := before.facts()
	for i, fact := range after.facts() {
		parts = append(parts, If(fact != was[i], Say("%s from %s to %s", fact.label, was[i].value, fact.value)))
	}
	parts = append(parts, If(also.Notes, "notes changed"), If(also.Player, "player changed"), If(also.Powers, "power cards changed"))
	return Join("; ", append(parts, If(also.Erased, "the player’s real name erased"))...)
}

type fact struct{ label, value Text }

var yesNo = map[bool]Text{true: "yes", false: "no"}

func (p Profile) facts() []fact {
	facts := []fact{{"name", Name(p.Name)}, {"badge", Number(p.Badge)}, {"unlisted", yesNo[p.Unlisted]}, {"human", yesNo[p.Human]}}
	h := p.Health
	if h == nil {
		return append(facts, fact{"Traits", "(" + Join("; ", ratings(p.Traits)...) + ")"})
	}
	return append(facts,
		fact{"Warfare", Number(h.Max.Warfare)}, fact{"Strength", Number(h.Max.Strength)},
		fact{"Endurance", Number(h.Max.Endurance)}, fact{"Psyche", Number(h.Max.Psyche)},
		fact{"damage", Number(h.Damage)}, fact{"care", Plain(string(h.Care))},
		fact{"wounded", yesNo[h.Wounded()]}, fact{"unconscious", yesNo[h.Unconscious()]},
	)
}
