package server

import (
	"log/slog"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"larpledger/api/engine"
	"larpledger/api/pages"
	"larpledger/api/routes"
	"larpledger/api/venue"
	"larpledger/events/login"
	"larpledger/projections/problem"
)

// A door decides what a request gets if it crossed a network in plain HTTP. Every other request goes straight in.
//
//	/healthz and /readyz   their answers
//	the API and /metrics   403 https_required
//	a page                 the page that leads to HTTPS, and that page's styles, script and choice of language
//
// While the admin lets players use plain HTTP, a player's token reaches the API, and a
// browser that has chosen plain HTTP reaches the pages. The pages then take no login but a player's.
type door struct {
	here  venue.Here
	games *engine.Engine
	site  *pages.Site
	log   *slog.Logger
}

func (d door) guard(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		r := c.Request()
		if !d.here.Exposed(r) || isProbe(r) || d.site.IsPublic(r) {
			return next(c)
		}
		plainPlayers, err := d.here.PlainPlayers(r.Context(), d.games.Store)
		if err != nil {
			d.log.Warn("plain HTTP is refused, because the admin's choice cannot be read", "error", err)
		}
		switch {
		case isAPI(r) && plainPlayers && d.claimsToBePlayer(routes.Bearer(r)):
			return next(c)
		case isAPI(r) || isMetrics(r):
			return problem.New(http.StatusForbidden, venue.HTTPSRequired,
				"Others could overhear plain HTTP, so it is refused. Use %s instead.", d.here.Secure(d.here.Used(r)))
		case plainPlayers && pages.ChoosesPlain(r):
			return next(c)
		}
		return d.site.LeadToHTTPS(c, plainPlayers)
	}
}

// claimsToBePlayer leaves it to the API to check the token.
func (d door) claimsToBePlayer(token string) bool {
	claim, ok := login.Claim(token)
	return ok && !claim.Staff && !login.Equal(token, d.games.AdminToken)
}

func isProbe(r *http.Request) bool   { return r.URL.Path == "/healthz" || r.URL.Path == "/readyz" }
func isMetrics(r *http.Request) bool { return r.URL.Path == "/metrics" }
func isAPI(r *http.Request) bool     { return strings.HasPrefix(r.URL.Path, "/api/") }
