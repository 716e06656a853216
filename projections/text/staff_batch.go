package text

// This file tells staff of what one command did to several entries at once. A player is told only of their own entry.

// DamageToSeveral tells of damage that several characters took at once.
func DamageToSeveral(count, amount int, cause string) Text {
	return Say("%d characters took %d damage each%s", count, amount, Because(cause))
}

// HealingOfSeveral tells of healing that several characters were given at once.
func HealingOfSeveral(count, amount int, cause string) Text {
	return Say("%d characters were healed by up to %d each%s", count, amount, Because(cause))
}

// SeveralRuledOn tells what rulings have made of the entries of several characters. It is "" if no ruling is in force.
func SeveralRuledOn(count, void, otherwise int) Text {
	if void == count {
		return "It was undone for all of them."
	}
	return Sentences(If(void > 0, Say("It was undone for %d of them.", void)), If(otherwise > 0, Say("A GM has ruled on it for %d of them.", otherwise)))
}

// RuledForSeveral follows the sentence of one of the rulings that were made for several characters at once.
func RuledForSeveral(count int) Text { return Say("The same was ruled for all %d characters.", count) }

// RoundPlayed tells of a whole round of a brawl. fighters and fallen are names.
func RoundPlayed(fighters, fallen []Text) Text {
	return Sentences(List(fighters)+" fought a round of a brawl.", If(len(fallen) > 0, Say("It knocked out %s.", List(fallen))))
}

// RuledForRound follows the sentence of one of the rulings that were made on a whole round at once.
func RuledForRound(contests int) Text {
	return Say("The same was ruled for %d contests of that round.", contests)
}

// DaysPassed tells of several ticks that a GM called at once.
func DaysPassed(by Text, days int) Text { return Say("%s called %d days’ healing.", by, days) }

// TickHealedMany is [TickHealed] for staff, when there are too many characters to name.
func TickHealedMany(characters int) Text { return Say("It healed %d characters.", characters) }

// RuledForDays follows a ruling that was made on each of several days at once.
func RuledForDays(days int) Text { return Say("The same ruling was made for %d days.", days) }

// ConditionEndedForSeveral tells staff that a GM ended a condition for several characters at once.
func ConditionEndedForSeveral(by Text, characters int, name string) Text {
	return Say("%s ended the condition %s for %d characters.", by, Quote(name), characters)
}
