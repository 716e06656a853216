package spreadsheet

import (
	"strings"
	"unicode"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/unicode/norm"

	"larpledger/rules/plain"
)

// isBlank reports whether r is a space of any kind, or shows as nothing.
func isBlank(r rune) bool {
	return unicode.IsSpace(r) || unicode.IsControl(r) || isInvisible(r) || r == '\u200E' || r == '\u200F'
}

// isInvisible reports whether r shows as nothing and can be removed. Joiners cannot: emoji and some scripts need them.
func isInvisible(r rune) bool {
	return r == '\u200B' || r == '\u2060' || r == '\uFEFF' || r == '\u00AD'
}

func trim(text string) string { return strings.TrimFunc(text, isBlank) }

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// wordProcessorBreaks end the lines of a text that was pasted into a cell from a word processor.
const wordProcessorBreaks = "\v\u2028\u2029"

// tidy returns text with plain spaces and line ends, its accents composed, and
// nothing invisible.
func tidy(text string) string {
	return trim(norm.NFC.String(strings.Map(func(r rune) rune {
		switch {
		case r == '\n' || r == '\t':
			return r
		case strings.ContainsRune(wordProcessorBreaks, r):
			return '\n'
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

// SameText reports whether a and b differ only in their spacing, their invisible
// characters or the Unicode form of their accents. An import does not count that as a change.
func SameText(a, b string) bool { return a == b || oneLine(a) == oneLine(b) }

// SameLines is [SameText] for a long text, in which the lines and paragraphs count too.
func SameLines(a, b string) bool { return a == b || tidy(a) == tidy(b) }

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

// newVocabulary makes a vocabulary from each meaning's keywords, which are separated by spaces.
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

// columnLetters returns a column's name in a spreadsheet: A for 0, AA for 26.
func columnLetters(index int) string {
	letters, _ := excelize.ColumnNumberToName(index + 1) // past XFD a column has no name
	return letters
}
