package plain

import (
	"strings"
	"testing"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// keyAndFold is the definition of [Key] and [Fold], with no shortcut for ASCII.
func keyAndFold(text string) (key, folded string) {
	text = without(text, func(r rune) bool {
		return r == '\u2800' || !unicode.IsSpace(r) &&
			unicode.In(r, unicode.Cc, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
	})
	key = strings.Join(strings.Fields(norm.NFKC.String(cases.Fold().String(norm.NFKC.String(punctuation.Replace(text))))), " ")
	return key, letters.Replace(without(norm.NFD.String(key), func(r rune) bool {
		return unicode.Is(unicode.Mn, r) && unicode.In(r, unicode.Inherited, unicode.Hebrew, unicode.Arabic, unicode.Cyrillic) && r != '\u3099' && r != '\u309A'
	}))
}

func FuzzTheShortcutsForASCIIChangeNothing(f *testing.F) {
	for r := range rune(0x250) {
		f.Add(string(r) + "A" + string(r) + " e" + string(r))
	}
	for _, text := range []string{"", "Joey’s  “BIG”\tpunch – 9♠", "E\u200B\u0301", "a \u0301 b", "İSTANBUL \u212A", "\xffA", "Ｓａｌ\u2800"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if key, folded := keyAndFold(text); Key(text) != key || Fold(text) != folded {
			t.Errorf("%+q has the key %+q and folds to %+q, want %+q and %+q", text, Key(text), Fold(text), key, folded)
		}
	})
}

func BenchmarkFold(b *testing.B) {
	for name, who := range map[string]string{"ASCII": "Joey", "accent": "Zoë"} {
		sentence := who + " (“I swing my sword”) beat Sal’s Warfare, 12 to 9, and dealt 2 damage. Sal is now wounded."
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				Fold(sentence)
			}
		})
	}
}
