package pages_test

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"larpledger/api/commands/decide"
	"larpledger/api/pages"
	"larpledger/api/pages/player"
	"larpledger/events"
	"larpledger/ops/testkit/pagetest"
	"larpledger/projections/text"
	"larpledger/projections/view"
)

// desk is the least that a section for staff can be.
var desk = func() pages.Section {
	show := func(r *pages.Request) error {
		return r.Render(templ.ComponentFunc(func(ctx context.Context, w io.Writer) error {
			return pages.Layout(r, "Desk").Render(templ.WithChildren(ctx, templ.Raw("<h1>Desk of "+r.Login.Name+"</h1>")), w)
		}))
	}
	return pages.Section{Routes: func(site pages.Router) {
		site.For(pages.Staff...).GET("/g/:game/", show)
		site.For(pages.Staff...).GET("/g/:game/desk", show)
		site.For(events.GM).POST("/g/:game/pause", func(r *pages.Request) error {
			_, err := r.Send(decide.Pause{})
			return err
		})
		site.For(events.Admin).POST("/g/:game/close", func(r *pages.Request) error {
			if _, err := r.Send(decide.Close{}); err != nil {
				return err
			}
			return r.Done(r.URL(), "")
		})
	}}
}()

func start(t *testing.T) (*pagetest.Server, *pagetest.Game) {
	t.Helper()
	t.Parallel()
	server := pagetest.Serve(t, player.Section, desk)
	return server, server.Game("con", events.SOP)
}

func TestFormsRefuseOtherOrigins(t *testing.T) {
	server, game := start(t)
	joey := game.Cast("Joey", 0, 3, 2, 0)
	b := pagetest.NewBrowser(t, server.URL, joey.Token)
	form := url.Values{"amount": {"1"}, "token": {joey.Token}}
	for _, path := range []string{"/g/con/me/damage", "/login", "/logout"} {
		for _, from := range [][]string{{"Origin", "http://other.test"}, {"Origin", "null"}, {"Sec-Fetch-Site", "cross-site"}} {
			b.Want(b.Send(path, form, from...), http.StatusForbidden, "another site")
		}
	}
	b.Want(b.Send("/g/con/me/damage", form, "Origin", server.URL), http.StatusSeeOther, "")
	if stored := len(game.Entries(view.KindDamage)); stored != 1 {
		t.Errorf("%d forms were stored, want only our own", stored)
	}
}

func TestFirstLoadIsSmallAndOurOwn(t *testing.T) {
	server, game := start(t)
	b := pagetest.NewBrowser(t, server.URL, game.Cast("Joey", 0, 3, 2, 0).Token)
	page := b.Send("/g/con/", nil)
	if policy := page.Header.Get("Content-Security-Policy"); !strings.HasPrefix(policy, "default-src 'self';") || strings.Contains(policy, "unsafe") {
		t.Errorf("the policy is %q", policy)
	}
	dir := regexp.MustCompile(`/assets/\w+/`).FindString(page.Body)
	paths := map[string]bool{"/g/con/": true, dir + "alegreya-700.woff2": true}
	for _, path := range regexp.MustCompile(`/assets/[^"#]+`).FindAllString(page.Body, -1) {
		paths[path] = true
	}
	size := 0
	for path := range paths {
		a := b.Send(path, nil, "Accept-Encoding", "gzip")
		b.Want(a, http.StatusOK, "")
		size += len(a.Body)
	}
	if t.Logf("%d files, %d bytes", len(paths), size); size > 100_000 {
		t.Error("the first load is over 100 KB")
	}
}

func TestWhoARequestIsMadeAs(t *testing.T) {
	server, game := start(t)
	joey, sal := game.Cast("Joey", 0, 3, 2, 0), game.Cast("Sal", 2, 1, 2, 0)
	b := pagetest.NewBrowser(t, server.URL, sal.Token, joey.Token)
	b.Want(b.Send("/g/con/", nil), http.StatusOK, "<h1>Joey")
	b.Want(b.Send("/g/con/", nil, "Larp-As", "con.player.sal"), http.StatusOK, "<h1>Sal")
	b.Want(b.Send("/g/con/desk", nil), http.StatusForbidden, "as a player")
	b.Want(b.Send("/g/other/", nil), http.StatusUnauthorized, "Login code")

	// A form stays its sender's, whoever has been switched to, or is not sent.
	hurt := url.Values{"amount": {"1"}, "_as": {"con.player.sal"}}
	b.Want(b.Send("/g/con/me/damage", hurt), http.StatusSeeOther, "")
	b.Send("/logout", url.Values{"login": {"con.player.sal"}})
	b.Want(b.Send("/g/con/me/damage", hurt), http.StatusUnauthorized, "logged out")
	if stored := game.Entries(view.KindDamage); len(stored) != 1 || stored[0].Character != "sal" {
		t.Errorf("stored %+v, want one entry for Sal", stored)
	}

	b = pagetest.NewBrowser(t, server.URL, game.GM.Token, joey.Token)
	closing := url.Values{"_as": {"con.gm.ann"}}
	b.Want(b.Send("/g/con/desk", nil), http.StatusOK, "Desk of Ann")
	b.Want(b.Send("/g/con/close", closing), http.StatusForbidden, "as a GM")
	b.Send("/login", url.Values{"code": {server.URL + pages.LoginPath(pagetest.AdminToken)}})
	b.Want(b.Send("/g/con/", nil), http.StatusOK, "Desk of Ann")
	b.Want(b.Send("/g/con/close", closing), http.StatusSeeOther, "")

	b.Send("/logout", url.Values{})
	b.Want(b.Send("/g/con/", nil), http.StatusUnauthorized, "Login code")
}

func TestLoginLeadsOnlyIntoItsGame(t *testing.T) {
	server, game := start(t)
	code, b := game.Cast("Joey", 0, 3, 2, 0).Code, pagetest.NewBrowser(t, server.URL)
	const home = "/g/con/?as=con.player.joey"
	for next, want := range map[string]string{
		"/g/con/badge/2": "/g/con/badge/2", "/g/con/": "/g/con/", "": home, "//other.test/g/con/": home,
		"http://other.test/g/con/": home, "/g/con/../../logout": home, "/g/other/": home,
	} {
		a := b.Send("/login", url.Values{"code": {code}, "next": {next}})
		if got := a.Header.Get("Location"); got != want {
			t.Errorf("next %q leads to %q, want %q", next, got, want)
		}
		if cookie := a.Header.Get("Set-Cookie"); !strings.Contains(cookie, "HttpOnly; SameSite=Lax") {
			t.Errorf("the cookie is %q", cookie)
		}
	}
}

func TestBadFormsAreToldWhy(t *testing.T) {
	server, game := start(t)
	b := pagetest.NewBrowser(t, server.URL, game.Cast("Joey", 0, 3, 2, 0).Token)
	for amount, want := range map[string]string{"1.5": "whole number", "-1": "0 to 1000", "": "is missing"} {
		b.Want(b.Send("/g/con/me/damage", url.Values{"amount": {amount}}), http.StatusUnprocessableEntity, want)
	}
	b.Want(b.Send("/g/con/me/damage", url.Values{"amount": {"1"}, "cause": {"\xff"}}), http.StatusUnprocessableEntity, "cause")
	b.Want(b.Send("/g/con/me/damage", url.Values{"cause": {strings.Repeat("x", 1<<20)}}), http.StatusRequestEntityTooLarge, "too large")
	b.Want(b.Send("/g/con/challenges", url.Values{"badge": {"1"}, "actor.move": {"kick"}}), http.StatusUnprocessableEntity, "pick an action")
	for _, path := range []string{"/nowhere", "/g/con/badge/x", "/g/con/badge/7", "/g/con/entries/x", "/g/con/entries/-1", "/g/con/cards/1"} {
		b.Want(b.Send(path, nil), http.StatusNotFound, "Nothing here")
	}
}

// A still is an export of a game to which nothing more is sent, so that its viewer can be kept.
type still struct{ v view.Viewer }

func (s still) View(look func(view.Viewer) error) error { return look(s.v) }
func (still) Options() decide.Options {
	return decide.NewOptions(func(func(decide.Env) error) error { return errors.ErrUnsupported })
}

func TestReviewNeedsNoLoginAndTakesNoCommand(t *testing.T) {
	_, game := start(t)
	export := pagetest.Read(game, func(v view.Viewer) (still, error) { return still{v}, nil })
	server := httptest.NewServer(pages.NewReview("", export, slog.New(slog.DiscardHandler), desk))
	defer server.Close()
	b := pagetest.NewBrowser(t, server.URL)
	b.Want(b.Send("/", nil), http.StatusSeeOther, "/g/con/")
	page := b.Send("/g/con/", nil)
	if b.Want(page, http.StatusOK, "Desk of Ann"); strings.Contains(page.Body, "data-live") || strings.Contains(page.Body, "/logout") {
		t.Error("the page follows a stream, or offers to log out")
	}
	b.Want(b.Send("/g/con/pause", url.Values{}), http.StatusForbidden, "cannot be changed")
	b.Want(b.Send("/login", nil), http.StatusNotFound, "")
}

func TestAPlayersPageIsWrittenFromTheCatalogue(t *testing.T) {
	const madeUp = `
msgid ""
msgstr "Language: eo\n"

msgid "Their badge"
msgstr "Zorp <badge>"

msgid "Health {left} of {most}"
msgstr "{most} zorp {left}"
`
	server, game := start(t)
	joey := game.Cast("Joey", 0, 3, 2, 0)
	game.Send(decide.Damage{Character: "joey", Amount: new(1)})
	config := pages.Config{Engine: server.Engine, Log: slog.New(slog.DiscardHandler), Languages: new(text.NewLanguages(text.ReadCatalogue([]byte(madeUp))))}
	translated := httptest.NewServer(pages.Mount(echo.New(), config, player.Section))
	defer translated.Close()
	b := pagetest.NewBrowser(t, translated.URL, joey.Token)
	page := b.Send("/g/con/", nil, "Accept-Language", "eo")
	for _, want := range []string{"Zorp &lt;badge&gt;", `aria-label="5 zorp 4"`, "On one phone"} {
		b.Want(page, http.StatusOK, want)
	}
}

func TestWhatWasTypedStaysTextInASentenceWithMarkup(t *testing.T) {
	got, err := templ.ToGoHTML(t.Context(), new(pages.Request).Markup(`<b title="{name}">{name}</b>`, text.With("name", `<i>"{name}"`)))
	if want := `<b title="&lt;i&gt;&#34;{name}&#34;">&lt;i&gt;&#34;{name}&#34;</b>`; err != nil || string(got) != want {
		t.Errorf("got %s, want %s: %v", got, want, err)
	}
}

func TestAnUntidyAddressLeadsToItsPage(t *testing.T) {
	server, game := start(t)
	b := pagetest.NewBrowser(t, server.URL, game.Cast("Joey", 0, 3, 2, 0).Token)
	for path, want := range map[string]string{
		"/g/con?as=x": "/g/con/?as=x", "//login": "/login", "/g//con/": "/g/con/", "/g//": "/g/", "/g/con/x/../cast?q=a": "/g/con/cast?q=a",
		"/g/%63on/": "/g/con/", "/g/con/badge/%31": "/g/con/badge/1", "//other.test/": "/other.test/", "/%2Fother.test": "/other.test", "/%5Cother.test//": "/%5Cother.test/",
	} {
		if a := b.Send(path, nil); a.Status != http.StatusTemporaryRedirect || a.Header.Get("Location") != want {
			t.Errorf("%s is %d and leads to %q, want %q", path, a.Status, a.Header.Get("Location"), want)
		}
	}
}
