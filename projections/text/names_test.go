package text_test

import (
	"testing"

	"larpledger/projections/text"
)

func TestTheAdminTakesACapitalOnlyAtTheStartOfASentence(t *testing.T) {
	admin := text.Admin(text.TheAdmin)
	paused := text.Say("%s paused the game.", admin)
	for want, told := range map[string]text.Text{
		"The admin paused the game.":                        paused,
		"It rained. The admin paused the game.":             text.Sentences("It rained.", paused),
		"Sal asked: “Why?” The admin paused the game.":      text.Sentences(text.Citing("Sal asked", "Why?"), paused),
		"damage to Sal, entered by the admin":               text.Say("damage to Sal, entered by %s", admin),
		"Sal’s appeal against the admin’s ruling on a fall": text.DisputeTitle("Sal", true, text.RulingTitle(admin, "void", "a fall")),
	} {
		if got, _ := told.AppendText([]byte("before")); string(got) != "before"+want {
			t.Errorf("got %q, want %q after “before”", got, want)
		}
	}
}
