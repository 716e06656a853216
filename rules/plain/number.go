package plain

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// Digits returns text with the digits of every script as 0 to 9.
func Digits(text string) string {
	return strings.Map(func(r rune) rune {
		if r <= unicode.MaxASCII || !unicode.IsDigit(r) {
			return r
		}
		// Unicode keeps each set of digits together, from its zero up.
		zero := r
		for unicode.IsDigit(zero - 1) {
			zero--
		}
		return '0' + (r-zero)%10
	}, text)
}

var numberLabel = regexp.MustCompile(`^(?:(?:badge|slip|entry|number|num|no|nr|n°|#)[.:]? ?)+(\d)`)

// Numeral returns text as [Key] and [Digits] would, without a label before its
// number: 27 for "No. 27", "badge #27" or "٢٧".
func Numeral(text string) string { return numberLabel.ReplaceAllString(Digits(Key(text)), "$1") }

// Number returns the number of a badge, a slip or an entry, or 0 if text is not such a number.
func Number(text string) int {
	n, err := strconv.ParseUint(Numeral(text), 10, 31)
	if err != nil {
		return 0
	}
	return int(n)
}
