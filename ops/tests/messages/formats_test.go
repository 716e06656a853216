package messages

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"
	"testing"
)

// A refusal's message is the printf format that reaches text.Format or text.FormatOfField. On its way there it
// may pass through other functions, and gain words: problem.Missing(field, "type it") has "{field} is missing: type it."

// A recipe is how a function makes a format: from pieces of its own, and from its parameters.
type recipe []ingredient

type ingredient struct {
	words     string
	parameter int // its index, if words is ""
}

// recipes are by the full name of their function.
type recipes map[string][]recipe

// findRecipes returns the recipes of every function that hands a parameter on as a format.
func findRecipes(t *testing.T) recipes {
	t.Helper()
	found := recipes{textPackage + ".Format": {{{parameter: 0}}}, textPackage + ".FormatOfField": {{{parameter: 1}}}}
	for grew := true; grew; {
		grew = false
		for s, e := range expressions(t) {
			formats, _ := found.formatsOf(s, e)
			for _, format := range formats {
				if _, whole := format.whole(); whole {
					continue
				}
				name := s.function().FullName()
				if !slices.ContainsFunc(found[name], func(known recipe) bool { return slices.Equal(known, format) }) {
					found[name], grew = append(found[name], format), true
				}
			}
		}
	}
	return found
}

// formatsOf returns the formats that a call makes, in terms of the parameters of the function that it is in.
// It reports false if a format is made of anything but those and constants.
func (known recipes) formatsOf(s source, e ast.Expr) (formats []recipe, ok bool) {
	callee, args := s.callee(e)
	if callee == nil {
		return nil, true
	}
	for _, r := range known[callee.FullName()] {
		var format recipe
		for _, part := range r {
			given := recipe{part}
			if part.words == "" {
				if given, ok = s.recipeOf(args[part.parameter]); !ok {
					return nil, false
				}
			}
			format = append(format, given...)
		}
		formats = append(formats, format)
	}
	return formats, true
}

func (s source) recipeOf(e ast.Expr) (recipe, bool) {
	if words := s.constant(e); words != "" {
		return recipe{{words: words}}, true
	}
	switch e := e.(type) {
	case *ast.Ident:
		i := parameter(s.function(), e.Name)
		return recipe{{parameter: i}}, i >= 0
	case *ast.BinaryExpr:
		left, leftOK := s.recipeOf(e.X)
		right, rightOK := s.recipeOf(e.Y)
		return append(left, right...), leftOK && rightOK && e.Op == token.ADD
	}
	return nil, false
}

// whole returns the format, and reports whether it needs no parameter.
func (r recipe) whole() (string, bool) {
	var format strings.Builder
	for _, part := range r {
		if part.words == "" {
			return "", false
		}
		format.WriteString(part.words)
	}
	return format.String(), true
}
