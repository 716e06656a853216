package spreadsheet

import (
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"larpledger/rules/plain"
)

// isBlank reports whether r is a space of any kind, or shows as nothing.
func isBlank(r rune) bool {
	return unicode.IsSpace(r) || unicode.IsControl(r) || isInvisible(r) || r == '\u200E' || r == '\u200F'
}

// isInvisible leaves out the joiners, which emoji and some scripts need.
func isInvisible(r rune) bool {
	return r == '\u200B' || r == '\u2060' || r == '\uFEFF' || r == '\u00AD'
}

func trim(text string) string { return strings.TrimFunc(text, isBlank) }

// colourCode is what text that was copied from a terminal may carry.
var colourCode = regexp.MustCompile(`\x1B\[[0-9;]*m`)

// tidy returns text with plain spaces and line ends, its accents composed, and
// nothing invisible.
func tidy(text string) string {
	return trim(norm.NFC.String(strings.Map(func(r rune) rune {
		switch {
		case r == '\n' || r == '\t':
			return r
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r) || isInvisible(r):
			return -1
		}
		return r
	}, lineEnds.Replace(text))))
}

// oneLine returns text tidied, with one space between its words.
func oneLine(text string) string { return strings.Join(strings.Fields(tidy(text)), " ") }

// SameText reports whether a and b differ only in what reading a cell tidies
// away. Such a difference is no edit.
func SameText(a, b string) bool { return a == b || oneLine(a) == oneLine(b) }

// keyword returns the letters and digits of text, for looking up a fixed word.
func keyword(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, plain.Key(text))
}

// A vocabulary gives the meaning of keywords.
type vocabulary[T comparable] map[string]T

// newVocabulary takes each meaning's keywords with spaces between them.
func newVocabulary[T comparable](words map[T]string) vocabulary[T] {
	v := vocabulary[T]{}
	for meaning, list := range words {
		for word := range strings.FieldsSeq(list) {
			v[word] = meaning
		}
	}
	return v
}

// cutAny cuts text before the first of the characters in ends, if there is one.
func cutAny(text, ends string) (before, rest string) {
	if i := strings.IndexAny(text, ends); i >= 0 {
		return text[:i], text[i:]
	}
	return text, ""
}

// cutQuoted reads the quotation that opens text, in which "" stands for ".
func cutQuoted(text string) (inside, after string, closed bool) {
	for end := 1; ; end += 2 {
		i := strings.IndexByte(text[end:], '"')
		if i < 0 {
			return "", "", false
		}
		if end += i; !strings.HasPrefix(text[end+1:], `"`) {
			return strings.ReplaceAll(text[1:end], `""`, `"`), text[end+1:], true
		}
	}
}

// quote is the inverse of [cutQuoted].
func quote(text string) string { return `"` + strings.ReplaceAll(text, `"`, `""`) + `"` }

// letters returns a column's name in a spreadsheet: A for 0, AA for 26.
func letters(index int) string {
	last := string(rune('A' + index%26))
	if index < 26 {
		return last
	}
	return letters(index/26-1) + last
}
