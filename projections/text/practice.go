package text

// What the dummy says that it does, in a practice.
const (
	DummySwings  = "I swing back"
	DummyResists = "I stand firm"
)

// Rehearsal names a copy to rehearse on, in no more than some characters. The
// word comes first, because a phone's top bar has room only for a name's start.
func Rehearsal(game string, most int) string {
	name := []rune("Rehearsal: " + game)
	return string(name[:min(len(name), most)])
}
