package layout

import (
	"go/ast"
	"slices"
	"strings"
	"testing"
)

// layers are the top folders, lowest first. Each may import itself and those below it.
var layers = []string{"rules", "events", "projections", "api", "cmd", "ops"}

func within(pkg string, folders ...string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return strings.HasPrefix(pkg+"/", folder+"/") })
}

func imports(s source) (all []string) {
	for _, spec := range s.code.Imports {
		all = append(all, strings.Trim(spec.Path.Value, `"`))
	}
	return all
}

func TestImportsOnlyPointDown(t *testing.T) {
	for _, s := range sources(t) {
		layer := slices.IndexFunc(layers, func(folder string) bool { return within(s.name, folder) })
		if layer < 0 {
			t.Errorf("%s is in none of the top folders %v", s.name, layers)
			continue
		}
		for _, pkg := range imports(s) {
			if pkg, ours := strings.CutPrefix(pkg, "larpledger/"); ours && (!within(pkg, layers[:layer+1]...) || within(pkg, "ops/testkit")) {
				t.Errorf("%s imports %s, and may import only %v", s.name, pkg, layers[:layer+1])
			}
		}
	}
}

// What a game means depends on its ledger alone: not on a disk, a network, a clock or chance.
func TestTheGameDoesNoIO(t *testing.T) {
	pure := []string{"rules", "projections", "api/commands"}
	impure := []string{"os", "syscall", "net", "log", "database", "crypto/rand", "math/rand", "github.com/nats-io", "github.com/labstack"}
	clock := []string{"Now", "Since", "Until", "Sleep", "After", "AfterFunc", "NewTimer", "NewTicker", "Tick"}
	for _, s := range sources(t) {
		if !within(s.name, pure...) {
			continue
		}
		for _, pkg := range imports(s) {
			// The packages below events do I/O, but events itself only defines the format.
			folder, ours := strings.CutPrefix(pkg, "larpledger/")
			if within(pkg, impure...) && pkg != "net/http" || ours && folder != "events" && !within(folder, pure...) {
				t.Errorf("%s imports %s, and must do no I/O", s.name, pkg)
			}
		}
		for _, use := range nodes[*ast.SelectorExpr](s.code) {
			pkg, name := identifier(use.X), use.Sel.Name
			// Of net/http, a problem needs the numbers of the statuses.
			if pkg == "time" && slices.Contains(clock, name) || pkg == "http" && !strings.HasPrefix(name, "Status") {
				t.Errorf("%s uses %s.%s, and must do no I/O", s.name, pkg, name)
			}
		}
	}
}
