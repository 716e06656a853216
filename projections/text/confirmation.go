package text

// Confirmed tells that a player vouched for some entries.
func Confirmed(who Text, entries int) Text {
	if entries == 1 {
		return Say("%s confirmed that an entry is right.", who)
	}
	return Say("%s confirmed that %d entries are right.", who, entries)
}
