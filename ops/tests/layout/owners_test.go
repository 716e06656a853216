package layout

import (
	"go/ast"
	"path"
	"testing"
)

// A struct that embeds what holds it, or what has a lock, hides whose each field and lock is.
func TestNoStructEmbedsItsOwner(t *testing.T) {
	packages := map[string]structs{}
	for _, s := range sources(t) {
		dir := path.Dir(s.name)
		if packages[dir] == nil {
			packages[dir] = structs{}
		}
		for _, spec := range nodes[*ast.TypeSpec](s.code) {
			if declared, ok := spec.Type.(*ast.StructType); ok {
				packages[dir][spec.Name.Name] = declared.Fields.List
			}
		}
	}
	for dir, declared := range packages {
		for name, fields := range declared {
			for _, field := range fields {
				pointer, ok := field.Type.(*ast.StarExpr)
				if !ok || field.Names != nil {
					continue
				}
				embedded := identifier(pointer.X)
				if held := declared.heldBy(embedded, map[string]bool{}); held[name] || held["Mutex"] || held["RWMutex"] {
					t.Errorf("%s: %s embeds %s, which holds it or has a lock: give the field a name", dir, name, embedded)
				}
			}
		}
	}
}

// structs are the fields of one package's structs, by name.
type structs map[string][]*ast.Field

// heldBy adds to held the name of every type that a struct holds, however deep.
func (s structs) heldBy(name string, held map[string]bool) map[string]bool {
	for _, field := range s[name] {
		for _, inner := range nodes[*ast.Ident](field.Type) {
			if !held[inner.Name] {
				held[inner.Name] = true
				s.heldBy(inner.Name, held)
			}
		}
	}
	return held
}
