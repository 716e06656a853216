// Package access_test has axe-core examine each kind of page, as each role sees it in the demo.
// A page that only a form leads to is examined where a browser test looks at it.
package access_test

import (
	"html"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/labstack/echo/v4"

	"larpledger/api/server"
	"larpledger/cmd/larpledger/demo"
	"larpledger/ops/testkit"
	"larpledger/ops/testkit/browsertest"
	"larpledger/ops/testkit/pagetest"
)

var link = regexp.MustCompile(`href="(/[^"#]*)`)

// routeOf returns the route that answers a path.
func routeOf(router *echo.Echo, path string) string {
	request := httptest.NewRequest(http.MethodGet, path, nil)
	call := router.NewContext(request, nil)
	router.Router().Find(http.MethodGet, request.URL.Path, call)
	return call.Path()
}

// onePageOfEachKind follows the links from a login's first page, and tries each route of its game that takes no id.
func onePageOfEachKind(t *testing.T, s *testkit.Server, token string) (found []string) {
	t.Helper()
	router, browser := s.Running().Handler, pagetest.NewBrowser(t, s.URL)
	home := browser.Send("/login", url.Values{"token": {token}}).Header.Get("Location")
	home, _, _ = strings.Cut(home, "?")
	paths, seen := []string{home}, map[string]bool{}
	for _, route := range router.Routes() {
		if rest, inGame := strings.CutPrefix(route.Path, "/g/:game/"); inGame && route.Method == http.MethodGet && home != "/" && !strings.Contains(rest, ":") {
			paths = append(paths, home+rest)
		}
	}
	slices.Sort(paths)
	for ; len(paths) > 0; paths = paths[1:] {
		route := routeOf(router, paths[0])
		if seen[route] || strings.HasSuffix(route, "*") || strings.HasPrefix(route, "/api/") {
			continue
		}
		page := browser.Send(paths[0], nil)
		if page.Status != http.StatusOK {
			continue
		}
		if seen[route] = true; strings.HasPrefix(page.Header.Get("Content-Type"), "text/html") {
			found = append(found, paths[0])
			for _, to := range link.FindAllStringSubmatch(page.Body, -1) {
				paths = append(paths, html.UnescapeString(to[1]))
			}
		}
	}
	return found
}

func TestEveryKindOfPageIsAccessible(t *testing.T) {
	clock := new(demo.Clock)
	s := testkit.Start(t, func(c *server.Config) { c.Clock = clock.Now })
	venue := browsertest.Open(t, s.URL)
	logins, err := demo.Play(t.Context(), s.Running().Engine, clock)
	if err != nil {
		t.Fatal(err)
	}
	audited := map[string]bool{}
	for _, login := range logins {
		phone := venue.Phone()
		phone.LogIn(login.Token)
		pages := onePageOfEachKind(t, s, login.Token)
		if len(pages) < 10 {
			t.Fatalf("%s has only the pages %v, so the crawl has lost its way", login.Who, pages)
		}
		for _, path := range pages {
			kind := routeOf(s.Running().Handler, path)
			if !strings.Contains(kind, "/audit") && !strings.Contains(kind, "/print") { // those are the same for all staff
				kind += login.Who
			}
			if !audited[kind] {
				audited[kind] = true
				phone.Visit(path)
				phone.Audit(path + " for " + login.Who)
			}
		}
	}
	t.Logf("examined %d pages", len(audited))
}
