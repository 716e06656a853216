package text

import (
	"larpledger/rules"
	"larpledger/rules/sop"
)

// TickCause tells why there was a tick: it fell due, or a GM called it.
func TickCause(scheduled bool, by Text) Text {
	if scheduled {
		return Tell("It was time for the daily healing.")
	}
	return Tell("{name} called a day’s healing.", With("name", by))
}

// OneOfDays tells of one of several ticks that a GM called at once.
func OneOfDays(by Text, day, days int) Text {
	return Tell("{name} called a day’s healing: day {day} of {days}.", With("name", by), With("day", day), With("days", days))
}

// Healed is one character's part of a tick.
type Healed struct {
	Who    Text
	Amount int
}

// A Corrected is a part of a tick that has changed since it was recorded.
type Corrected struct {
	Healed
	Was int
}

// TickCorrected lists the characters whom a tick now heals by a different amount than when it was recorded, or is empty.
func TickCorrected(corrected []Corrected) Text {
	parts := make([]Text, len(corrected))
	for i, c := range corrected {
		parts[i] = Tell("{name} {amount} (not {before})", With("name", c.Who), With("amount", c.Amount), With("before", c.Was))
	}
	// TRANSLATORS: "It" is a day's healing. {list} is such as "Joey 2 (not 1) and Sal 0 (not 1)".
	return If(len(parts) > 0, AfterCorrections(Tell("it heals {list}.", With("list", List(parts)))))
}

// TickHealed lists whom a tick healed, or is empty.
func TickHealed(healed []Healed) Text {
	parts := make([]Text, len(healed))
	for i, h := range healed {
		parts[i] = h.Who + " " + Number(h.Amount)
	}
	// TRANSLATORS: "It" is a day's healing. {list} is such as "Joey 2 and Sal 1".
	return If(len(parts) > 0, Tell("It healed {list}.", With("list", List(parts))))
}

var multipliers = map[int]Message{2: "term of a sum|× 2 for resting all day", 3: "term of a sum|× 3 in hospital"}

// TickPart gives the arithmetic of what a tick healed a character. before is the character's health just before the tick.
func TickPart(house sop.House, who Text, status rules.Status, before sop.Health, healed int) Text {
	switch {
	case status == rules.Dead:
		return Tell("{name} is dead, and heals nothing.", With("name", who))
	case before.Damage == 0:
		return Tell("{name} is unhurt.", With("name", who))
	}
	rate := halves(house.Healing.HalfPointsADay(before.Max.Endurance))
	sum := Join(" ",
		Tell("term of a sum|{rate} a day for {attribute} {value}", With("rate", rate), With("attribute", Attribute(house.Attribute(sop.Endurance))), With("value", before.Max.Endurance)),
		Tell(multipliers[before.Multiplier()]),
		If(before.HalfPoint, Tell("term of a sum|+ ½ carried")))
	if house.Healing.Tick(before).HalfPoint {
		sum = Tell("{sum}, and ½ is carried on", With("sum", sum))
	}
	return Count(before.Damage, "{name} heals {amount} of {count} damage: {sum}.", "{name} heals {amount} of {count} damage: {sum}.",
		With("name", who), With("amount", healed), With("sum", sum))
}

// halves writes a number of half points, such as "1½".
func halves(n int) Text { return If(n != 1, Number(n/2)) + If(n%2 == 1, "½") }

// AfterCorrections introduces a sentence that says how something stands once corrections to the past are applied.
func AfterCorrections(now Text) Text { return Explained(Tell("After corrections"), now) }
