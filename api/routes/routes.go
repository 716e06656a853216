// Package routes is the JSON API under /api/v1. A route only carries a request
// to the engine and a view back: it holds no rule and keeps no secret of its own.
//
// Huma reads the parameters and writes the OpenAPI document from the handlers'
// types. Bodies are read here, since their rules belong to package decide.
package routes

import (
	"cmp"
	"context"
	"log/slog"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humaecho"
	"github.com/labstack/echo/v4"

	"larpledger/api/commands/decide"
	"larpledger/api/engine"
	"larpledger/api/upload"
	"larpledger/events"
	"larpledger/projections/text"
	"larpledger/projections/view"
)

const (
	prefix     = "/api/v1"
	gamePrefix = prefix + "/games/{game}"
	requestKey = "request"
)

// router adds routes to one server.
type router struct {
	huma    huma.API
	engine  *engine.Engine
	uploads *upload.Limiter
	log     *slog.Logger
}

// Mount adds the API, its OpenAPI document and its docs page to e.
func Mount(e *echo.Echo, games *engine.Engine, uploads *upload.Limiter, languages text.Languages, log *slog.Logger) {
	e.Pre(findLanguage(languages))
	r := &router{huma: humaecho.NewV4(e, config()), engine: games, uploads: uploads, log: log}
	r.games()
	r.staff()
	r.characters()
	r.health()
	r.conditions()
	r.contests()
	r.rounds()
	r.obstacles()
	r.rulings()
	r.audits()
	r.findings()
	r.confirmations()
	r.pins()
	r.calls()
	r.imports()
	r.ledger()
	r.upkeep()
	r.deletion()
	r.describe(e)
}

// A route is a handler's path and its description in the OpenAPI document. The path is
// relative to /api/v1/games/{game}, unless it starts with /api.
type route struct {
	tag, id, path, summary, description string
}

// An apiRequest is one HTTP request, from a caller who may use its route.
type apiRequest struct {
	echo.Context
	ctx    context.Context
	token  string
	caller engine.Caller
}

// handle adds a route whose parameters are an I.
func handle[I any](r *router, op huma.Operation, roles decide.Roles, serve func(*apiRequest, *I) error) {
	op.Description = strings.TrimSpace(op.Description + "\n\nRoles: " + roles.String() + ".")
	// Check the login and the role first, so that a caller who is not let in learns of no other fault.
	op.Middlewares = huma.Middlewares{func(ctx huma.Context, next func(huma.Context)) {
		c := &apiRequest{Context: humaecho.UnwrapV4(ctx), ctx: ctx.Context()}
		if err := cmp.Or(r.admit(c, roles), checkPath(ctx)); err != nil {
			Fail(c, r.log, err)
			return
		}
		c.Set(requestKey, c)
		next(ctx)
	}}
	// Huma would parse the body itself if the operation declared one. So the body is added to the document only after registering.
	body := op.RequestBody
	op.RequestBody = nil
	huma.Register(r.huma, op, func(_ context.Context, in *I) (*huma.StreamResponse, error) {
		return &huma.StreamResponse{Body: func(ctx huma.Context) {
			c := humaecho.UnwrapV4(ctx).Get(requestKey).(*apiRequest)
			if err := serve(c, in); err != nil {
				Fail(c, r.log, err)
			}
		}}, nil
	})
	if body != nil {
		r.huma.OpenAPI().Paths[op.Path].Post.RequestBody = body
	}
}

func (r *router) admit(c *apiRequest, roles decide.Roles) (err error) {
	c.token = Bearer(c.Request())
	if game := c.Param("game"); game != "" {
		c.caller, err = r.engine.Enter(c.ctx, c.token, game)
	} else {
		c.caller, err = r.engine.Identify(c.ctx, c.token)
	}
	if err != nil {
		return err
	}
	return roles.Permit(c.caller.Author.Role)
}

// Bearer returns a request's token, or "".
func Bearer(request *http.Request) string {
	scheme, token, _ := strings.Cut(request.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return strings.TrimSpace(token)
}

// read adds a GET that answers with a view.
func read[I readParams, O any](r *router, at route, roles decide.Roles, look func(view.Viewer, I) (O, error)) {
	op := r.operation(http.MethodGet, at)
	answers[O](r, &op, http.StatusOK)
	handle(r, op, roles, func(c *apiRequest, in *I) error {
		return answerView(c, *in, func(v view.Viewer) (O, error) { return look(v, *in) })
	})
}

// answerView answers a read with a view, in its login's turn.
func answerView[O any](c *apiRequest, in readParams, look func(view.Viewer) (O, error)) error {
	if err := c.caller.Await(c.ctx, in.minSeq()); err != nil { // first, so that waiting takes no turn
		return err
	}
	endTurn, err := c.caller.TurnToRead(c.ctx)
	if err != nil {
		return err
	}
	defer endTurn()
	out, err := readView(c, in, look)
	return c.answer(http.StatusOK, out, err)
}

// readReport adds a GET that answers with a report on the whole ledger.
func readReport[O any](r *router, at route, roles decide.Roles, look func(view.Viewer) (O, error)) {
	op := r.operation(http.MethodGet, at)
	answers[O](r, &op, http.StatusOK)
	handle(r, op, roles, func(c *apiRequest, in *AsKnown) error {
		out, err := readViewWith(engine.Report, c, in, look)
		return c.answer(http.StatusOK, out, err)
	})
}

// sendReport answers with a file. The file is built while play goes on, and in its login's turn.
func sendReport[F any](c *apiRequest, in readParams, build func(view.Viewer) (F, error), send func(F) error) error {
	return c.caller.Download(c.ctx, func() error {
		file, err := readViewWith(engine.Report, c, in, build)
		if err != nil {
			return err
		}
		return send(file)
	})
}

// readView calls look with the view that a read's parameters ask for.
func readView[O any](c *apiRequest, in readParams, look func(view.Viewer) (O, error)) (O, error) {
	if in.readsMuch() {
		return readViewWith(engine.Report, c, in, look)
	}
	return readViewWith(engine.Read, c, in, look)
}

// readViewWith is [readView] with a choice of reader, such as [engine.Report].
func readViewWith[O any](read engine.Reader[O], c *apiRequest, in readParams, look func(view.Viewer) (O, error)) (out O, err error) {
	clocks, err := in.clocks()
	if err != nil {
		return out, err
	}
	if err := c.caller.Await(c.ctx, in.minSeq()); err != nil {
		return out, err
	}
	return read(c.caller, func(v view.Viewer) (O, error) {
		if v, err = v.Read(clocks); err != nil {
			return out, err
		}
		v.Language = languageOf(c)
		return look(v)
	})
}

// stamped is the constraint for a pointer to an answer that can carry a receipt.
type stamped[O any] interface {
	*O
	SetReceipt(*events.Receipt)
}

// command adds a POST. build makes its command from the parameters and the body.
func command[I commandParams, B any, C decide.Command, O any, P stamped[O]](
	r *router, at route, build func(I, B) C, answer func(view.Viewer, engine.Done, C) (O, error),
) {
	var blank C
	terms, op := blank.Terms(), r.operation(http.MethodPost, at)
	takes[B](r, &op)
	answers[O](r, &op, http.StatusCreated)
	if terms.Previewable {
		answers[O](r, &op, http.StatusOK)
	}
	handle(r, op, terms.Roles, func(c *apiRequest, in *I) error {
		var body B
		if err := c.decode(&body); err != nil {
			return err
		}
		cmd := build(*in, body)
		return send[O, P](c, (*in).request(cmd), func(v view.Viewer, done engine.Done) (O, error) { return answer(v, done, cmd) })
	})
}

// send commits a command and answers with its receipt.
func send[O any, P stamped[O]](c *apiRequest, req engine.Request, answer func(view.Viewer, engine.Done) (O, error)) error {
	out, err := engine.Send(c.ctx, c.caller, req, func(v view.Viewer, done engine.Done) (O, error) {
		out, err := answer(v, done)
		P(&out).SetReceipt(done.Receipt)
		return out, err
	})
	if req.DryRun {
		return c.answer(http.StatusOK, out, err)
	}
	return c.answer(http.StatusCreated, out, err)
}

// asSent is the build function for a command that is exactly the request's body.
func asSent[C decide.Command](_ ToGame, command C) C { return command }

// nothing is the body of a command that has none.
type nothing struct{}

// answerEntry answers with the entry that a command recorded.
func answerEntry[C decide.Command](v view.Viewer, done engine.Done, _ C) (view.Entry, error) {
	return v.Entry(done.Entry)
}
