package routes

import (
	"errors"
	"io"
	"log/slog"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humaecho"
	"github.com/go-json-experiment/json"
	"github.com/labstack/echo/v4"

	"larpledger/api/download"
	"larpledger/projections/problem"
	"larpledger/projections/text"
)

const problemType = "application/problem+json"

// WriteJSON writes a view as the API does, on one line.
func WriteJSON(w io.Writer, view any) error { return writeJSONIn(text.Catalogue{}, w, view) }

// writeJSONIn is [WriteJSON] with the view's sentences in a language.
func writeJSONIn(language text.Catalogue, w io.Writer, view any) error {
	if err := json.MarshalWrite(w, view, json.Deterministic(true), language.JSON()); err != nil {
		return err
	}
	_, err := io.WriteString(w, "\n")
	return err
}

// answer sends out as JSON. If err is not nil, it sends nothing and returns err.
func (c *apiRequest) answer(status int, out any, err error) error {
	if err != nil {
		return err
	}
	begin(c, status, echo.MIMEApplicationJSON)
	return writeJSONIn(languageOf(c), c.Response(), out)
}

func begin(c echo.Context, status int, contentType string) {
	setType(c.Response().Header(), contentType)
	c.Response().WriteHeader(status)
}

// setType sets an answer's content type, and tells browsers not to cache the answer or guess another type.
func setType(header http.Header, contentType string) {
	header.Set("Content-Type", contentType)
	header.Set("Cache-Control", "no-store")
	header.Set("X-Content-Type-Options", "nosniff")
}

// answerCSV sends one of the game's spreadsheets, to be saved.
func (c *apiRequest) answerCSV(name string, pieces ...[]byte) error {
	download.Attach(c.Response().Header(), download.Name(c.Param("game"), "-"+name+".csv"))
	begin(c, http.StatusOK, download.CSV)
	return download.Write(c.Response(), pieces...)
}

// Fail answers with the problem in err, and logs the problem's cause if it has one.
func Fail(c echo.Context, log *slog.Logger, err error) {
	if c.Response().Committed {
		// Part of the answer is already sent. Abort the connection, or the caller would take that part for the whole.
		panic(http.ErrAbortHandler)
	}
	if routing, ok := errors.AsType[*echo.HTTPError](err); ok {
		err = routingProblem(routing.Code)
	}
	p, header := problem.From(err), c.Response().Header()
	header.Del("Content-Disposition")
	switch p.Status {
	case http.StatusUnauthorized:
		header.Set("WWW-Authenticate", "Bearer")
	case http.StatusTooManyRequests, http.StatusServiceUnavailable:
		header.Set("Retry-After", "1")
	}
	if p.Unwrap() != nil {
		// Log the route's pattern and never the URL, which may hold a login.
		log.Error("a request failed", "route", c.Path(), "error", p.Unwrap())
	}
	begin(c, p.Status, problemType)
	_ = WriteJSON(c.Response(), translated(c, p)) // this fails only if the caller has gone
}

func routingProblem(status int) *problem.Problem {
	if status == http.StatusMethodNotAllowed {
		return problem.New(status, "method_not_allowed", "This route does not take that method. Reads are GET, and commands are POST.")
	}
	if status == http.StatusNotFound {
		return problem.NotFound("There is no such route. They are listed at %s/docs.", prefix)
	}
	return problem.New(status, "refused", "The request was refused, with the status %d.", status)
}

// ownProblems turns Huma's complaint about a parameter into one of our own problems.
func ownProblems(ctx huma.Context, _ string, body any) (any, error) {
	refusal, ok := body.(*huma.ErrorModel)
	if !ok || len(refusal.Errors) == 0 {
		return body, nil
	}
	return translated(humaecho.UnwrapV4(ctx), parameterProblem(ctx, refusal.Errors[0])), nil
}

func parameterProblem(ctx huma.Context, first *huma.ErrorDetail) *problem.Problem {
	_, name, _ := strings.Cut(first.Location, ".")
	var known []string
	for _, p := range ctx.Operation().Parameters {
		if p.Name == name {
			return problem.Invalid(name, "is not right: %s", first.Message)
		} else if p.In == "query" {
			known = append(known, p.Name)
		}
	}
	if len(known) == 0 {
		return problem.Unknown(name, "is not a parameter here: this route takes none")
	}
	return problem.Unknown(name, "is not a parameter here; those are %s", strings.Join(known, ", "))
}
