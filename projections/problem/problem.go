// Package problem holds the errors that callers are shown, as RFC 9457 problems.
// A code is stable, for programs; a detail is for people, and says what to do.
package problem

import (
	"errors"
	"fmt"
	"net/http"

	"larpledger/events"
	"larpledger/projections/text"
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
	Entry       events.Seq  `json:"entry,omitzero" doc:"The entry that came first, for overtaken and for a second challenge."`
	LastGoodSeq *events.Seq `json:"last_good_seq,omitzero" doc:"How far a damaged ledger is whole."`
	Errors      []Fault     `json:"errors,omitzero" doc:"Every bad row of an imported file."`

	wording text.Text // of Detail
	cause   error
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

// In marks p as the fault of one field, and returns p.
func (p *Problem) In(field string) *Problem {
	p.Field = field
	return p
}

// About records the earlier entry that caused p, and returns p.
func (p *Problem) About(entry events.Seq) *Problem {
	p.Entry = entry
	return p
}

// Within returns a copy of p with a prefix such as "actor." before its field's name, both in Field and in the detail.
func (p *Problem) Within(prefix string) *Problem {
	return p.worded(p.wording.WithFieldsUnder(prefix)).In(prefix + p.Field)
}

// Prefaced returns a copy of p with some words before its detail.
func (p *Problem) Prefaced(words text.Text) *Problem {
	return p.worded(text.Sentences(words, p.wording))
}

// Wording returns the detail with its messages, names, times and fields marked.
func (p *Problem) Wording() text.Text { return p.wording }

// Reworded returns a copy of p whose detail is in another voice, such as another language.
func (p *Problem) Reworded(voice text.Voice) *Problem { return p.worded(p.wording.In(voice)) }

func (p *Problem) worded(wording text.Text) *Problem {
	reworded := *p
	reworded.wording, reworded.Detail = wording, wording.String()
	return &reworded
}

// Because records a cause, which is logged but never shown, and returns p.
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
	return refusal(status, code, text.Format(format, args...))
}

func refusal(status int, code string, wording text.Text) *Problem {
	return &Problem{Type: "about:blank", Title: http.StatusText(status), Status: status, Code: code, Detail: wording.String(), wording: wording}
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
	return ofField("invalid_field", field, "{field} ", format, args...)
}

// Missing asks for a field, and says what goes there.
func Missing(field, format string, args ...any) *Problem {
	return ofField("missing_field", field, "{field} is missing: ", format, args...)
}

// Unknown refuses a field that does not belong, and says why.
func Unknown(field, format string, args ...any) *Problem {
	return ofField("unknown_field", field, "{field} ", format, args...)
}

// NoMatch refuses a field that names nothing that this caller may see.
func NoMatch(field, format string, args ...any) *Problem {
	return ofField("no_match", field, "{field} matches nothing: ", format, args...)
}

// ofField refuses a field. The message to translate is the whole sentence: the opening, the format and a full stop.
func ofField(code, field, opening, format string, args ...any) *Problem {
	if false {
		_ = fmt.Sprintf(format, args...) // so that go vet checks the callers
	}
	return refusal(http.StatusUnprocessableEntity, code, text.FormatOfField(field, opening+format+".", args...)).In(field)
}

// TooMany asks the caller to slow down.
func TooMany(format string, args ...any) *Problem {
	return New(http.StatusTooManyRequests, "too_many", format, args...)
}

// Unavailable says that the server cannot answer now, and may later.
func Unavailable(code, format string, args ...any) *Problem {
	return New(http.StatusServiceUnavailable, code, format, args...)
}
