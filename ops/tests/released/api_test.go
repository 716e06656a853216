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

// promises are facts that a program may rely on. A later release may add promises, but must keep these.
type promises []string

func (p *promises) add(format string, args ...any) { *p = append(*p, fmt.Sprintf(format, args...)) }

func wantKept(t *testing.T, release string, released, present promises) {
	t.Helper()
	if len(released) == 0 {
		t.Fatal("there are no promises to check")
	}
	slices.Sort(released)
	slices.Sort(present)
	for _, promise := range released {
		if _, kept := slices.BinarySearch(present, promise); !kept {
			t.Errorf("%s promised this, and it is lost: %s", release, promise)
		}
	}
}

func TestNoRouteOrFieldIsLost(t *testing.T) {
	t.Parallel()
	served := testkit.Start(t).Admin.Get("/openapi.json").Want(http.StatusOK).Body
	for _, release := range releases {
		var released, present document
		must(t, json.Unmarshal(contents(t, "testdata/"+release+"/openapi.json"), &released))
		must(t, json.Unmarshal([]byte(served), &present))
		// Making a required field optional breaks no sender, so such a field is compared as if still required.
		// Nor does letting a field take any value, so that is compared as if it still listed its old values.
		for name, s := range present.Components.Schemas {
			if isInput(name) {
				s.Required = slices.Compact(slices.Sorted(slices.Values(append(s.Required, released.Components.Schemas[name].Required...))))
				for field, takes := range s.Properties {
					if takes.Enum == nil {
						takes.Enum = released.Components.Schemas[name].Properties[field].Enum
						s.Properties[field] = takes
					}
				}
				present.Components.Schemas[name] = s
			}
		}
		wantKept(t, release, promisesOfAPI(released), promisesOfAPI(present))
	}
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

// addSchema treats requests and answers differently: a new required field breaks a program
// that sends the schema, and a field that becomes optional breaks a program that reads it.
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

// OpenAPI does not list error codes. The recorded answers show most codes with their causes. This test
// searches the source for every code, and so covers those that only a fault can cause, such as disk_full.
func TestNoErrorCodeIsLost(t *testing.T) {
	t.Parallel()
	var literals promises
	must(t, filepath.WalkDir("../../..", func(name string, file fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case file.IsDir() && slices.Contains([]string{"ops", "pages", ".git"}, file.Name()):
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
	for _, release := range releases {
		wantKept(t, release, strings.Fields(string(contents(t, "testdata/"+release+"/codes.txt"))), literals)
	}
}
