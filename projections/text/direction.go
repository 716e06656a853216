package text

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/bidi"
)

// What stands between these two takes its direction from its own first letter,
// and moves nothing around it. Unlike <bdi>, they work in a title, an option and a notice too.
const (
	firstStrongIsolate    = "\u2068"
	popDirectionalIsolate = "\u2069"
)

// Isolated returns the words for a screen or for paper. Without it, "A beats B"
// in right-to-left names can be drawn with B beside "wins".
func (t Text) Isolated() string {
	if !reorders(string(t)) {
		return t.String()
	}
	var shown strings.Builder
	for _, words := range t.Parts() {
		shown.WriteString(Isolate(words))
	}
	return shown.String()
}

// Isolate is [Text.Isolated] for a name or a quotation on its own. Words that
// run left to right throughout come back as they are.
func Isolate(typed string) string {
	if !reorders(typed) {
		return typed
	}
	var shown strings.Builder
	// An isolate ends with its paragraph, so each has its own.
	for paragraph := range strings.SplitSeq(strings.Map(tame, typed), "\n") {
		shown.WriteString(firstStrongIsolate + paragraph + popDirectionalIsolate + "\n")
	}
	return strings.TrimSuffix(shown.String(), "\n")
}

// reorders reports whether words could change the order of their neighbours.
func reorders(words string) bool {
	return strings.ContainsFunc(words, func(r rune) bool {
		if r < utf8.RuneSelf {
			return false
		}
		class := classOf(r)
		return class == bidi.R || class == bidi.AL || class == bidi.AN || unicode.Is(unicode.Bidi_Control, r)
	})
}

// tame drops the controls that could end an isolate early or outlast it, and
// makes every end of a paragraph a newline.
func tame(r rune) rune {
	switch classOf(r) {
	case bidi.LRE, bidi.RLE, bidi.LRO, bidi.RLO, bidi.PDF, bidi.LRI, bidi.RLI, bidi.FSI, bidi.PDI:
		return -1
	case bidi.B:
		return '\n'
	}
	return r
}

func classOf(r rune) bidi.Class {
	properties, _ := bidi.LookupRune(r)
	return properties.Class()
}
