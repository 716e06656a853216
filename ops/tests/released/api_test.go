package released

import (
	"fmt"
	"go/scanner"
	"go/token"
	"io/fs"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"larpledger/ops/testkit"
)

// promises are facts that a program may rely on. More may be made, and none broken.
type promises []string

func (p *promises) add(format string, args ...any) { *p = append(*p, fmt.Sprintf(format, args...)) }

func wantKept(t *testing.T, released, present promises) {
	t.Helper()
	if len(released) == 0 {
		t.Fatal("there are no promises to check")
	}
	slices.Sort(released)
	slices.Sort(present)
	for _, promise := range released {
		if _, kept := slices.BinarySearch(present, promise); !kept {
			t.Errorf("this was released, and is lost: %s", promise)
		}
	}
}

func lines(t *testing.T, path string) promises {
	t.Helper()
	return strings.Split(strings.TrimSpace(string(contents(t, path))), "\n")
}

func TestNoRouteOrFieldIsLost(t *testing.T) {
	t.Parallel()
	served := testkit.Start(t).Admin.Get("/openapi.json").Want(http.StatusOK).Body
	var released, present document
	must(t, json.Unmarshal(contents(t, "testdata/94028df/openapi.json"), &released))
	must(t, json.Unmarshal([]byte(served), &present))
	// A field that need no longer be sent breaks no sender, so it counts as still needed.
	for name, s := range present.Components.Schemas {
		if isInput(name) {
			s.Required = slices.Compact(slices.Sorted(slices.Values(append(s.Required, released.Components.Schemas[name].Required...))))
			present.Components.Schemas[name] = s
		}
	}
	wantKept(t, promisesOfAPI(released), promisesOfAPI(present))
}

// These are the parts of OpenAPI that a program can depend on.
type (
	document struct {
		Paths      map[string]map[string]operation `json:"paths"`
		Components struct {
			Schemas map[string]schema `json:"schemas"`
		} `json:"components"`
	}
	operation struct {
		ID         string `json:"operationId"`
		Parameters []struct {
			In       string `json:"in"`
			Name     string `json:"name"`
			Required bool   `json:"required"`
			Schema   schema `json:"schema"`
		} `json:"parameters"`
		Request   body            `json:"requestBody"`
		Responses map[string]body `json:"responses"`
	}
	body struct {
		Content map[string]struct {
			Schema schema `json:"schema"`
		} `json:"content"`
	}
	schema struct {
		Ref        string            `json:"$ref"`
		Type       jsontext.Value    `json:"type"`
		Format     string            `json:"format"`
		Enum       []jsontext.Value  `json:"enum"`
		Items      *schema           `json:"items"`
		Properties map[string]schema `json:"properties"`
		Required   []string          `json:"required"`
	}
)

func isInput(schema string) bool { return strings.HasSuffix(schema, "Input") }

func promisesOfAPI(d document) (p promises) {
	for route, methods := range d.Paths {
		for method, op := range methods {
			p.addOperation(strings.ToUpper(method)+" "+route, op)
		}
	}
	for name, s := range d.Components.Schemas {
		p.addSchema(name, s, isInput(name))
	}
	return p
}

func (p *promises) addOperation(route string, op operation) {
	var needed []string
	for _, parameter := range op.Parameters {
		if p.addSchema(route+" "+parameter.In+" "+parameter.Name, parameter.Schema, true); parameter.Required {
			needed = append(needed, parameter.Name)
		}
	}
	p.add("%s is %s, and needs only %q", route, op.ID, slices.Sorted(slices.Values(needed)))
	for kind, content := range op.Request.Content {
		p.addSchema(route+" takes "+kind, content.Schema, true)
	}
	for status, response := range op.Responses {
		for kind, content := range response.Content {
			p.addSchema(route+" answers "+status+" "+kind, content.Schema, false)
		}
	}
}

// addSchema tells what is sent from what is answered: a new required field breaks
// a sender, and a field that may now be left out breaks a reader.
func (p *promises) addSchema(name string, s schema, sent bool) {
	p.add("%s is %s", name, strings.TrimSpace(s.Ref+string(s.Type)+" "+s.Format))
	for _, value := range s.Enum {
		p.add("%s can be %s", name, value)
	}
	if s.Items != nil {
		p.addSchema(name+"[]", *s.Items, sent)
	}
	for field, inner := range s.Properties {
		p.addSchema(name+"."+field, inner, sent)
		if !sent && slices.Contains(s.Required, field) {
			p.add("%s always has %s", name, field)
		}
	}
	if sent && s.Properties != nil {
		p.add("%s needs only %q", name, slices.Sorted(slices.Values(s.Required)))
	}
}

// OpenAPI does not list the codes of problems. The frozen answers hold most of them to
// their causes; this also covers those that take a fault, such as disk_full.
func TestNoErrorCodeIsLost(t *testing.T) {
	t.Parallel()
	var literals promises
	must(t, filepath.WalkDir("../../..", func(name string, file fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case file.Name() == "ops" || file.Name() == "pages" || file.Name() == ".git":
			return fs.SkipDir
		case !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		var s scanner.Scanner
		source := contents(t, name)
		s.Init(token.NewFileSet().AddFile(name, -1, len(source)), source, nil, 0)
		for _, kind, text := s.Scan(); kind != token.EOF; _, kind, text = s.Scan() {
			if kind == token.STRING {
				literals = append(literals, strings.Trim(text, `"`))
			}
		}
		return nil
	}))
	wantKept(t, lines(t, "testdata/94028df/codes.txt"), literals)
}
