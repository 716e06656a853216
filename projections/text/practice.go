package text

import "strings"

const rehearsalPrefix = "Rehearsal: "

// IsRehearsal reports whether a game's name is that of a rehearsal.
func IsRehearsal(game string) bool { return strings.HasPrefix(game, rehearsalPrefix) }

// Rehearsal returns the name for a rehearsal copy of a game, cut to most characters. "Rehearsal"
// comes first, because a phone's top bar shows only the start of a name.
func Rehearsal(game string, most int) string {
	name := []rune(rehearsalPrefix + strings.TrimPrefix(game, rehearsalPrefix))
	return string(name[:min(len(name), most)])
}
