package messages

import (
	"flag"
	"fmt"
	"go/types"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/a-h/templ/parser/v2"
	"github.com/a-h/templ/parser/v2/visitor"
	"github.com/google/go-cmp/cmp"
)

var update = flag.Bool("update", false, "rewrite the translators' file")

const (
	translatorsFile = pagesFolder + "/messages.pot"
	header          = `# The messages on larpledger's pages for players, in gettext's format.
# Keep each {name} and each HTML tag in a translation. They can move to wherever the language needs them.
msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\n"
`
)

func TestTheTranslatorsFileIsCurrent(t *testing.T) {
	files, plurals := map[string][]string{}, map[string]string{} // both by message
	for s, e := range expressions(t) {
		if message := s.message(e); message != "" && !slices.Contains(files[message], s.file(e)) {
			files[message] = append(files[message], s.file(e))
		}
		if name, args := s.call(e); name == "Count" && len(args) > 2 && s.message(args[1]) != "" {
			plurals[s.message(args[1])] = s.message(args[2])
		}
	}
	for one, several := range plurals {
		if several != one {
			delete(files, several)
		}
	}
	var want strings.Builder
	want.WriteString(header)
	for _, message := range slices.Sorted(maps.Keys(files)) {
		fmt.Fprintf(&want, "\n#: %s\nmsgid %s\n", strings.Join(slices.Sorted(slices.Values(files[message])), " "), quote(message))
		if several, counted := plurals[message]; counted {
			fmt.Fprintf(&want, "msgid_plural %s\nmsgstr[0] \"\"\nmsgstr[1] \"\"\n", quote(several))
		} else {
			want.WriteString("msgstr \"\"\n")
		}
	}
	if *update {
		if err := os.WriteFile(translatorsFile, []byte(want.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	got, err := os.ReadFile(translatorsFile)
	if diff := cmp.Diff(want.String(), string(got)); diff != "" {
		t.Errorf("the messages changed, so run this test with -update (%v):\n%s", err, diff)
	}
}

// quote is not strconv's, which writes \u escapes that gettext lacks.
func quote(message string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`).Replace(message) + `"`
}

var placeholder = regexp.MustCompile(`\{(\w+)\}`)

// A name with no argument would leave a gap in its sentence. This checks the calls that spell out both.
func TestAMessageIsGivenTheArgumentsThatItNames(t *testing.T) {
	checked := 0
	for s, e := range expressions(t) {
		name, args := s.call(e)
		if !slices.Contains([]string{"Say", "Count", "Markup"}, name) {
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
			t.Errorf("%s: %s names %v, and is given %v", s.file(e), types.ExprString(e), named, given)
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
				t.Errorf("%s prints %s without Isolated or Say", s.file(e), types.ExprString(args[0]))
			}
		}
	}
	if printed < 100 {
		t.Errorf("only %d printed values were found", printed)
	}
}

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
