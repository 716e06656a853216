// Package madeup makes a language out of the translators' template. It is English with an accent on
// every letter, so that a test can tell which words have gone through the catalogue.
package madeup

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"unicode"

	"larpledger/projections/text"
)

// Code is the code of the made-up language. It is one that a game can be set to.
const Code = "it"

const header = `msgid ""
msgstr "Language: ` + Code + `\nX-Language-Name: Ḿȧḓḗ-ŭƥ\nPlural-Forms: nplurals=2; plural=(n != 1);\n"
`

var (
	small    = []rune("ȧƀƈḓḗƒɠħīĵķŀḿƞǿƥɋřşŧŭṽẇẋẏẑ")
	capitals = []rune("ȦƁƇḒḖƑƓĦĪĴĶĿḾȠǾƤɊŘŞŦŬṼẆẊẎẐ")

	// piece matches a word, or else what a translation must keep: an argument, a tag, a printf verb or an escape.
	piece = regexp.MustCompile(`\{\w+\}|<[^<>]*>|%[-+#.\d]*[a-z]|&\w+;|\\.|[A-Za-z]+`)
)

// Languages returns English and the made-up language, whose words are longer than the English ones by some percent.
func Languages(tb testing.TB, percentLonger int) *text.Languages {
	tb.Helper()
	_, messages, _ := strings.Cut(template(tb), "\n\n")
	var po strings.Builder
	var singular, plural string
	po.WriteString(header + "\n")
	for line := range strings.Lines(messages) {
		switch keyword, quoted, _ := strings.Cut(line, " "); keyword {
		case "msgid":
			singular = translate(quoted, percentLonger)
		case "msgid_plural":
			plural = translate(quoted, percentLonger)
		case "msgstr", "msgstr[0]":
			line = keyword + " " + singular
		case "msgstr[1]":
			line = keyword + " " + plural
		}
		po.WriteString(line)
	}
	return new(text.NewLanguages(text.ReadCatalogue([]byte(po.String()))))
}

// IsIn reports whether some words have any of the made-up language in them.
func IsIn(words string) bool { return strings.ContainsAny(words, string(small)) }

func translate(english string, percentLonger int) string {
	return piece.ReplaceAllStringFunc(english, func(word string) string {
		if !unicode.IsLetter(rune(word[0])) {
			return word
		}
		word += strings.Repeat("n", len(word)*percentLonger/100)
		return strings.Map(func(letter rune) rune {
			if unicode.IsUpper(letter) {
				return capitals[letter-'A']
			}
			return small[letter-'a']
		}, word)
	})
}

// template finds the translators' template, from a test's folder anywhere in the module.
func template(tb testing.TB) string {
	tb.Helper()
	folder, err := os.Getwd()
	for ; err == nil && folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if content, err := os.ReadFile(filepath.Join(folder, "projections", "text", "languages", "messages.pot")); err == nil {
			return string(content)
		}
	}
	tb.Fatalf("there is no messages.pot above this folder: %v", err)
	return ""
}
