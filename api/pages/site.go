package pages

import (
	"cmp"
	"embed"
	"log/slog"
	"net/http"
	"strings"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"larpledger/api/commands/decide"
	"larpledger/api/engine"
	"larpledger/api/pages/assets"
	"larpledger/api/ticket"
	"larpledger/api/upload"
	"larpledger/api/venue"
	"larpledger/events"
	"larpledger/projections/gate"
	"larpledger/projections/proof"
	"larpledger/projections/text"
	"larpledger/projections/view"
)

// The licences of the font, the icons and Idiomorph go wherever the binary does.
//
//go:embed static licenses
var files embed.FS

// static holds the style sheet, script, font and icons that every page loads.
var static = assets.MustLoad(files)

// The usual audiences.
var (
	GMs   = []events.Role{events.GM, events.Admin}
	Staff = gate.Staff

	// anyRole is in the order in which a browser's logins are preferred.
	anyRole = []events.Role{events.GM, events.Admin, events.Auditor, events.Player}
)

// A Section is the pages for one audience.
type Section struct {
	// Assets, if set, may have a site.css and a site.js, which each of the section's pages loads.
	Assets *assets.Bundle
	Routes func(Router)
	Nav    []NavLink
	// Inbox returns what must show at the top of every page of a game, or nil.
	Inbox func(*Request) (templ.Component, error)
	// OfflineFight returns the form with which a player notes a fight out of range, for their offline sheet.
	// The form may depend only on what [Request.fightVersion] sums up.
	OfflineFight func(*Request, view.Sheet) templ.Component
}

// Config is what a site runs on.
type Config struct {
	Engine *engine.Engine
	// PublicURL is where phones reach the server. QR codes use it where the request's own host is loopback.
	PublicURL string
	// Venue tells how requests reach the server.
	Venue venue.Here
	Log   *slog.Logger
	// Uploads is shared with the API. If it is nil, the site counts its own uploads.
	Uploads *upload.Limiter
	// Tickets log the laptop's browser in as the admin.
	Tickets ticket.Folder
	// Languages are those that players can read the pages in. If it is nil, they are [text.OurLanguages].
	Languages *text.Languages
	// Sample, if set, is offered to the admin on the laptop.
	Sample Sample
	// SampleOf is set on the sample's own site. It is the address of the real games, on the laptop.
	SampleOf string
}

// A Sample is a game to look round. It runs on a server of its own, so nothing of it is kept among the real games.
type Sample interface {
	// Start plays the sample and begins to serve it, unless that has been done.
	Start() error
	// Logins returns the sample's logins, or none if it is not running.
	Logins() []SampleLogin
}

// A SampleLogin has the links that log someone in to the sample, from the laptop and from a phone.
type SampleLogin struct{ Who, Link, PhoneLink string }

// A Site is a set of sections, with the pages that they all share.
type Site struct {
	Config
	// Alarm, if set before the site serves, is shown above every page, on paper too.
	Alarm string
	// Grade is how a ledger file came out by itself, when it was opened. It is empty for running games.
	Grade proof.Grade
	// Visits tells whether phones get through, past their browsers' warning.
	Visits venue.Visits

	export   Export // in place of Engine
	within   string // the path below which the site is part of another, or ""
	sections []Section
	echo     *echo.Echo
	routes   map[address][]route
	origins  *http.CrossOriginProtection

	scriptWords *assets.Bundle
}

// Mount adds the pages of a running server to e. It sets e's error handler to [Site.NotFound].
func Mount(e *echo.Echo, config Config, sections ...Section) *Site {
	s := newSite(e, config, "", sections)
	visitors := Router{site: s}
	visitors.GET("/login", showLogin)
	visitors.POST("/login", logIn)
	visitors.GET("/logout", showLogout)
	visitors.POST("/logout", logOut)
	e.GET(languagePath+"*", s.chooseLanguage, withHeaders)
	s.serveAssets(s.scriptWords)
	return s
}

// An Export is a game in a file, as an auditor reads it.
type Export interface {
	// View calls look, which must not keep the viewer or ask the export for anything else.
	View(look func(view.Viewer) error) error
	Options() decide.Options
}

// NewReview returns a site that shows an export. It has no logins, and refuses every command.
// If within is not empty, the site is below that path of another site, which serves the sections' assets.
func NewReview(within string, export Export, log *slog.Logger, sections ...Section) *Site {
	s := newSite(echo.New(), Config{Log: log}, within, sections)
	s.export = export
	return s
}

func newSite(e *echo.Echo, config Config, within string, sections []Section) *Site {
	config.PublicURL = strings.TrimSuffix(config.PublicURL, "/")
	config.Uploads = cmp.Or(config.Uploads, new(upload.Limiter))
	config.Languages = cmp.Or(config.Languages, new(text.OurLanguages()))
	s := &Site{
		Config: config, within: within, sections: sections,
		echo: e, routes: map[address][]route{}, origins: http.NewCrossOriginProtection(),
		scriptWords: scriptWords(*config.Languages),
	}
	// A proxy may change the Host. If the public URL is no origin, nothing is added.
	_ = s.origins.AddTrustedOrigin(s.PublicURL)
	e.HTTPErrorHandler = s.NotFound
	s.serveAssets(static)
	for _, section := range sections {
		if section.Assets != nil {
			s.serveAssets(section.Assets)
		}
		section.Routes(Router{site: s, route: route{assets: section.Assets}})
	}
	visitors := Router{site: s}
	visitors.For(anyRole...).GET("/", welcome)
	visitors.GET("/g/:game", func(r *Request) error { return r.moveTo(r.Request.URL.Path + "/") })
	return s
}

// Nested reports whether s is part of another site.
func (s *Site) Nested() bool { return s.within != "" }

func (s *Site) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.echo.ServeHTTP(w, r) }
