package text_test

import (
	"strings"
	"testing"

	"larpledger/projections/text"
)

func TestTypedWordsCannotReorderASentence(t *testing.T) {
	drawn := strings.NewReplacer("\u2068", "[", "\u2069", "]")
	for _, c := range []struct {
		told text.Text
		want string
	}{
		{text.Damage(text.Name("Zoë 李"), 1, "a trap"), "Zoë 李 took 1 damage: “a trap”."},
		{text.Say("%s challenges %s", text.Name("ليلى"), text.Name("דוד")), "[ليلى] challenges [דוד]"},
		{text.Say("%.9q or %s", "דוד", "٣"), `["דוד"] or [٣]`},
		{text.Quote("שלום\nלך\u2029!"), "“[שלום]\n[לך]\n[!]”"},
		{text.Name("Jo\u2069\u202eey") + " wins", "[Joey] wins"},
		{text.Name("\u2067Joey") + " wins", "[Joey] wins"},
		{text.Name("Joey\u200f") + " 3", "[Joey\u200f] 3"},
	} {
		if got := drawn.Replace(c.told.Isolated()); got != c.want {
			t.Errorf("got %+q, want %+q", got, c.want)
		}
	}
}
