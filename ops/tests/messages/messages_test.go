package messages

import (
	"go/types"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/a-h/templ/parser/v2"
	"github.com/a-h/templ/parser/v2/visitor"
)

// A name with no argument would leave a gap in its sentence. This checks the calls that spell out both.
func TestAMessageIsGivenTheArgumentsThatItNames(t *testing.T) {
	checked := 0
	for s, e := range expressions(t) {
		name, args := s.call(e)
		if callee, _ := s.callee(e); !slices.Contains([]string{"Say", "Tell", "Count", "Markup"}, name) || parameter(callee, "args") < 0 || parameter(callee, "format") >= 0 {
			continue
		}
		named, given, spelledOut := map[string]bool{}, map[string]bool{}, true
		if name == "Count" {
			named["count"], given["count"], args = true, true, args[1:]
		}
		for _, arg := range args {
			if function, withArgs := s.call(arg); function == "With" {
				given[s.constant(withArgs[0])] = true
			} else if s.message(arg) == "" {
				spelledOut = false
			}
			for _, found := range placeholder.FindAllStringSubmatch(s.message(arg), -1) {
				named[found[1]] = true
			}
		}
		if !spelledOut {
			continue
		}
		if checked++; !maps.Equal(named, given) {
			t.Errorf("%s: %s names %v, and is given %v", s.file, types.ExprString(e), named, given)
		}
	}
	if checked < 100 {
		t.Errorf("only %d calls were found", checked)
	}
}

// templ prints any kind of string, so the compiler cannot tell that a text is not isolated, or a message not translated.
func TestNoTextOrMessageIsPrintedAsItIs(t *testing.T) {
	printed := 0
	for s, e := range expressions(t) {
		if name, args := s.call(e); name == "JoinStringErrs" {
			if printed++; s.typeOf(args[0]) == textType || s.typeOf(args[0]) == messageType {
				t.Errorf("%s prints %s without Isolated or Say", s.file, types.ExprString(args[0]))
			}
		}
	}
	if printed < 100 {
		t.Errorf("only %d printed values were found", printed)
	}
}

// inEnglish are the functions that give English, whoever reads the page.
var inEnglish = []string{"(" + textType + ").Isolated", "(" + textType + ").String", textPackage + ".Say", textPackage + ".When"}

// speakers are the functions that put a text into the page's language.
var speakers = []string{"api/pages/words.go", "api/pages/refusal.go", "api/pages/logins.go errWrongRole"}

func TestPlayersPagesShowNoTextInEnglish(t *testing.T) {
	for s, e := range expressions(t) {
		if !strings.HasPrefix(s.file, "api/pages/") || !s.forPlayers() || slices.ContainsFunc(speakers, s.isIn) {
			continue
		}
		if callee, _ := s.callee(e); callee != nil && slices.Contains(inEnglish, callee.FullName()) {
			t.Errorf("%s has %s, which is always English: use Request.Tell", s.file, types.ExprString(e))
		}
	}
}

// A word that is passed to a message as a string stays in English.
func TestNoArgumentIsAnEnglishWord(t *testing.T) {
	recipes := findRecipes(t)
	for s, e := range expressions(t) {
		callee, args := s.callee(e)
		first := parameter(callee, "args")
		if callee != nil && callee.FullName() == textPackage+".With" {
			first = 1
		} else if first < 0 || recipes[callee.FullName()] == nil {
			continue
		}
		for _, arg := range args[first:] {
			if words := s.constant(arg); s.forPlayers() && s.message(arg) == "" && englishWord.MatchString(words) {
				t.Errorf("%s passes %q to a message", s.file, words)
			}
		}
	}
}

var englishWord = regexp.MustCompile(`(^| )[A-Za-z]{2,}( |$)`)

// playersFiles match the pages that players read, on a phone or on paper.
var playersFiles = []string{"*.templ", "player/*.templ", "printing/paper_*.templ", "auditor/fairness.templ"}

var shownAttributes = []string{"title", "placeholder", "alt", "aria-label", "data-label", "data-announce", "data-confirm"}

func TestPlayersPagesHaveNoWordsOutsideTheCatalogue(t *testing.T) {
	for _, pattern := range playersFiles {
		names, _ := filepath.Glob(filepath.Join(pagesFolder, pattern)) // the patterns are well formed
		if len(names) == 0 {
			t.Errorf("no file matches %s", pattern)
		}
		for _, name := range names {
			if filepath.Base(name) == "staff.templ" {
				continue
			}
			for _, words := range bareWords(t, name) {
				t.Errorf("%s has %q, which no translator would see", name, words)
			}
		}
	}
}

// bareWords returns the words that are written straight into a file's markup.
func bareWords(t *testing.T, name string) (bare []string) {
	t.Helper()
	note := func(words string) {
		if strings.ContainsFunc(words, unicode.IsLetter) {
			bare = append(bare, words)
		}
	}
	v := visitor.New()
	v.Text = func(text *parser.Text) error {
		note(text.Value)
		return nil
	}
	v.ConstantAttribute = func(attribute *parser.ConstantAttribute) error {
		if slices.Contains(shownAttributes, attribute.Key.String()) {
			note(attribute.Value)
		}
		return nil
	}
	file, err := parser.Parse(name)
	if err == nil {
		err = file.Visit(v)
	}
	if err != nil {
		t.Fatal(err)
	}
	return bare
}
