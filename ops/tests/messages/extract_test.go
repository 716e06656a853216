package messages

import (
	"cmp"
	"go/ast"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode"

	"larpledger/api/pages"
	"larpledger/projections/text"
)

// A message is one entry of the translators' template.
type message struct {
	id       text.Message // with its context
	plural   string
	printf   bool
	files    []string
	comments []string
}

// An extraction gathers messages in the order of the source, which keeps each page's sentences together.
type extraction struct {
	t        *testing.T
	recipes  recipes
	messages []*message
	byID     map[text.Message]*message
}

var extracted []*message // the tests that use it do not run in parallel

// extract returns every message that a player can meet.
func extract(t *testing.T) []*message {
	t.Helper()
	if extracted != nil {
		return extracted
	}
	x := &extraction{t: t, recipes: findRecipes(t), byID: map[text.Message]*message{}}
	for _, s := range slices.SortedStableFunc(declarations(t), func(a, b source) int { return cmp.Compare(a.file, b.file) }) {
		if s.forPlayers() {
			x.readGo(s)
		}
	}
	for _, id := range text.RulebookMessages() {
		x.add(message{id: id}, "rules/sop/house.go", "")
	}
	x.readScript()
	if !t.Failed() {
		extracted = x.messages
	}
	return x.messages
}

func (x *extraction) readGo(s source) {
	counted := map[ast.Expr]bool{}
	ast.PreorderStack(s.decl, nil, func(node ast.Node, around []ast.Node) bool {
		e, ok := node.(ast.Expr)
		if !ok || counted[e] {
			return !ok
		}
		add := func(m message) { x.add(m, s.file, s.commentOn(append(slices.Clip(around), e))) }
		if id := s.message(e); id != "" {
			add(message{id: text.Message(id)})
			return false
		}
		callee, args := s.callee(e)
		if one := parameter(callee, "one"); one >= 0 && s.typeOf(args[one]) == messageType {
			counted[args[one]], counted[args[one+1]] = true, true
			if s.message(args[one]) == "" && parameter(s.function(), "one") < 0 && s.name() != "scriptWords" && s.PkgPath != textPackage {
				x.t.Errorf("%s: %s must be given its two wordings as constants", s.file, types.ExprString(e))
			}
			add(message{id: text.Message(s.message(args[one])), plural: s.message(args[one+1])})
		}
		formats, constant := x.recipes.formatsOf(s, e)
		if !constant {
			x.t.Errorf("%s: the format of %s is no constant, so no translator would see it", s.file, types.ExprString(e))
		}
		for _, format := range formats {
			if id, whole := format.whole(); whole {
				add(message{id: text.Message(id), printf: true})
			}
		}
		return true
	})
}

const commentMark = "TRANSLATORS:"

// commentOn returns the comment for translators that is on the line above the innermost of some nested nodes that has one.
func (s source) commentOn(nested []ast.Node) string {
	for _, node := range slices.Backward(nested) {
		line := s.Fset.Position(node.Pos()).Line
		for _, group := range s.syntax.Comments {
			if s.Fset.Position(group.End()).Line != line-1 {
				continue
			}
			if _, comment, found := strings.Cut(group.Text(), commentMark); found {
				return strings.Join(strings.Fields(comment), " ")
			}
		}
	}
	return ""
}

func (x *extraction) readScript() {
	names, _ := filepath.Glob(pagesFolder + "/static/site.js/*.js") // the pattern is well formed
	for _, name := range names {
		script, err := os.ReadFile(name)
		if err != nil {
			x.t.Fatal(err)
		}
		for _, m := range pages.MessagesInScript(script) {
			x.add(message{id: m.One, plural: string(m.Several)}, strings.TrimPrefix(filepath.ToSlash(name), root), "")
		}
	}
}

// add leaves out a message with nothing to translate, such as "%s".
func (x *extraction) add(m message, file, comment string) {
	if !strings.ContainsFunc(verb.ReplaceAllString(string(m.id), ""), unicode.IsLetter) {
		return
	}
	known := x.byID[m.id]
	if known == nil {
		known = &m
		x.byID[m.id], x.messages = known, append(x.messages, known)
	}
	if known.plural != m.plural {
		x.t.Errorf("%s has %q with the plural %q, and %s has it with %q", file, m.id, m.plural, known.files[0], known.plural)
	}
	known.printf = known.printf || m.printf
	if !slices.Contains(known.files, file) {
		known.files = append(known.files, file)
	}
	if comment != "" && !slices.Contains(known.comments, comment) {
		known.comments = append(known.comments, comment)
	}
}
