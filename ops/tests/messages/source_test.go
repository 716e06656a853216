// Package messages has only tests. They read the program's source, to check that what players read
// goes through the catalogue, to keep the translators' files current, and to check each translation.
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
	root        = "../../../"
	pagesFolder = root + "api/pages"
	textPackage = "larpledger/projections/text"
	messageType = textPackage + ".Message"
	textType    = textPackage + ".Text"
)

var loadPackages = sync.OnceValues(func() ([]*packages.Package, error) {
	// The test cache notes what a test opens, and would otherwise miss a change that only "go list" reads.
	for _, folder := range []string{"api", "projections"} {
		_ = filepath.WalkDir(root+folder, func(string, fs.DirEntry, error) error { return nil })
	}
	const mode = packages.NeedName | packages.NeedSyntax | packages.NeedTypes | packages.NeedTypesInfo
	return packages.Load(&packages.Config{Mode: mode}, "larpledger/api/...", "larpledger/projections/...")
})

// A source is one declaration in the Go code, which templ may have generated.
type source struct {
	*packages.Package
	syntax *ast.File
	decl   ast.Decl
	file   string // the hand-written file, below the root
}

// declarations yields every declaration in the folders api and projections.
func declarations(t *testing.T) iter.Seq[source] {
	t.Helper()
	loaded, err := loadPackages()
	if err != nil || len(loaded) == 0 || packages.PrintErrors(loaded) > 0 {
		t.Fatalf("loaded %d packages: %v", len(loaded), err)
	}
	return func(yield func(source) bool) {
		for _, pkg := range loaded {
			for _, syntax := range pkg.Syntax {
				name := strings.Replace(filepath.Base(pkg.Fset.Position(syntax.Pos()).Filename), "_templ.go", ".templ", 1)
				for _, decl := range syntax.Decls {
					if !yield(source{pkg, syntax, decl, strings.TrimPrefix(pkg.PkgPath, "larpledger/") + "/" + name}) {
						return
					}
				}
			}
		}
	}
}

// expressions yields every expression in the folders api and projections.
func expressions(t *testing.T) iter.Seq2[source, ast.Expr] {
	t.Helper()
	all := declarations(t)
	return func(yield func(source, ast.Expr) bool) {
		for s := range all {
			for node := range ast.Preorder(s.decl) {
				if e, ok := node.(ast.Expr); ok && !yield(s, e) {
					return
				}
			}
		}
	}
}

// function returns the function that s declares, or nil.
func (s source) function() *types.Func {
	if decl, ok := s.decl.(*ast.FuncDecl); ok {
		return s.TypesInfo.Defs[decl.Name].(*types.Func)
	}
	return nil
}

// name returns the name of the function that s declares, such as "needName" or "Tick.decide", or else "".
func (s source) name() string {
	decl, ok := s.decl.(*ast.FuncDecl)
	switch {
	case !ok:
		return ""
	case decl.Recv == nil:
		return decl.Name.Name
	}
	return strings.TrimPrefix(types.ExprString(decl.Recv.List[0].Type), "*") + "." + decl.Name.Name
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

// callee returns the function or method that an expression calls, and its arguments. Otherwise it returns nil.
func (s source) callee(e ast.Expr) (*types.Func, []ast.Expr) {
	if call, ok := e.(*ast.CallExpr); ok {
		if callee, ok := typeutil.Callee(s.TypesInfo, call).(*types.Func); ok {
			return callee.Origin(), call.Args
		}
	}
	return nil, nil
}

// call is callee with only the function's name, which may be "".
func (s source) call(e ast.Expr) (name string, args []ast.Expr) {
	if callee, args := s.callee(e); callee != nil {
		return callee.Name(), args
	}
	return "", nil
}

// parameter returns the index of a function's parameter, or -1.
func parameter(f *types.Func, name string) int {
	for i := 0; f != nil && i < f.Signature().Params().Len(); i++ {
		if f.Signature().Params().At(i).Name() == name {
			return i
		}
	}
	return -1
}
