package pages

import (
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/klauspost/compress/gzhttp"
	"github.com/klauspost/compress/gzip"
	"github.com/labstack/echo/v4"

	"larpledger/api/pages/assets"
	"larpledger/events"
	"larpledger/projections/problem"
)

// A Handler answers a request. An error is shown as its [problem.Problem].
type Handler func(*Request) error

// A Router adds routes to a site. Its paths are Echo's. Sections may share a path if
// their roles differ; where the roles overlap, the first section wins.
type Router struct {
	site  *Site
	route // all but the handler, for each route that it adds
}

type route struct {
	roles  []events.Role // none if no login is needed
	body   bodyKind
	still  bool
	assets *assets.Bundle
	handle Handler
}

// A bodyKind says how a route's POST is read.
type bodyKind int

const (
	formBody bodyKind = iota
	fileBody
	unreadBody
)

type address struct{ method, path string }

// For returns a router whose routes are for these roles and no others, not even the admin.
func (r Router) For(roles ...events.Role) Router {
	r.roles = roles
	return r
}

// Uploads returns a router whose routes take a file. No other route takes a large body.
func (r Router) Uploads() Router {
	r.body = fileBody
	return r
}

// UnreadBody returns a router whose handlers read the body themselves, once the login is checked:
// see [Request.LargeFile] and [Request.PassTo]. No other route may share their method and path.
func (r Router) UnreadBody() Router {
	r.body = unreadBody
	return r
}

// Still returns a router whose pages never refresh themselves.
func (r Router) Still() Router {
	r.still = true
	return r
}

// GET adds a page.
func (r Router) GET(path string, handle Handler) {
	r.add(path, handle, http.MethodGet, http.MethodHead)
}

// POST adds the handler of a form.
func (r Router) POST(path string, handle Handler) { r.add(path, handle, http.MethodPost) }

// Any adds one handler for both pages and forms.
func (r Router) Any(path string, handle Handler) {
	r.GET(path, handle)
	r.POST(path, handle)
}

func (r Router) add(path string, handle Handler, methods ...string) {
	r.handle = handle
	s := r.site
	for _, method := range methods {
		at := address{method, s.within + path}
		s.routes[at] = append(s.routes[at], r.route)
		s.echo.Add(at.method, at.path, s.answerer(s.routes[at]), withHeaders, compressed)
	}
}

func (s *Site) serveAssets(bundle *assets.Bundle) {
	s.echo.Match([]string{http.MethodGet, http.MethodHead}, bundle.Dir()+"*", echo.WrapHandler(bundle), withHeaders, compressed)
}

var noPage = []route{{handle: func(*Request) error { return problem.NotFound("There is no page at this address.") }}}

// NotFound is Echo's error handler for the pages. They answer their own errors, so Echo's only error is that no route matched.
func (s *Site) NotFound(_ error, c echo.Context) {
	_ = withHeaders(s.answerer(noPage))(c) // it never fails
}

// answerer returns the handler of the routes that share a method and a path.
func (s *Site) answerer(routes []route) echo.HandlerFunc {
	return func(c echo.Context) error {
		if req := c.Request(); req.Method == http.MethodGet && req.Header.Get("Larp-Wait") != "" && !newRequest(s, c, routes).awaitChange() {
			return nil
		}
		r := newRequest(s, c, routes)
		defer func() { r.endUpload() }()
		if err := r.dispatch(); err != nil {
			r.fail(err)
		}
		return nil
	}
}

// dispatch hands r to the route that suits one of the browser's logins.
func (r *Request) dispatch() error {
	// Echo neither tidies nor unescapes a path, and would take /g// for a game with no id.
	if address, tidy := r.Request.URL, tidyPath(r.Request.URL.Path); tidy != address.Path || address.RawPath != "" {
		return r.moveTo(tidy)
	}
	if err := r.begin(); err != nil {
		return err
	}
	if !r.exposed() {
		r.Site.Visits.Note(r.Request, r.HoldsAdmin())
	}
	chosen := r.routes[0]
	if chosen.roles != nil {
		var roles []events.Role
		for _, route := range r.routes {
			roles = append(roles, route.roles...)
		}
		if err := r.choose(roles); err != nil {
			return err
		}
		chosen = r.routes[slices.IndexFunc(r.routes, func(route route) bool { return slices.Contains(route.roles, r.Login.Role) })]
	}
	r.assets, r.Still = chosen.assets, chosen.still
	if r.Method == http.MethodGet {
		endTurn, err := r.Login.Caller.TurnToRead(r.Context())
		if err != nil {
			return err
		}
		r.endTurn = endTurn
		defer endTurn()
	}
	return chosen.handle(r)
}

// tidyPath is [path.Clean], but keeps a slash at the end.
func tidyPath(p string) string {
	tidy := path.Clean("/" + strings.TrimPrefix(p, "/"))
	if strings.HasSuffix(p, "/") && tidy != "/" {
		return tidy + "/"
	}
	return tidy
}

// moveTo has the browser repeat its request, query and form included, at another path.
func (r *Request) moveTo(path string) error {
	to := url.URL{Path: path, RawQuery: r.Request.URL.RawQuery}
	http.Redirect(r.w, r.Request, to.String(), http.StatusTemporaryRedirect)
	return nil
}

const contentSecurityPolicy = "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"

func withHeaders(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		h := c.Response().Header()
		h.Set("Content-Security-Policy", contentSecurityPolicy)
		h.Set("X-Content-Type-Options", "nosniff")
		// Over plain HTTP a form's origin is known only by its Origin, which no-referrer would blank.
		h.Set("Referrer-Policy", "same-origin")
		h.Set("Cache-Control", "no-store")
		h.Set("Larp-Page", "1") // tells our answers from those of a hotel's portal
		return next(c)
	}
}

// compressed uses gzip, which every browser takes. The quickest level costs a tenth more
// bytes than the best.
var compressed = func() echo.MiddlewareFunc {
	wrap, err := gzhttp.NewWrapper(
		gzhttp.EnableZstd(false), gzhttp.CompressionLevel(gzip.BestSpeed),
		gzhttp.ContentTypeFilter(func(kind string) bool { return kind != "font/woff2" }),
	)
	if err != nil {
		panic(err) // the options are constants
	}
	return echo.WrapMiddleware(func(next http.Handler) http.Handler { return wrap(next) })
}()
