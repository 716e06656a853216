package pages

import (
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"larpledger/api/commands/decide"
	"larpledger/api/engine"
	"larpledger/api/pages/assets"
	"larpledger/api/venue"
	"larpledger/events"
	"larpledger/projections/problem"
	"larpledger/projections/text"
	"larpledger/projections/view"
)

const (
	// receiptLife is how long a browser's pages wait until they can show its last command. The
	// wait has a limit because a game that is restored from a backup may never reach that seq.
	receiptLife = 30 * time.Second
	receiptNote = "seq"
)

// A Request is one request for a page, or one form.
type Request struct {
	*http.Request
	Site   *Site
	Fields *Fields
	Login  Login   // the login that the request is made as
	Logins []Login // the browser's logins for this game or, outside a game, for every game
	Game   view.Game
	Zone   *time.Location // the game's
	// Shared is nil unless an opponent reads this phone too. Every view is then narrowed to what both may know.
	Shared *Sharing
	// Catalogue is the language that the page is written in.
	Catalogue text.Catalogue

	// Still can be set by a page that must not refresh itself, such as one for printing.
	Still bool
	// AsksName can be set by a page that has its own field for the admin's name.
	AsksName bool
	// PlacesInbox can be set by a page that shows [Inbox] itself, because nothing may push its buttons down.
	PlacesInbox bool
	// Inbox can be set by a page that has gathered its inbox already. No section is then asked for one.
	Inbox templ.Component
	// Carry is a query that the navigation and [Request.Link] add to each link.
	Carry url.Values

	call    echo.Context
	routes  []route        // that share its method and path
	assets  *assets.Bundle // of the section that answers it, or nil
	frame   frame          // set just before the page is written
	w       http.ResponseWriter
	cookies []*http.Cookie
	asked   string // the key of the login that the link names
	step    string // see [Request.Step]
	goesBy  string // see [Request.Naming]
	expired error  // why a login that the browser sent no longer works

	endUpload func() // lets the next upload in
	endTurn   func() // lets other requests for pages in: see [InTurn] and [engine.Caller.TurnToRead]
}

func newRequest(s *Site, call echo.Context, routes []route) *Request {
	req := call.Request()
	query := req.URL.Query()
	r := &Request{
		Request: req, Site: s, Fields: &Fields{values: query, Zone: time.UTC}, Zone: time.UTC,
		call: call, routes: routes, w: call.Response(), asked: query.Get("as"), endUpload: func() {}, endTurn: func() {},
	}
	r.cookies = r.ownCookies()
	r.settleLanguage()
	return r
}

// begin checks where r comes from, finds its logins, and reads its game and its form.
func (r *Request) begin() error {
	if err := r.findSender(); err != nil {
		return err
	}
	if r.inGame() {
		if err := r.readGame(); err != nil {
			return err
		}
	}
	if r.Method != http.MethodPost || len(r.routes) > 0 && r.routes[0].body == unreadBody {
		return nil
	}
	if err := r.readBody(); err != nil {
		return err
	}
	return r.checkStillShared()
}

// findSender gives r its logins, and waits until this server has every event that the browser has seen.
func (r *Request) findSender() error {
	if r.Site.origins.Check(r.Request) != nil {
		return problem.Forbidden("This form was sent from another site, so nothing was done.")
	}
	if err := r.findSharing(); err != nil {
		return err
	}
	if r.Shared == nil {
		if err := r.findLogins(); err != nil {
			return err
		}
	}
	if len(r.Logins) == 0 {
		return nil
	}
	r.Login = r.preferred()[0]
	r.settleLanguage()
	if !r.inGame() || r.ReadOnly() {
		return nil
	}
	receipt, _ := strconv.ParseInt(r.Recall(receiptNote), 10, 64)
	return r.Login.Caller.Await(r.Context(), max(r.shownSeq(), events.Seq(receipt)))
}

// inGame reports whether r's address names a game for which the browser has a login.
func (r *Request) inGame() bool { return len(r.Logins) > 0 && r.Param("game") != "" }

func (r *Request) readGame() error {
	return r.View(func(v view.Viewer) error {
		r.Game, r.Zone, r.Fields.Zone = v.Game(), v.Zone(), v.Zone()
		return nil
	})
}

// As returns a copy of r that is made as another of its logins.
func (r *Request) As(login Login) *Request {
	other := *r
	other.Login = login
	return &other
}

// ReadOnly reports whether the site shows an export.
func (r *Request) ReadOnly() bool { return r.Site.export != nil }

// OnLaptop reports whether the browser holds the admin's login, and runs on the
// machine that keeps the games. Only it may see that machine's folders. A cluster has no such machine.
func (r *Request) OnLaptop() bool {
	return r.HoldsAdmin() && r.Site.Engine.Store.HasDataDir() && venue.FromLaptop(r.Request)
}

// Read calls look with the caller's view, and locks the game meanwhile.
// So look must not call Read, Send or Can, nor keep the viewer.
func Read[T any](r *Request, look func(view.Viewer) (T, error)) (T, error) {
	if r.ReadOnly() {
		var seen T
		err := r.Site.export.View(func(v view.Viewer) (err error) {
			seen, err = look(v)
			return err
		})
		return seen, err
	}
	return engine.Read(r.Login.Caller, func(v view.Viewer) (T, error) { return look(r.narrow(v)) })
}

// View is [Read] for a look that returns nothing.
func (r *Request) View(look func(view.Viewer) error) error {
	_, err := Read(r, func(v view.Viewer) (struct{}, error) { return struct{}{}, look(v) })
	return err
}

// Key returns the form's idempotency key.
func (r *Request) Key() string {
	if key := r.Fields.Text("_key"); key != "" {
		return key + r.step
	}
	return ""
}

// Step returns a copy of r with an idempotency key of its own. It is for a form's second command,
// where that cannot be part of the first, such as a command to the game that the first has made.
func (r *Request) Step(name string) *Request {
	other := *r
	other.step += "/" + name
	return &other
}

// Send commits a command under the form's key, unless a field could not be read.
func (r *Request) Send(command decide.Command) (engine.Done, error) {
	return Send(r, command, func(_ view.Viewer, done engine.Done) (engine.Done, error) { return done, nil })
}

// Send is [Request.Send] with an answer made from the view as of the command.
func Send[T any](r *Request, command decide.Command, answer func(view.Viewer, engine.Done) (T, error)) (T, error) {
	var receipt *events.Receipt
	result, err := submit(r, engine.Request{Command: command, Key: r.Key()}, func(v view.Viewer, done engine.Done) (T, error) {
		receipt = done.Receipt
		return answer(v, done)
	})
	if receipt != nil {
		r.setCookie(r.noteName(receiptNote), strconv.FormatInt(int64(receipt.Seq), 10), receiptLife)
	}
	return result, err
}

// Preview is [Send] as a dry run.
func Preview[T any](r *Request, command decide.Command, answer func(view.Viewer, engine.Done) (T, error)) (T, error) {
	return submit(r, engine.Request{Command: command, DryRun: true}, answer)
}

func submit[T any](r *Request, req engine.Request, answer func(view.Viewer, engine.Done) (T, error)) (T, error) {
	var none T
	if r.ReadOnly() {
		return none, errReadOnly()
	}
	if err := r.Fields.Err(); err != nil {
		return none, err
	}
	sender, err := r.sender()
	if err != nil {
		return none, err
	}
	return engine.Send(r.Context(), sender, req, func(v view.Viewer, done engine.Done) (T, error) { return answer(r.narrow(v), done) })
}

// Param returns a parameter of the route's path, such as "id" in /entries/:id.
func (r *Request) Param(name string) string { return r.call.Param(name) }

// ParamSeq returns a parameter of the path as an entry's id. If it is no number, that is 0, which no entry has.
func (r *Request) ParamSeq(name string) events.Seq {
	seq, _ := strconv.ParseInt(r.Param(name), 10, 64)
	return events.Seq(seq)
}
