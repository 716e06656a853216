package pages

import (
	"cmp"
	"html/template"
	"log/slog"
	"net/http"
	"slices"
	"strings"

	"larpledger/api/commands/decide"
	"larpledger/api/engine"
	"larpledger/api/ticket"
	"larpledger/api/upload"
	"larpledger/api/venue"
	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/gate"
	"larpledger/projections/problem"
	"larpledger/projections/view"
)

const contentSecurityPolicy = "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"

// The usual audiences.
var (
	GMs   = []events.Role{events.GM, events.Admin}
	Staff = gate.Staff

	// anyRole is in the order in which a browser's logins are preferred.
	anyRole = []events.Role{events.GM, events.Admin, events.Auditor, events.Player}
)

// A Section is the pages for one audience.
type Section struct {
	Kit    *Kit
	Routes func(*Site)
	Nav    []Link
	// Inbox returns what must show at the top of every page of a game, if anything.
	Inbox func(*Request) (template.HTML, error)
}

// A Link is one item of the navigation.
type Link struct {
	Label, Icon string
	Path        string // below the game's
	Roles       []events.Role
	// In reports whether a rule set has what it leads to. nil stands for all.
	In func(projections.Ruleset) bool
}

// A Handler answers a request. An error is shown as its [problem.Problem].
type Handler func(*Request) error

// Config is what a site runs on.
type Config struct {
	Engine *engine.Engine
	// PublicURL is where phones reach the server. QR codes use it where the request's own host is loopback.
	PublicURL string
	Log       *slog.Logger
	// Uploads is shared with the API. If it is nil, the site counts its own.
	Uploads *upload.Limiter
	// Tickets log the laptop's browser in as the admin.
	Tickets ticket.Folder
}

// A Site serves every path that is not the API's.
type Site struct {
	Config
	// Alarm, if set before the site serves, is shown above every page, on paper too.
	Alarm string
	// Visits tells whether phones get through.
	Visits venue.Visits

	export   Export // in place of Engine
	within   string // the path below which it is part of another site, or ""
	sections []Section
	mux      *http.ServeMux
	routes   map[string][]route // by pattern
	queue    pageQueue
	reused   reusedParts
	origins  *http.CrossOriginProtection
}

type route struct {
	roles  []events.Role
	handle Handler
	upload bool
	unread bool
}

// New returns the site of a running server.
func New(config Config, sections ...Section) *Site {
	s := newSite(config, "", sections)
	s.For(anyRole...)("GET /g/{game}/live", stream)
	s.open("GET /login", showLogin)
	s.open("POST /login", logIn)
	s.open("GET /logout", showLogout)
	s.open("POST /logout", logOut)
	return s
}

// An Export is a game in a file, as an auditor reads it.
type Export interface {
	// View calls look, which must not keep the viewer or ask the export for anything else.
	View(look func(view.Viewer) error) error
	Options() decide.Options
}

// NewReview returns a site that shows an export. It has no logins, and refuses every command.
func NewReview(export Export, log *slog.Logger, sections ...Section) *Site {
	return NewReviewWithin("", export, log, sections...)
}

// NewReviewWithin is [NewReview] below a path of another site, which serves the sections' assets.
func NewReviewWithin(path string, export Export, log *slog.Logger, sections ...Section) *Site {
	s := newSite(Config{Log: log}, path, sections)
	s.export = export
	return s
}

func newSite(config Config, within string, sections []Section) *Site {
	config.PublicURL = strings.TrimSuffix(config.PublicURL, "/")
	config.Uploads = cmp.Or(config.Uploads, new(upload.Limiter))
	s := &Site{
		Config: config, within: within, sections: sections, queue: newPageQueue(),
		mux: http.NewServeMux(), routes: map[string][]route{}, origins: http.NewCrossOriginProtection(),
	}
	// A proxy may change the Host. A URL that is no origin just adds nothing.
	_ = s.origins.AddTrustedOrigin(s.PublicURL)
	s.mux.Handle("GET "+base.assets().Dir(), base.assets())
	for _, section := range sections {
		if bundle := section.Kit.assets(); bundle != nil {
			s.mux.Handle("GET "+bundle.Dir(), bundle)
		}
		section.Routes(s)
	}
	s.For(anyRole...)("GET /{$}", welcome)
	s.open("/", func(*Request) error { return problem.NotFound("There is no page at this address.") })
	return s
}

// For returns a function that adds routes for those roles and no others, not even
// the admin. Its patterns are those of [http.ServeMux].
func (s *Site) For(roles ...events.Role) func(pattern string, handle Handler) {
	return func(pattern string, handle Handler) { s.add(pattern, route{roles: roles, handle: handle}) }
}

// UploadsFor is [Site.For] for routes that take a file. No other route takes a large body.
func (s *Site) UploadsFor(roles ...events.Role) func(pattern string, handle Handler) {
	return func(pattern string, handle Handler) {
		s.add(pattern, route{roles: roles, handle: handle, upload: true})
	}
}

func (s *Site) add(pattern string, added route) {
	whole := s.whole(pattern)
	if s.routes[whole] == nil {
		s.open(pattern, func(r *Request) error { return r.dispatch(s.routes[whole]) })
	}
	s.routes[whole] = append(s.routes[whole], added)
}

// whole returns a pattern or a path of s's own as a browser sees it.
func (s *Site) whole(pattern string) string { return strings.Replace(pattern, "/", s.within+"/", 1) }

// Nested reports whether s is part of another site.
func (s *Site) Nested() bool { return s.within != "" }

// open adds a route that needs no login.
func (s *Site) open(pattern string, handle Handler) {
	s.mux.HandleFunc(s.whole(pattern), func(w http.ResponseWriter, req *http.Request) {
		r := newRequest(s, w, req)
		defer func() { r.endUpload() }()
		err := r.begin()
		if err == nil {
			s.Visits.Note(req, r.HoldsAdmin())
			err = handle(r)
		}
		if err != nil {
			r.fail(err)
		}
	})
}

// dispatch hands r to the route for the login that it is made as.
func (r *Request) dispatch(routes []route) error {
	var roles []events.Role
	for _, route := range routes {
		roles = append(roles, route.roles...)
	}
	if err := r.choose(roles); err != nil {
		return err
	}
	i := slices.IndexFunc(routes, func(route route) bool { return slices.Contains(route.roles, r.Login.Role) })
	return routes[i].handle(r)
}

func (s *Site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	h := w.Header()
	h.Set("Content-Security-Policy", contentSecurityPolicy)
	h.Set("X-Content-Type-Options", "nosniff")
	// Over plain HTTP a form's origin is known only by its Origin, which no-referrer would blank.
	h.Set("Referrer-Policy", "same-origin")
	h.Set("Cache-Control", "no-store")
	h.Set("Larp-Page", "1") // tells our answers from those of a hotel's portal
	s.mux.ServeHTTP(w, r)
}
