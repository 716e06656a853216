package routes

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"os"
	"reflect"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/projections/problem"
	"larpledger/projections/text"
)

const (
	maxJSONBytes    = 64 << 10
	maxCastingBytes = 320 << 10        // has room for a briefing in which every character is escaped, at 12 bytes each
	bodyTimeout     = 30 * time.Second // an upload sets its own
)

// body reads the request's body, and ignores its Content-Type, because curl labels JSON as a form by default.
func (c *apiRequest) body(limit int64) ([]byte, error) {
	control := http.NewResponseController(c.Response())
	_ = control.SetReadDeadline(time.Now().Add(bodyTimeout)) // if no deadline can be set, a slow body only waits longer
	body, err := io.ReadAll(http.MaxBytesReader(c.Response().Writer, c.Request().Body, limit))
	if _, large := errors.AsType[*http.MaxBytesError](err); large {
		return nil, problem.TooLarge("The body may have %d KiB at most.", limit>>10)
	}
	if errors.Is(err, os.ErrDeadlineExceeded) {
		return nil, problem.New(http.StatusRequestTimeout, "timeout", "The body took too long to arrive. Send it again, with the same key.")
	}
	if err != nil {
		return nil, problem.New(http.StatusBadRequest, "unreadable", "The body was cut off. Send it again, with the same key.")
	}
	_ = control.SetReadDeadline(time.Time{})
	return body, nil
}

// decode reads a JSON body into a pointer. No body counts as {}.
func (c *apiRequest) decode(into any) error {
	limit := int64(maxJSONBytes)
	switch into.(type) {
	case *decide.CreateCharacter, *decide.Casting:
		limit = maxCastingBytes
	}
	body, err := c.body(limit)
	if body = bytes.TrimSpace(bytes.TrimPrefix(body, []byte("\uFEFF"))); err != nil || len(body) == 0 {
		return err
	}
	if err = json.Unmarshal(body, into, json.RejectUnknownMembers(true)); err == nil {
		return nil
	}
	// Decoding stops at a wrong field, so check separately whether the JSON is broken further on.
	if broken, ok := errors.AsType[*jsontext.SyntacticError](json.Unmarshal(body, new(jsontext.Value))); ok {
		return problem.New(http.StatusBadRequest, "unreadable", "The body is not JSON at byte %d: %v.", broken.ByteOffset, broken.Err)
	}
	if wrong, ok := errors.AsType[*json.SemanticError](err); ok {
		return wrongField(wrong)
	}
	return err
}

func wrongField(err *json.SemanticError) error {
	var path []string
	for token := range err.JSONPointer.Tokens() {
		path = append(path, token)
	}
	field := strings.Join(path, ".")
	if len(path) == 0 {
		return problem.New(http.StatusUnprocessableEntity, "invalid_field", "The body must be %s.", expectation(err.GoType))
	}
	if !errors.Is(err, json.ErrUnknownName) {
		return problem.Invalid(field, "must be %s", expectation(err.GoType))
	}
	if known := fieldsOf(err.GoType); len(known) > 0 {
		return problem.Unknown(field, "is not a field here; those are %s", strings.Join(known, ", "))
	}
	return problem.Unknown(field, "is not a field here: this command takes none")
}

// expectation says what JSON a type takes.
func expectation(t reflect.Type) text.Message {
	switch t {
	case reflect.TypeFor[events.Time](), reflect.TypeFor[decide.Ending]():
		return `a time like "2026-10-30T22:00:00Z"`
	case reflect.TypeFor[events.Duration]():
		return `a length of time like "24h" or "90m"`
	}
	switch t.Kind() {
	case reflect.Bool:
		return "true or false"
	case reflect.String:
		return "text in quotes"
	case reflect.Float64:
		return "a number"
	case reflect.Slice:
		return "a list in square brackets"
	case reflect.Struct, reflect.Map:
		return "an object in curly brackets"
	}
	return "a whole number"
}

func fieldsOf(t reflect.Type) (names []string) {
	for _, field := range reflect.VisibleFields(t) {
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" && name != "-" {
			names = append(names, name)
		}
	}
	return names
}
