package text

import (
	"cmp"
	"maps"
	"slices"

	"larpledger/events"
	"larpledger/rules"
	"larpledger/rules/flip"
	"larpledger/rules/sop"
)

// TRANSLATORS: The character's gender is unknown, so choose a noun, or a word that does not change.
const (
	unconscious Message = "a character’s state|unconscious"
	wounded     Message = "a character’s state|wounded"
)

// TRANSLATORS: The character's gender is unknown, so choose a noun, or a word that does not change.
var (
	statuses = map[rules.Status]Message{
		rules.Playing: "a character’s state|playing", rules.Dead: "a character’s state|dead", rules.Ejected: "a character’s state|ejected",
	}
	careNames = map[sop.Care]Message{sop.NoCare: "kind of care|none", sop.Resting: "kind of care|resting", sop.Hospital: "kind of care|hospital"}
)

const damageLabel Message = "part of a sheet|damage"

// Status says whether a character is playing, dead or ejected.
func Status(status rules.Status) Text { return cmp.Or(Tell(statuses[status]), Plain(string(status))) }

// Condition lists the state on a sheet, a fact at a time. health is its [Health], where the rule set has that.
func Condition(status rules.Status, health []Text, traits flip.Traits) []Text {
	facts := slices.Concat(health, ratings(traits))
	if status != rules.Playing || len(facts) == 0 {
		facts = append(facts, Status(status))
	}
	return facts
}

// Health lists a character's attributes, wounds and care, a fact at a time. It is empty if health is nil.
func Health(house sop.House, health *sop.Health) (facts []Text) {
	if health == nil {
		return nil
	}
	for _, a := range house.Attributes {
		name, left := Attribute(a), health.Current().Of(a.ID)
		if a.ID == sop.Strength || a.ID == sop.Endurance { // which take the damage
			facts = append(facts, Tell("{attribute} {left} of {most}", With("attribute", name), With("left", left), With("most", health.Max.Of(a.ID))))
		} else {
			facts = append(facts, name+" "+Number(left))
		}
	}
	if health.Unconscious() {
		facts = append(facts, Tell(unconscious))
	} else if health.Wounded() {
		facts = append(facts, Tell(wounded))
	}
	if health.Care != sop.NoCare {
		facts = append(facts, Tell(careNames[health.Care]))
	}
	return facts
}

func ratings(traits flip.Traits) (rated []Text) {
	for _, trait := range slices.Sorted(maps.Keys(traits)) {
		rated = append(rated, Name(trait)+" "+Number(traits[trait]))
	}
	return rated
}

// Change puts a sheet before and after a correction on one line.
func Change(who, before, after Text) Text { return Explained(who, before+" → "+after) }

// Underspent warns of a human who has points left.
func Underspent(who Text, spent, budget int) Text {
	return Count(budget, "{name} spends {spent} of a human's {count} point.", "{name} spends {spent} of a human's {count} points.", With("name", who), With("spent", spent))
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
func Difference(house sop.House, before, after Profile, also Unquoted) Text {
	changes := Changes(house, before, after, also)
	return If(changes != "", Explained(Name(before.Name), changes)+".")
}

// Changes lists what changed, without the character's name that [Difference] puts first.
func Changes(house sop.House, before, after Profile, also Unquoted) Text {
	parts := []Text{If(also.Name, Tell("a change to a sheet|name changed"))}
	was := before.facts(house)
	for i, fact := range after.facts(house) {
		if fact != was[i] {
			// TRANSLATORS: "{what}: {before} → {after}" will do.
			parts = append(parts, Tell("a change to a sheet|{what} from {before} to {after}", With("what", fact.label), With("before", was[i].value), With("after", fact.value)))
		}
	}
	return Join("; ", append(parts, also.forStaff())...)
}

type fact struct{ label, value Text }

var yesNo = map[bool]Text{true: Tell("yes"), false: Tell("no")}

func (p Profile) facts(house sop.House) []fact {
	// Only staff are told of a change to the name, to unlisted or to human.
	facts := []fact{{"name", Name(p.Name)}, {Tell("part of a sheet|badge"), Number(p.Badge)}, {"unlisted", yesNo[p.Unlisted]}, {"human", yesNo[p.Human]}}
	h := p.Health
	if h == nil {
		return append(facts, fact{Tell("Traits"), "(" + Join("; ", ratings(p.Traits)...) + ")"})
	}
	for _, a := range house.Attributes {
		facts = append(facts, fact{Attribute(a), Number(h.Max.Of(a.ID))})
	}
	return append(facts,
		fact{Tell(damageLabel), Number(h.Damage)}, fact{Tell("part of a sheet|care"), Tell(careNames[h.Care])},
		fact{Tell(wounded), yesNo[h.Wounded()]}, fact{Tell(unconscious), yesNo[h.Unconscious()]},
	)
}
