package pages

import (
	"net/http"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"larpledger/api/venue"
	"larpledger/projections/problem"
)

// plainChoice is the field of a query by which a player chooses plain HTTP.
const plainChoice = "plain"

// A doorway is all that the page before the browser's warning knows.
type doorway struct {
	Secure string // the address that was asked for, in HTTPS
	Plain  string // the same address in plain HTTP, or "" unless the admin lets players use that
	Guides []guide
}

// IsPublic reports whether a request is for one of the styles, scripts and pictures that are the same
// for everyone, or chooses a language. Such a request reads no login.
func (s *Site) IsPublic(r *http.Request) bool {
	under := func(dir string) bool { return strings.HasPrefix(r.URL.Path, dir) }
	return r.Method == http.MethodGet && (under(static.Dir()) || under(s.scriptWords.Dir()) || under(languagePath))
}

// ChoosesPlain reports whether a browser has chosen plain HTTP: now, or when it logged in, or when it opened the page that sends r.
// Any other browser is first offered HTTPS.
func ChoosesPlain(r *http.Request) bool {
	isLogin := func(c *http.Cookie) bool { return strings.HasPrefix(c.Name, plainPrefix+loginCookie) }
	return r.URL.Query().Has(plainChoice) || slices.ContainsFunc(r.Cookies(), isLogin) || r.Method == http.MethodPost || fromScript(r)
}

func fromScript(r *http.Request) bool { return r.Header.Get("Larp-Script") != "" }

// LeadToHTTPS answers any request with the page that leads a phone past its browser's warning, to the
// same address in HTTPS. The page reads no login, form or game. With offerPlain it also offers plain HTTP to players.
func (s *Site) LeadToHTTPS(c echo.Context, offerPlain bool) error {
	return withHeaders(compressed(func(c echo.Context) error {
		r := newRequest(s, c, nil)
		r.w.Header().Set("Content-Security-Policy", contentSecurityPolicy+"; connect-src 'self' https:")
		r.dropExposedLogins()
		if fromScript(r.Request) {
			// The page is from before an upgrade, or from while plain HTTP was allowed. At a 503 its script keeps the unsent forms, and shows the words.
			reload := problem.Unavailable(venue.HTTPSRequired, "The game now uses a secure connection, so reload this page.")
			return r.render(reload.Status, Problem(r, reload))
		}
		used, asked := s.Venue.Used(r.Request), r.Request.URL.RequestURI()
		way := doorway{Secure: s.Venue.Secure(used) + asked, Guides: guidesFor(r.UserAgent())}
		if offerPlain {
			way.Plain = WithQuery(used+asked, plainChoice, 1)
		}
		switch {
		case r.Method != http.MethodGet && r.Method != http.MethodHead:
			return r.render(http.StatusForbidden, doorPage(r, way))
		case !s.Venue.SelfMade:
			return r.Redirect(way.Secure) // the browser will not warn, and it takes the fragment along
		}
		return r.Render(doorPage(r, way))
	}))(c)
}

// dropExposedLogins deletes the login cookies of earlier releases, which hold tokens. The browser would send them with every badge that it scans.
func (r *Request) dropExposedLogins() {
	for _, cookie := range r.Cookies() {
		if strings.HasPrefix(cookie.Name, loginCookie) {
			http.SetCookie(r.w, &http.Cookie{Name: cookie.Name, Path: "/", MaxAge: -1, HttpOnly: true, SameSite: http.SameSiteLaxMode})
		}
	}
}
