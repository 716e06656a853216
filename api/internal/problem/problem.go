// Package problem holds the errors that callers are shown, as RFC 9457 problems.
// A code is stable, for programs; a detail is for people, and says what to do.
package problem

import (
	"errors"
	"fmt"
	"net/http"
	"strings"

	"larpledger/events"
)

// A Problem is a refusal or a failure that the caller may be told about.
type Problem struct {
	Type   string `json:"type"`
	Title  string `json:"title"`
	Status int    `json:"status"`
	Code   string `json:"code" doc:"Stable, for programs."`
	Detail string `json:"detail" doc:"What went wrong, and what would be right."`

	Field       string      `json:"field,omitzero" doc:"The field or parameter at fault, such as actor.attribute."`
	InForce     events.Seq  `json:"in_force,omitzero" doc:"The ruling in force, for supersedes."`
	LastGoodSeq *events.Seq `json:"last_good_seq,omitzero" doc:"How far a damaged ledger is whole."`
	Errors      []Fault     `json:"errors,omitzero" doc:"Every bad row of an imported file."`

	cause error
}

// A Fault is one thing wrong with an imported file.
type Fault struct {
	Row     int    `json:"row"`
	Column  string `json:"column"`
	Message string `json:"message"`
}

func (p *Problem) Error() string {
	if p.cause != nil {
		return p.Detail + " (" + p.cause.Error() + ")"
	}
	return p.Detail
}

func (p *Problem) Unwrap() error { return p.cause }

// In returns p as a fault of one field.
func (p *Problem) In(field string) *Problem {
	p.Field = field
	return p
}

// Within returns p with its field, in the detail too, as part of an outer one
// such as "actor.".
func (p *Problem) Within(prefix string) *Problem {
	if strings.HasPrefix(p.Detail, p.Field+" ") {
		p.Detail = prefix + p.Detail
	}
	return p.In(prefix + p.Field)
}

// Because returns p with a cause, which is logged but never shown.
func (p *Problem) Because(err error) *Problem {
	p.cause = err
	return p
}

// From returns the problem in err. Any other error is the server's own fault,
// and its text stays out of the detail.
func From(err error) *Problem {
	if p, ok := errors.AsType[*Problem](err); ok {
		return p
	}
	return New(http.StatusInternalServerError, "internal", "The server failed. Its log says why.").Because(err)
}

// New returns a problem.
func New(status int, code, format string, args ...any) *Problem {
	return &Problem{Type: "about:blank", Title: http.StatusText(status), Status: status, Code: code, Detail: fmt.Sprintf(format, args...)}
}

// Unauthorized refuses a caller with no valid login.
func Unauthorized(format string, args ...any) *Problem {
	return New(http.StatusUnauthorized, "unauthorized", format, args...)
}

// Forbidden refuses a route, a field or a value that is not this caller's to use.
func Forbidden(format string, args ...any) *Problem {
	return New(http.StatusForbidden, "forbidden", format, args...)
}

// NotFound says that a path names nothing that this caller may see.
func NotFound(format string, args ...any) *Problem {
	return New(http.StatusNotFound, "not_found", format, args...)
}

// Conflict refuses what is not possible in this state.
func Conflict(code, format string, args ...any) *Problem {
	return New(http.StatusConflict, code, format, args...)
}

// TooLarge refuses a request past the limits.
func TooLarge(format string, args ...any) *Problem {
	return New(http.StatusRequestEntityTooLarge, "too_large", format, args...)
}

// Invalid refuses a field's value. The detail starts with the field's name.
func Invalid(field, format string, args ...any) *Problem {
	return ofField("invalid_field", field, fmt.Sprintf(format, args...))
}

// Missing asks for a field, and says what goes there.
func Missing(field, what string) *Problem {
	return ofField("missing_field", field, "is missing: "+what)
}

// Unknown refuses a field that does not belong, and says why.
func Unknown(field, why string) *Problem { return ofField("unknown_field", field, why) }

// NoMatch refuses a field that names nothing that this caller may see.
func NoMatch(field, format string, args ...any) *Problem {
	return ofField("no_match", field, "matches nothing: "+fmt.Sprintf(format, args...))
}

func ofField(code, field, fault string) *Problem {
	return New(http.StatusUnprocessableEntity, code, "%s %s.", field, fault).In(field)
}

// TooMany asks the caller to slow down.
func TooMany(format string, args ...any) *Problem {
	return New(http.StatusTooManyRequests, "too_many", format, args...)
}

// Unavailable says that the server cannot answer now, and may later.
func Unavailable(code, format string, args ...any) *Problem {
	return New(http.StatusServiceUnavailable, code, format, args...)
}
