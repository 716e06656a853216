// Package layout has only tests. They keep the rules of the source tree itself.
package layout

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
)

var tree = os.DirFS("../../..")

// A source is one of the product's files.
type source struct {
	name string
	code *ast.File
}

// sources returns the Go files, but for tests and their kit.
func sources(t *testing.T) (all []source) {
	t.Helper()
	err := fs.WalkDir(tree, ".", func(name string, file fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case file.IsDir() && slices.Contains([]string{".git", "testkit", "testdata", "third_party"}, file.Name()):
			return fs.SkipDir
		case path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		text, err := fs.ReadFile(tree, name)
		s := source{name: name}
		if err == nil {
			s.code, err = parser.ParseFile(token.NewFileSet(), name, text, parser.SkipObjectResolution)
		}
		all = append(all, s)
		return err
	})
	if err != nil || len(all) == 0 {
		t.Fatalf("found %d files: %v", len(all), err)
	}
	return all
}

// nodes returns every node of one type under root.
func nodes[N ast.Node](root ast.Node) (all []N) {
	for node := range ast.Preorder(root) {
		if n, ok := node.(N); ok {
			all = append(all, n)
		}
	}
	return all
}

// identifier returns the name that an expression is, or "".
func identifier(e ast.Expr) string {
	if name, ok := e.(*ast.Ident); ok {
		return name.Name
	}
	return ""
}
