package decide_test

import (
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/projections/problem"
	"larpledger/projections/text"
)

func TestARefusalNamesRolesInItsReadersLanguage(t *testing.T) {
	refusal := problem.From(decide.Staff.Permit(events.Player))
	for code, want := range map[string]string{
		"en": "Only the admin, a GM or an auditor can do this, and you are logged in as a player.",
		"de": "Das kann nur Admin, SL oder Aufsicht, und du bist als Spieler*in angemeldet.",
	} {
		language, _ := text.OurLanguages().Find(code)
		if got := refusal.Reworded(text.Voice{Catalogue: language}).Detail; got != want {
			t.Errorf("in %s: got %q, want %q", code, got, want)
		}
	}
}
