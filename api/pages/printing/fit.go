package printing

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// A box is the room that some words have on a piece of paper.
type box struct {
	width, height     float64 // in mm
	smallest, largest int     // sizes of type, in points
}

// The boxes for a name.
var (
	badgeBox = box{47, 28, 6, 22}
	loginBox = box{52, 24, 6, 19}
	sheetBox = box{72, 24, 6, 22} // as narrow as a phone shows it
	cardBox  = box{47, 14, 6, 16}
	signBox  = box{105, 34, 16, 36} // a title is always larger than the sign's text, and the sign grows to hold it
)

const mmPerPoint = 25.4 / 72

// sizes each have a class in the style sheet, such as pt19.
var sizes = []int{36, 28, 22, 19, 16, 14, 12, 10, 8, 6}

// fit returns the class of the largest type in which a name fits the box with every word whole, or else of the smallest.
// A word that would need type too small to read at a glance is broken across lines instead.
func (b box) fit(name string) string {
	const readable = 8
	words := strings.Fields(afterHyphens.Replace(name))
	breakWords := slices.ContainsFunc(words, func(word string) bool { return widthOf(word)*readable*mmPerPoint > b.width })
	var size int
	for _, size = range sizes {
		if size == b.smallest || size <= b.largest && b.holds(name, float64(size), breakWords) {
			break
		}
	}
	return "pt" + strconv.Itoa(size)
}

// size returns the classes for a power card: a third of the page's width, with smaller type if its text is long, or else the whole width.
func (c card) size() string {
	words := strings.TrimSpace(c.Text + "\n" + c.Does().Effects().String())
	switch room := (box{width: 47, height: 46}); {
	case room.holds(words, 10, false):
		return "third"
	case room.holds(words, 7, false):
		return "third long"
	}
	return "whole"
}

// tickBoxes returns how many boxes a card has for ticking off its uses: none, if they would not fit on one line.
func (c card) tickBoxes() int {
	const most = 12
	if c.UsesLeft == nil || *c.UsesLeft > most {
		return 0
	}
	return *c.UsesLeft
}

var afterHyphens = strings.NewReplacer("-", "- ", "‐", "‐ ", "–", "– ", "—", "— ")

func (b box) holds(words string, points float64, breakWords bool) bool {
	const leading, space = 1.2, 0.25
	em := points * mmPerPoint
	room, lines := b.width/em, 0.0
	for paragraph := range strings.Lines(words) {
		used := 0.0
		// A line can end after a hyphen. Counting a space there too only errs on the wide side.
		for word := range strings.FieldsSeq(afterHyphens.Replace(paragraph)) {
			width := widthOf(word)
			if width > room && !breakWords && !strings.ContainsFunc(word, breaksAnywhere) {
				return false
			}
			if used > 0 && used+width > room {
				lines, used = lines+math.Ceil((used-space)/room), 0
			}
			used += width + space
		}
		lines += max(math.Ceil((used-space)/room), 1)
	}
	return lines*leading*em <= b.height
}

func breaksAnywhere(r rune) bool {
	return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai)
}

// widthOf guesses at a word's width in ems, and errs on the wide side: the font for some scripts is the printing machine's own.
func widthOf(word string) (ems float64) {
	for _, r := range word {
		switch {
		case unicode.Is(unicode.Mn, r):
		case strings.ContainsRune("fijlrtI.,'’-", r):
			ems += 0.4
		case r == 'M' || r == 'W' || breaksAnywhere(r) || unicode.IsSymbol(r):
			ems += 1.05
		case r == 'm' || r == 'w' || unicode.IsUpper(r) && !unicode.Is(unicode.Latin, r):
			ems += 0.85
		case unicode.IsUpper(r) || !unicode.Is(unicode.Latin, r):
			ems += 0.75
		default:
			ems += 0.56
		}
	}
	return ems
}
