package routes

import (
	"embed"
	"net/http"
	"path"
	"reflect"
	"strconv"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/labstack/echo/v4"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/projections/problem"
	"larpledger/projections/view"
)

const inputSuffix = "Input"

//go:embed docs
var docs embed.FS

func config() huma.Config {
	schemas := huma.NewMapRegistry("#/components/schemas/", schemaName)
	schemas.RegisterTypeAlias(reflect.TypeFor[events.Time](), reflect.TypeFor[timeSchema]())
	schemas.RegisterTypeAlias(reflect.TypeFor[decide.Ending](), reflect.TypeFor[timeSchema]())
	schemas.RegisterTypeAlias(reflect.TypeFor[events.Duration](), reflect.TypeFor[string]())
	schemas.RegisterTypeAlias(reflect.TypeFor[events.Key](), reflect.TypeFor[string]())
	schemas.RegisterTypeAlias(reflect.TypeFor[events.Hash](), reflect.TypeFor[string]())
	schemas.RegisterTypeAlias(reflect.TypeFor[view.Kind](), reflect.TypeFor[kindSchema]())
	format := huma.Format{Marshal: WriteJSON}
	return huma.Config{
		OpenAPI: &huma.OpenAPI{
			OpenAPI: "3.1.0",
			Info: &huma.Info{
				Title: "larpledger", Version: "1",
				Description: "The ledger of a live-action role-playing game. Reads are GET. Commands are POST, and answer 201 with a receipt. " +
					"Later releases may add fields to any answer.\n\n" +
					"The ledger is a list of events, and a seq is an event's number. An entry is one thing that happened, such as a contest, " +
					"and its id is the seq of its first event. A receipt is a seq with its hash. A tick is a day's healing. SOP and Flip are the two rule sets.",
			},
			Components: &huma.Components{
				Schemas:         schemas,
				SecuritySchemes: map[string]*huma.SecurityScheme{"token": {Type: "http", Scheme: "bearer"}},
			},
			Security: []map[string][]string{{"token": {}}},
		},
		OpenAPIPath:                  prefix + "/openapi",
		Formats:                      map[string]huma.Format{echo.MIMEApplicationJSON: format, "json": format},
		DefaultFormat:                echo.MIMEApplicationJSON,
		Transformers:                 []huma.Transformer{ownProblems},
		RejectUnknownQueryParameters: true, // a misspelt dry_run must not store
	}
}

type timeSchema string

func (timeSchema) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{Type: huma.TypeString, Format: "date-time"}
}

type kindSchema string

func (kindSchema) Schema(huma.Registry) *huma.Schema { return oneOf(view.Kinds()) }

// An actParam is a [view.Act] in a request, whose schema lists the choices. An Act in an
// answer has no such list, so that later releases can add acts.
type actParam view.Act

func (actParam) Schema(huma.Registry) *huma.Schema { return oneOf(view.Acts) }

func oneOf[S ~string](choices []S) *huma.Schema {
	schema := &huma.Schema{Type: huma.TypeString}
	for _, choice := range choices {
		schema.Enum = append(schema.Enum, string(choice))
	}
	schema.PrecomputeMessages()
	return schema
}

// schemaName names a type's schema. A command's name gets a suffix, so that it differs from the view of the same name.
func schemaName(t reflect.Type, hint string) string {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	name := huma.DefaultSchemaNamer(t, hint)
	if path.Base(t.PkgPath()) == "decide" {
		return name + inputSuffix
	}
	return name
}

func (r *router) operation(method string, at route) huma.Operation {
	if !strings.HasPrefix(at.path, prefix) {
		at.path = gamePrefix + at.path
	}
	return huma.Operation{
		Method: method, Path: at.path, OperationID: at.id, Tags: []string{at.tag}, Summary: at.summary, Description: at.description,
		Responses: map[string]*huma.Response{"default": {Description: "A problem", Content: content[problem.Problem](r, problemType)}},
	}
}

func content[T any](r *router, mediaType string) map[string]*huma.MediaType {
	return map[string]*huma.MediaType{mediaType: {Schema: r.huma.OpenAPI().Components.Schemas.Schema(reflect.TypeFor[T](), true, "")}}
}

// takes says that an operation's body is a B.
func takes[B any](r *router, op *huma.Operation) {
	if reflect.TypeFor[B]() != reflect.TypeFor[nothing]() {
		op.RequestBody = &huma.RequestBody{Content: content[B](r, echo.MIMEApplicationJSON)}
	}
}

// answers says that an operation answers with an O. The first status given is its usual one.
func answers[O any](r *router, op *huma.Operation, status int) {
	if op.DefaultStatus == 0 {
		op.DefaultStatus = status
	}
	op.Responses[strconv.Itoa(status)] = &huma.Response{Content: content[O](r, echo.MIMEApplicationJSON), Description: http.StatusText(status)}
}

// answersText says that an operation answers with a file or a stream, as well as any JSON.
func answersText(op *huma.Operation, mediaType string) {
	if op.Responses["200"] == nil {
		op.Responses["200"] = &huma.Response{Content: map[string]*huma.MediaType{}}
	}
	op.Responses["200"].Content[mediaType] = &huma.MediaType{Schema: &huma.Schema{Type: huma.TypeString}}
}

// describe finishes the OpenAPI document, and serves the page that shows it.
func (r *router) describe(e *echo.Echo) {
	schemas := r.huma.OpenAPI().Components.Schemas.Map()
	delete(schemas, "ErrorModel") // Huma's own, which no route sends
	delete(schemas, "ErrorDetail")
	for name, schema := range schemas {
		if !strings.HasSuffix(name, inputSuffix) {
			schema.AdditionalProperties = nil // an answer may gain fields
		}
	}
	for _, name := range []string{"Attributes", "SomeAttributes"} {
		schemas[name].AdditionalProperties = &huma.Schema{Type: huma.TypeInteger, Description: "An extra attribute of the house rules, by its id."}
	}
	e.FileFS(prefix+"/docs", "docs/index.html", docs, func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			c.Response().Header().Set("Content-Security-Policy", "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'")
			return next(c)
		}
	})
	e.StaticFS(prefix+"/docs/", echo.MustSubFS(docs, "docs"))
}
