// Package messages has only tests. They read the pages' source, to check that what
// players read goes through the catalogue, and to keep the translators' file current.
package messages

import (
	"go/ast"
	"go/constant"
	"go/types"
	"io/fs"
	"iter"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/go/types/typeutil"
)

const (
	pagesFolder = "../../../api/pages"
	messageType = "larpledger/projections/text.Message"
	textType    = "larpledger/projections/text.Text"
)

var loadPages = sync.OnceValues(func() ([]*packages.Package, error) {
	// The test cache notes what a test opens, and would otherwise miss a change that only "go list" reads.
	_ = filepath.WalkDir(pagesFolder, func(string, fs.DirEntry, error) error { return nil })
	const mode = packages.NeedName | packages.NeedSyntax | packages.NeedTypes | packages.NeedTypesInfo
	return packages.Load(&packages.Config{Mode: mode}, "larpledger/api/pages/...")
})

// A source is the Go code of one package of pages, with what templ generated for it.
type source struct{ *packages.Package }

// expressions yields every expression in the pages.
func expressions(t *testing.T) iter.Seq2[source, ast.Expr] {
	t.Helper()
	loaded, err := loadPages()
	if err != nil || len(loaded) == 0 || packages.PrintErrors(loaded) > 0 {
		t.Fatalf("loaded %d packages: %v", len(loaded), err)
	}
	return func(yield func(source, ast.Expr) bool) {
		for _, pkg := range loaded {
			for _, file := range pkg.Syntax {
				for node := range ast.Preorder(file) {
					if e, ok := node.(ast.Expr); ok && !yield(source{pkg}, e) {
						return
					}
				}
			}
		}
	}
}

func (s source) typeOf(e ast.Expr) string { return types.TypeString(s.TypesInfo.TypeOf(e), nil) }

// constant returns the value of a constant string, or else "".
func (s source) constant(e ast.Expr) string {
	if value := s.TypesInfo.Types[e].Value; value != nil && value.Kind() == constant.String {
		return constant.StringVal(value)
	}
	return ""
}

// message returns the value of a constant message, or else "".
func (s source) message(e ast.Expr) string {
	if value := s.constant(e); value != "" && s.typeOf(e) == messageType {
		return value
	}
	return ""
}

// call returns the name of the function or method that an expression calls, and its arguments.
func (s source) call(e ast.Expr) (name string, args []ast.Expr) {
	if call, ok := e.(*ast.CallExpr); ok {
		if callee := typeutil.Callee(s.TypesInfo, call); callee != nil {
			return callee.Name(), call.Args
		}
	}
	return "", nil
}

// file returns the hand-written file that an expression comes from, below the pages' folder.
func (s source) file(e ast.Expr) string {
	_, name, _ := strings.Cut(filepath.ToSlash(s.Fset.Position(e.Pos()).Filename), "/api/pages/")
	return strings.Replace(name, "_templ.go", ".templ", 1)
}
