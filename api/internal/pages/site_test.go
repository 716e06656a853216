package pages_test

import (
	"io"
	"log/slog"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"larpledger/api/internal/decide"
	"larpledger/api/internal/pages"
	"larpledger/api/internal/pages/pagetest"
	"larpledger/api/internal/pages/player"
	"larpledger/api/internal/view"
	"larpledger/events"
)

// desk is the least that a section for staff can be.
var desk = func() pages.Section {
	kit := pages.NewKit(fstest.MapFS{
		"templates/desk.html": {Data: []byte(`{{define "title"}}Desk{{end}}{{define "main"}}<h1>Desk of {{.Name}}</h1>{{end}}`)},
	}, nil)
	show := pages.NewPage[view.Author](kit, "desk").Show(func(_ *pages.Request, v view.Viewer) (view.Author, error) { return v.Caller(), nil })
	return pages.Section{Kit: kit, Routes: func(site *pages.Site) {
		site.For(pages.Staff...)("GET /g/{game}/{$}", show)
		site.For(pages.Staff...)("GET /g/{game}/desk", show)
		site.For(events.Admin)("POST /g/{game}/close", func(r *pages.Request) error {
			if _, err := r.Send(decide.Close{}); err != nil {
				return err
			}
			return r.Done(r.URL(), "")
		})
	}}
}()

// A browser has cookies, but no script. It follows no redirect.
type browser struct {
	t      *testing.T
	origin string
	client *http.Client
}

type answer struct {
	status int
	header http.Header
	body   string
}

func newBrowser(t *testing.T, origin string, tokens ...string) browser {
	t.Helper()
	jar, _ := cookiejar.New(nil)
	b := browser{t, origin, &http.Client{Jar: jar, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}}
	for _, token := range tokens {
		b.want(b.send("/login", url.Values{"token": {token}}), http.StatusSeeOther, "")
	}
	return b
}

// send posts a form, or gets the page if there is none. headers are names and values.
func (b browser) send(path string, form url.Values, headers ...string) answer {
	b.t.Helper()
	method := http.MethodGet
	if form != nil {
		method = http.MethodPost
	}
	r, err := http.NewRequestWithContext(b.t.Context(), method, b.origin+path, strings.NewReader(form.Encode()))
	if err != nil {
		b.t.Fatal(err)
	}
	r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	w, err := b.client.Do(r)
	if err != nil {
		b.t.Fatal(err)
	}
	defer w.Body.Close()
	body, err := io.ReadAll(w.Body)
	if err != nil {
		b.t.Fatal(err)
	}
	return answer{w.StatusCode, w.Header, string(body)}
}

func (b browser) want(a answer, status int, text string) {
	b.t.Helper()
	if a.status != status || !strings.Contains(a.body, text) {
		b.t.Errorf("got %d, want %d with %q in:\n%s", a.status, status, text, a.body)
	}
}

func start(t *testing.T) (*pagetest.Server, *pagetest.Game) {
	t.Helper()
	t.Parallel()
	server := pagetest.Serve(t, player.Section, desk)
	return server, server.Game("con", events.SOP)
}

func TestFormsRefuseOtherOrigins(t *testing.T) {
	server, game := start(t)
	joey := game.Cast("Joey", 0, 3, 2, 0)
	b := newBrowser(t, server.URL, joey.Token)
	form := url.Values{"amount": {"1"}, "token": {joey.Token}}
	for _, path := range []string{"/g/con/me/damage", "/login", "/logout"} {
		for _, from := range [][]string{{"Origin", "http://other.test"}, {"Origin", "null"}, {"Sec-Fetch-Site", "cross-site"}} {
			b.want(b.send(path, form, from...), http.StatusForbidden, "another site")
		}
	}
	b.want(b.send("/g/con/me/damage", form, "Origin", server.URL), http.StatusSeeOther, "")
	if stored := len(game.Entries(view.KindDamage)); stored != 1 {
		t.Errorf("%d forms were stored, want only our own", stored)
	}
}

func TestFirstLoadIsSmallAndOurOwn(t *testing.T) {
	server, game := start(t)
	b := newBrowser(t, server.URL, game.Cast("Joey", 0, 3, 2, 0).Token)
	page := b.send("/g/con/", nil)
	if policy := page.header.Get("Content-Security-Policy"); !strings.HasPrefix(policy, "default-src 'self';") || strings.Contains(policy, "unsafe") {
		t.Errorf("the policy is %q", policy)
	}
	dir := regexp.MustCompile(`/assets/\w+/`).FindString(page.body)
	paths := map[string]bool{"/g/con/": true, dir + "alegreya-700.woff2": true}
	for _, path := range regexp.MustCompile(`/assets/[^"#]+`).FindAllString(page.body, -1) {
		paths[path] = true
	}
	size := 0
	for path := range paths {
		a := b.send(path, nil, "Accept-Encoding", "gzip")
		b.want(a, http.StatusOK, "")
		size += len(a.body)
	}
	if t.Logf("%d files, %d bytes", len(paths), size); size > 100_000 {
		t.Error("the first load is over 100 KB")
	}
}

func TestWhoARequestIsMadeAs(t *testing.T) {
	server, game := start(t)
	joey, sal := game.Cast("Joey", 0, 3, 2, 0), game.Cast("Sal", 2, 1, 2, 0)
	b := newBrowser(t, server.URL, sal.Token, joey.Token)
	b.want(b.send("/g/con/", nil), http.StatusOK, "<h1>Joey")
	b.want(b.send("/g/con/", nil, "Larp-As", "con.player.sal"), http.StatusOK, "<h1>Sal")
	b.want(b.send("/g/con/desk", nil), http.StatusForbidden, "as a player")
	b.want(b.send("/g/other/", nil), http.StatusUnauthorized, "Login code")

	// A form stays its sender's, whoever has been switched to, or is not sent.
	hurt := url.Values{"amount": {"1"}, "_as": {"con.player.sal"}}
	b.want(b.send("/g/con/me/damage", hurt), http.StatusSeeOther, "")
	b.send("/logout", url.Values{"login": {"con.player.sal"}})
	b.want(b.send("/g/con/me/damage", hurt), http.StatusUnauthorized, "logged out")
	if stored := game.Entries(view.KindDamage); len(stored) != 1 || stored[0].Character != "sal" {
		t.Errorf("stored %+v, want one entry for Sal", stored)
	}

	b = newBrowser(t, server.URL, game.GM.Token, joey.Token)
	closing := url.Values{"_as": {"con.gm.ann"}}
	b.want(b.send("/g/con/desk", nil), http.StatusOK, "Desk of Ann")
	b.want(b.send("/g/con/close", closing), http.StatusForbidden, "as a GM")
	b.send("/login", url.Values{"code": {server.URL + pages.LoginPath(pagetest.AdminToken)}})
	b.want(b.send("/g/con/", nil), http.StatusOK, "Desk of Ann")
	b.want(b.send("/g/con/close", closing), http.StatusSeeOther, "")

	b.send("/logout", url.Values{})
	b.want(b.send("/g/con/", nil), http.StatusUnauthorized, "Login code")
}

func TestLoginLeadsOnlyIntoItsGame(t *testing.T) {
	server, game := start(t)
	code, b := game.Cast("Joey", 0, 3, 2, 0).Code, newBrowser(t, server.URL)
	const home = "/g/con/?as=con.player.joey"
	for next, want := range map[string]string{
		"/g/con/badge/2": "/g/con/badge/2", "/g/con/": "/g/con/", "": home, "//other.test/g/con/": home,
		"http://other.test/g/con/": home, "/g/con/../../logout": home, "/g/other/": home,
	} {
		a := b.send("/login", url.Values{"code": {code}, "next": {next}})
		if got := a.header.Get("Location"); got != want {
			t.Errorf("next %q leads to %q, want %q", next, got, want)
		}
		if cookie := a.header.Get("Set-Cookie"); !strings.Contains(cookie, "HttpOnly; SameSite=Lax") {
			t.Errorf("the cookie is %q", cookie)
		}
	}
}

func TestBadFormsAreToldWhy(t *testing.T) {
	server, game := start(t)
	b := newBrowser(t, server.URL, game.Cast("Joey", 0, 3, 2, 0).Token)
	for amount, want := range map[string]string{"1.5": "whole number", "-1": "0 to 1000", "": "is missing"} {
		b.want(b.send("/g/con/me/damage", url.Values{"amount": {amount}}), http.StatusUnprocessableEntity, want)
	}
	b.want(b.send("/g/con/me/damage", url.Values{"amount": {"1"}, "cause": {"\xff"}}), http.StatusUnprocessableEntity, "cause")
	b.want(b.send("/g/con/me/damage", url.Values{"cause": {strings.Repeat("x", 1<<20)}}), http.StatusRequestEntityTooLarge, "too large")
	b.want(b.send("/g/con/challenges", url.Values{"badge": {"1"}, "actor.move": {"kick"}}), http.StatusUnprocessableEntity, "pick an action")
	for _, path := range []string{"/nowhere", "/g/con/badge/x", "/g/con/badge/7", "/g/con/entries/x", "/g/con/entries/-1", "/g/con/cards/1"} {
		b.want(b.send(path, nil), http.StatusNotFound, "Nothing here")
	}
}

func TestReviewNeedsNoLoginAndTakesNoCommand(t *testing.T) {
	_, game := start(t)
	// Nothing more is sent to the game, so its viewer can be kept.
	export := pagetest.Read(game, func(v view.Viewer) (view.Viewer, error) { return v, nil })
	server := httptest.NewServer(pages.NewReview(export, slog.New(slog.DiscardHandler), desk))
	defer server.Close()
	b := newBrowser(t, server.URL)
	b.want(b.send("/", nil), http.StatusSeeOther, "/g/con/")
	page := b.send("/g/con/", nil)
	if b.want(page, http.StatusOK, "Desk of Ann"); strings.Contains(page.body, "data-live") || strings.Contains(page.body, "/logout") {
		t.Error("the page follows a stream, or offers to log out")
	}
	b.want(b.send("/g/con/close", url.Values{}), http.StatusForbidden, "cannot be changed")
	b.want(b.send("/login", nil), http.StatusNotFound, "")
}
