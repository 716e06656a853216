package pages

import (
	"cmp"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"larpledger/api/commands/decide"
	"larpledger/api/engine"
	"larpledger/api/venue"
	"larpledger/events"
	"larpledger/projections/problem"
	"larpledger/projections/view"
)

const (
	// receiptLife is how long pages wait for a browser's last command. It ends,
	// because a game that is restored from a copy may never reach that seq.
	receiptLife = 30 * time.Second
	receiptNote = "seq"
)

// A Request is one request for a page, or one form.
type Request struct {
	*http.Request
	Site   *Site
	Fields *Fields
	Login  Login   // whom it is made as
	Logins []Login // all that the browser holds for this game or, outside one, for any
	Game   view.Game
	Zone   *time.Location // the game's

	// Still can be set by a page that must not refresh itself, such as one for printing.
	Still bool
	// Incognito can be set by a page that is shown to an opponent who must not learn whose it is.
	Incognito bool
	// Carry is a query for the page's links to keep: those of the navigation, and of the function url.
	Carry url.Values

	w       http.ResponseWriter
	cookies []*http.Cookie
	asked   string // the key of the login that the link names
	step    string // see [Request.Step]
	goesBy  string // see [Request.Naming]
	expired error  // why a login that the browser sent no longer works

	endUpload func() // lets the next upload in
}

func newRequest(s *Site, w http.ResponseWriter, req *http.Request) *Request {
	query := req.URL.Query()
	return &Request{
		Request: req, Site: s, Fields: &Fields{values: query, Zone: time.UTC}, Zone: time.UTC,
		w: w, cookies: req.Cookies(), asked: query.Get("as"), endUpload: func() {},
	}
}

// begin checks where r comes from, finds its logins and reads its form.
func (r *Request) begin() error {
	if r.Site.origins.Check(r.Request) != nil {
		return problem.Forbidden("This form was sent from another site, so nothing was done.")
	}
	if err := r.findLogins(); err != nil {
		return err
	}
	if len(r.Logins) > 0 {
		if err := r.enter(r.preferred()[0]); err != nil {
			return err
		}
	}
	if routes := r.Site.routes[r.Pattern]; r.Method != http.MethodPost || len(routes) > 0 && routes[0].unread {
		return nil
	}
	return r.readBody()
}

// enter gives r its login, and waits until this server has every event that the browser has seen.
func (r *Request) enter(login Login) error {
	r.Login = login
	if r.PathValue("game") == "" {
		return nil
	}
	if !r.ReadOnly() {
		seen, _ := strconv.ParseInt(r.Header.Get("Larp-Seq"), 10, 64) // none is 0
		receipt, _ := strconv.ParseInt(r.Recall(receiptNote), 10, 64)
		if err := login.Caller.Await(r.Context(), events.Seq(max(seen, receipt))); err != nil {
			return err
		}
	}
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
	return r.HoldsAdmin() && !r.Site.Engine.Store.Shared() && venue.FromLaptop(r.Request)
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
	return engine.Read(r.Login.Caller, look)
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

// Step returns a copy of r with a key of its own, for a second command that
// cannot be part of the first: one sent to a game that the first has made.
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
	return engine.Send(r.Context(), sender, req, answer)
}

// PathSeq returns a wildcard of the path as an id, or 0, which names nothing.
func (r *Request) PathSeq(name string) events.Seq {
	seq, _ := strconv.ParseInt(r.PathValue(name), 10, 64)
	return events.Seq(seq)
}

// URL returns the path in r's game that parts make: with none, its home.
func (r *Request) URL(parts ...any) string {
	if r.Game.ID == "" {
		return "/"
	}
	return r.Site.whole(GameURL(r.Game.ID, parts...))
}

// Carrying returns a path with r.Carry as its query.
func (r *Request) Carrying(path string) string {
	if len(r.Carry) == 0 {
		return path
	}
	return path + "?" + r.Carry.Encode()
}

// GameURL is [Request.URL] for any game.
func GameURL(game string, parts ...any) string {
	segments := make([]string, len(parts))
	for i, part := range parts {
		segments[i] = url.PathEscape(printed(part))
	}
	return "/g/" + game + "/" + strings.Join(segments, "/")
}

// Absolute returns a path as a phone can reach it: at the address that this
// browser used, since the laptop may have moved since it started. Only on the
// laptop itself is the address that it started with the better guess.
func (r *Request) Absolute(path string) string {
	used := "http://" + r.Host
	if secure := "https://" + r.Host; r.TLS != nil || r.Header.Get("X-Forwarded-Proto") == "https" || secure == r.Site.PublicURL {
		used = secure
	}
	if venue.Loopback(used) {
		return cmp.Or(r.Site.PublicURL, used) + path
	}
	return used + path
}

func (r *Request) format(t events.Time, layout string) string {
	if t == 0 {
		return ""
	}
	return t.UTC().In(r.Zone).Format(layout)
}
