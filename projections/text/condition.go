package text

import "larpledger/events"

// Length writes a length of time in its two largest units, such as "1 hour 30 minutes".
func Length(d events.Duration) Text {
	days, hours, minutes, seconds := int(d/day), int(d%day/events.Hour), int(d%events.Hour/events.Minute), int(d%events.Minute/events.Second)
	var parts []Text
	for _, part := range []Text{
		If(days > 0, Count(days, "length of time|{count} day", "{count} days")),
		If(hours > 0, Count(hours, "length of time|{count} hour", "{count} hours")),
		If(minutes > 0, Count(minutes, "length of time|{count} minute", "{count} minutes")),
		If(seconds > 0, Count(seconds, "length of time|{count} second", "{count} seconds")),
	} {
		if part != "" && len(parts) < 2 {
			parts = append(parts, part)
		}
	}
	if parts == nil {
		return Tell("length of time|under a second")
	}
	return Join(" ", parts...)
}

const day = 24 * events.Hour

var everyUnit = map[events.Duration]Message{day: "every day", events.Hour: "every hour", events.Minute: "every minute", events.Second: "every second"}

// every says how often something happens.
func every(d events.Duration) Text {
	if whole := everyUnit[d]; whole != "" {
		return Tell(whole)
	}
	// TRANSLATORS: {length} is such as "5 minutes" or "1 hour 30 minutes".
	return Tell("every {length}", With("length", Length(d)))
}

// ConditionSet tells that a GM put someone under a condition.
func ConditionSet(by, who Text, d *events.ConditionSet) Text {
	// TRANSLATORS: {condition} starts with the condition's name in quotation marks, and ends with its own full stop.
	return Tell("{name} gave {character} the condition {condition}", With("name", by), With("character", who), With("condition", ConditionSummary(d)))
}

// ConditionSummary gives a condition's name, how long it lasts, what it does, and its words.
func ConditionSummary(d *events.ConditionSet) Text {
	name := With("condition", Quote(d.Name))
	lasts := Tell("{condition}, until it is ended", name)
	if d.Lasts != 0 {
		// TRANSLATORS: {length} is such as "1 hour 30 minutes".
		lasts = Tell("{condition}, for {length}", name, With("length", Length(d.Lasts)))
	}
	does := Join("; ",
		If(d.Helpless, Tell("a character’s state|helpless")),
		If(d.Modifier != 0, Tell("{modifier} in every contest", With("modifier", Signed(d.Modifier)))),
		// TRANSLATORS: {often} is such as "every hour" or "every 5 minutes".
		If(d.Damage != 0, Count(d.Damage, "{count} damage {often}", "{count} damage {often}", With("often", every(d.Every)))))
	return Sentences(Explained(lasts, does)+".", If(d.Text != "", lastWords(d.Text)))
}

// ConditionEnded tells that a GM ended a condition.
func ConditionEnded(by, who Text, name string) Text {
	return Tell("{name} ended {character}’s condition {condition}", With("name", by), With("character", who), With("condition", Quote(name))) + stopAfter(name)
}

// Dose tells of one dose of a condition.
func Dose(who Text, amount int, name string, number, of int) Text {
	return Count(amount,
		"{name} took {count} damage from {condition}: dose {number} of {doses}.", "{name} took {count} damage from {condition}: dose {number} of {doses}.",
		With("name", who), With("condition", Quote(name)), With("number", number), With("doses", of))
}

// DoseForTheDead tells of a dose that did nothing.
func DoseForTheDead(who Text, name string) Text {
	return Tell("A dose of {condition} fell due, and did nothing: {name} is dead.", With("condition", Quote(name)), With("name", who))
}

// DoseFallsAway says why a dose does not count, though nobody has ruled on the dose itself.
var DoseFallsAway = Tell("It does not count: by a ruling, the condition was not in force then.")
