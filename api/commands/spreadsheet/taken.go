package spreadsheet

import "slices"

// IsRosterHeading reports whether a word heads a column of the roster other than an attribute's.
func IsRosterHeading(word string) bool {
	return slices.ContainsFunc([]Column{Name, Player, Badge, ID, Traits, Human, Unlisted, Notes, Powers, Cut, "Briefing", "Groups"},
		func(c Column) bool { return keyword(string(c)) == keyword(word) })
}
