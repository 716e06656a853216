package text

// What the dummy says that it does, in a practice.
const (
	DummySwings  = "I swing back"
	DummyResists = "I stand firm"
)

// Rehearsal returns the name for a rehearsal copy of a game, cut to most characters. "Rehearsal"
// comes first, because a phone's top bar shows only the start of a name.
func Rehearsal(game string, most int) string {
	name := []rune("Rehearsal: " + game)
	return string(name[:min(len(name), most)])
}
