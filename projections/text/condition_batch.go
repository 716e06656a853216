package text

// ConditionEndedForSeveral tells staff that a GM ended a condition for several characters at once.
func ConditionEndedForSeveral(by Text, characters int, name string) Text {
	return Say("%s ended the condition %s for %d characters.", by, Quote(name), characters)
}
