package text_test

import (
	"testing"

	"larpledger/projections/text"
)

// madeUp has three plural forms, as Polish has, and puts a message's arguments in another order.
const madeUp = `
msgid ""
msgstr "Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n<5 ? 1 : 2);\n"

msgid "{name} challenges {opponent}"
msgstr "{opponent} zorp {name}"

msgid "{name} has a card"
msgid_plural "{name} has {count} cards"
msgstr[0] "{name} ka"
msgstr[1] "{name} {count} ki"
msgstr[2] "{name} {count} ku"
`

func TestACatalogueFillsInItsOwnWording(t *testing.T) {
	var english text.Catalogue
	other := text.ReadCatalogue([]byte(madeUp))
	challenge := func(c text.Catalogue, name string) text.Text {
		return c.Say("{name} challenges {opponent}", text.With("name", name), text.With("opponent", "Sal"))
	}
	cards := func(c text.Catalogue, count int) text.Text {
		return c.Count(count, "{name} has a card", "{name} has {count} cards", text.With("name", "Sal"))
	}
	for want, got := range map[string]text.Text{
		"Joey challenges Sal":               challenge(english, "Joey"),
		"Sal zorp Joey":                     challenge(other, "Joey"),
		"{opponent} 100%s challenges Sal":   challenge(english, "{opponent} 100%s"),
		"\u2068ليلى\u2069 challenges Sal":   challenge(english, "ليلى"),
		"Sal has a card":                    cards(english, 1),
		"Sal has 0 cards":                   cards(english, 0),
		"Sal ka":                            cards(other, 1),
		"Sal 3 ki":                          cards(other, 3),
		"Sal 7 ku":                          cards(other, 7),
		"100% of it stays in plain English": other.Say("100% of it stays in plain English"),
	} {
		if got.Isolated() != want {
			t.Errorf("got %q, want %q", got.Isolated(), want)
		}
	}
}
