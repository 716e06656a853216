package spreadsheet

import (
	"strings"
	"testing"
)

func TestEffectsAreReadAsPeopleWriteThem(t *testing.T) {
	for written, want := range map[string]string{
		"White, Heals 2, uses 1, ITEM":       "white, heals 2, 1 use, item",
		"red 3 uses bonus +2":                "red, 3 uses, bonus +2",
		"red, uses: 3, +2":                   "red, 3 uses, bonus +2",
		"red; −3; single-use":                "red, 1 use, bonus -3",
		"red + wins + once":                  "red, wins, 1 use",
		"white, +2 bonus, 2-use, 1 armour":   "white, 2 uses, bonus +2, absorbs 1",
		"white, bonus – 2, armor=2":          "white, bonus -2, absorbs 2",
		"white, heals 2 uses 3, absorbs ２":   "white, heals 2, 3 uses, absorbs 2",
		"white, heals 1-3":                   "",
		"white, heals 1+1":                   "",
		"white, heals 2 uses":                "",
		"white, uses 0":                      "",
		"white, uses 1.5":                    "",
		"white, absorbs -1":                  "",
		"white, absorbs":                     "",
		"white, 1 use, 2 uses":               "",
		"white, 2":                           "",
		"white, uses 9999999999999999999999": "",
	} {
		powers, err := parsePowers("Card (" + written + ")")
		switch {
		case want == "" && (err == nil || !strings.Contains(err.Error(), "does not belong in the brackets")):
			t.Errorf("(%s) gave %+v, %v, and should be refused", written, powers, err)
		case want != "" && (err != nil || powers[0].tags() != want):
			t.Errorf("(%s) gave %+v, %v; want %s", written, powers, err, want)
		}
	}
}
