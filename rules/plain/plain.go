// Package plain is the one way of matching what people type, in any script and
// case: names, Traits, numbers and time zones.
package plain

import (
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// invisible reports whether r shows as nothing, and is not a space.
func invisible(r rune) bool {
	if r >= ' ' && r <= '~' { // the usual case, which needs none of Unicode's tables
		return false
	}
	const blankBraille = '\u2800'
	return r == blankBraille || !unicode.IsSpace(r) &&
		unicode.In(r, unicode.Cc, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}

// Blank reports whether text shows as nothing.
func Blank(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsSpace(r) && !invisible(r) })
}

func without(text string, unwanted func(rune) bool) string {
	return strings.Map(func(r rune) rune {
		if unwanted(r) {
			return -1
		}
		return r
	}, text)
}

// punctuation replaces the variants of ', " and - that keyboards and word processors produce.
var punctuation = strings.NewReplacer(
	"’", "'", "‘", "'", "‚", "'", "ʼ", "'", "ʻ", "'", "′", "'", "´", "'", "`", "'", "׳", "'",
	"“", `"`, "”", `"`, "„", `"`, "«", `"`, "»", `"`, "״", `"`,
	"–", "-", "—", "-", "‐", "-", "‑", "-", "‒", "-", "−", "-", "־", "-",
)

// Key returns the same string for texts that differ only in letter case,
// spacing, Unicode form, invisible characters or the style of their punctuation.
func Key(text string) string {
	// Punctuation is replaced first, because NFKC would turn ´ into a space and an accent.
	if text = punctuation.Replace(without(text, invisible)); isASCII(text) {
		text = strings.ToLower(text)
	} else {
		text = norm.NFKC.String(cases.Fold().String(norm.NFKC.String(text)))
	}
	return strings.Join(strings.Fields(text), " ")
}

// isASCII reports whether text can skip Unicode's rules, which are slow. A search folds the text of every entry.
func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII })
}

// letters replaces the letters that people treat as another way to write a plain letter, though Unicode does not.
var letters = strings.NewReplacer(
	"æ", "ae", "œ", "oe", "ø", "o", "ł", "l", "đ", "d", "ð", "d", "þ", "th", "ı", "i",
	"ی", "ي", "ى", "ي", "ک", "ك", "ـ", "",
)

// isAccent reports whether r is a mark that people leave out when they type. The vowels of
// Hindi and Thai, and the voicing marks of kana, are never left out.
func isAccent(r rune) bool {
	const voiced, semiVoiced = '\u3099', '\u309A'
	return r > unicode.MaxASCII && unicode.Is(unicode.Mn, r) &&
		unicode.In(r, unicode.Inherited, unicode.Hebrew, unicode.Arabic, unicode.Cyrillic) && r != voiced && r != semiVoiced
}

// Fold is [Key] without accents.
func Fold(text string) string { return foldKey(Key(text)) }

func foldKey(key string) string {
	if isASCII(key) {
		return key
	}
	return letters.Replace(without(norm.NFD.String(key), isAccent))
}
