package server_test

import (
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"larpledger/api/server"
	"larpledger/events"
	"larpledger/ops/testkit"
	"larpledger/ops/testkit/pagetest"
)

const warning = "Your phone will warn you"

// A hall is a server with a certificate of its own making, and a game with a login of each role.
type hall struct {
	*testkit.Server
	t             *testing.T
	game          testkit.Game
	plain, secure string // as a phone reaches the server
	tokens        map[events.Role]string
}

func newHall(t *testing.T, configure ...func(*server.Config)) hall {
	t.Helper()
	t.Parallel()
	s := testkit.Start(t, append([]func(*server.Config){testkit.SelfMade}, configure...)...)
	afar, game := s.Afar(), s.Admin.NewGame(testkit.SOPGame)
	return hall{s, t, game, "http://" + afar, "https://" + afar, map[events.Role]string{
		events.Admin: testkit.AdminToken, events.GM: game.GM.Token,
		events.Auditor: game.Hire("Olive", events.Auditor).Token, events.Player: game.Cast(testkit.Sal).Token,
	}}
}

// send makes one request, with no cookies but those among headers.
func (h hall) send(origin, path string, form url.Values, headers ...string) pagetest.Answer {
	h.t.Helper()
	return pagetest.NewBrowser(h.t, origin).Send(path, form, headers...)
}

func (h hall) want(a pagetest.Answer, status int, text string) {
	h.t.Helper()
	pagetest.NewBrowser(h.t, "").Want(a, status, text)
}

func (h hall) allowPlain(allow string) {
	h.t.Helper()
	admin := pagetest.NewBrowser(h.t, h.URL, testkit.AdminToken, h.tokens[events.GM])
	admin.Want(admin.Send("/g/con/setup/plain", url.Values{"allow": {allow}, "_as": {"con.gm.ann"}}), http.StatusSeeOther, "")
}

func bearer(token string) []string { return []string{"Authorization", "Bearer " + token} }

// lies are the headers by which a request might claim to be from the laptop, or secure.
var lies = []string{
	"X-Forwarded-For", "127.0.0.1", "X-Real-Ip", "127.0.0.1", "X-Forwarded-Proto", "https", "X-Forwarded-Ssl", "on",
	"Forwarded", "for=127.0.0.1;proto=https", "X-Forwarded-Host", "localhost", "Origin", "https://localhost",
}

func TestWhatPlainHTTPGets(t *testing.T) {
	h := newHall(t)
	for role, token := range h.tokens {
		for _, origin := range []string{h.URL, h.secure} {
			h.want(h.send(origin, "/api/v1/games/con", nil, bearer(token)...), http.StatusOK, "Harbour Con")
			page := pagetest.NewBrowser(t, origin, token).Send("/logout", nil)
			if h.want(page, http.StatusOK, "will need your login slip"); page.Header.Get("Strict-Transport-Security") != "" {
				t.Error("HSTS would leave a phone no way past the warning")
			}
		}
		headers := append(bearer(token), lies...)
		for _, path := range []string{"/api/v1/games/con", "/api/v1/nothing", "/%61pi/v1/games", "/metrics"} {
			h.want(h.send(h.plain, path, nil, headers...), http.StatusForbidden, `"https_required"`)
		}
		h.want(h.send(h.plain, "/api/v1/games/con/ticks", url.Values{}, headers...), http.StatusForbidden, "Use "+h.secure)

		headers = append(headers, "Cookie", pagetest.Cookie(t, h.secure, token))
		for _, path := range []string{"/g/con/?plain=1", "/g/con/history", "/login", "/nothing", "/assets/../g/con/"} {
			page := h.send(h.plain, path, nil, headers...)
			if h.want(page, http.StatusOK, `href="`+h.secure+path+`"`); strings.Contains(page.Body, "Harbour") || strings.Contains(page.Body, "Play without") {
				t.Errorf("for the %s, %s knows the game or offers plain HTTP", role, path)
			}
		}
		login := h.send(h.plain, "/login", url.Values{"token": {token}}, lies...)
		if h.want(login, http.StatusForbidden, "Your form was not taken"); login.Header.Get("Set-Cookie") != "" || strings.Contains(login.Body, token) {
			t.Errorf("the %s's login was taken or shown", role)
		}
	}
	h.want(h.send(h.plain, "/healthz", nil), http.StatusOK, "ok")
	h.want(h.send(h.plain, "/readyz", nil), http.StatusOK, "ready")
	for _, asset := range regexp.MustCompile(`/assets/[^"]+`).FindAllString(h.send(h.plain, "/", nil).Body, -1) {
		if answer := h.send(h.plain, asset, nil); answer.Status != http.StatusOK || strings.Contains(answer.Body, warning) {
			t.Errorf("%s is not served", asset)
		}
	}
}

func TestEachBrowserIsShownItsOwnTapsFirst(t *testing.T) {
	h := newHall(t)
	for agent, want := range map[string]string{
		"Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 Version/17.5 Mobile/15E148 Safari/604.1": "Safari",
		"Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 CriOS/126.0 Mobile/15E148 Safari/604.1":  "Chrome",
		"Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 Chrome/126.0.0.0 Mobile Safari/537.36":                         "Chrome",
		"Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 SamsungBrowser/25.0 Chrome/121.0.0.0 Mobile Safari/537.36":     "Samsung Internet",
		"Mozilla/5.0 (Android 14; Mobile; rv:127.0) Gecko/127.0 Firefox/127.0":                                                "Firefox",
	} {
		page := h.send(h.plain, "/login", nil, "User-Agent", agent)
		for _, text := range []string{`id="own-guide"><h2>` + want, "Visit Website", "Accept the Risk and Continue", "(unsafe)", "Samsung Internet"} {
			h.want(page, http.StatusOK, text)
		}
	}
}

func TestOnlyPlayersCanUsePlainHTTP(t *testing.T) {
	h := newHall(t)
	gm := pagetest.NewBrowser(t, h.URL, h.tokens[events.GM])
	gm.Want(gm.Send("/g/con/setup/plain", url.Values{"allow": {"yes"}}), http.StatusForbidden, "")
	h.allowPlain("yes")
	h.Restart()

	h.want(h.send(h.plain, "/login", nil), http.StatusOK, `href="`+h.plain+`/login?plain=1"`)
	h.want(h.send(h.plain, "/login?plain=1", nil), http.StatusOK, "Login code")
	player := h.tokens[events.Player]
	sal, overheard := pagetest.NewBrowser(t, h.plain, player), pagetest.Cookie(t, h.plain, player)
	sal.Want(sal.Send("/g/con/", nil), http.StatusOK, "Sal")
	h.want(h.send(h.plain, "/api/v1/games/con", nil, bearer(player)...), http.StatusOK, "Harbour Con")
	for _, cookie := range []string{overheard, strings.TrimPrefix(overheard, "plain.")} {
		h.want(h.send(h.secure, "/g/con/", nil, "Cookie", cookie), http.StatusUnauthorized, "Login code")
	}

	for _, role := range []events.Role{events.Admin, events.GM, events.Auditor} {
		token := h.tokens[role]
		for _, path := range []string{"/api/v1/games/con", "/metrics"} {
			h.want(h.send(h.plain, path, nil, bearer(token)...), http.StatusForbidden, `"https_required"`)
		}
		for _, field := range []string{"token", "code"} {
			sal.Want(sal.Send("/login", url.Values{field: {token}}), http.StatusForbidden, "Staff cannot log in without encryption")
		}
		cookie := pagetest.Cookie(t, h.secure, token)
		for _, cookie := range []string{cookie, "plain." + cookie, "plain." + strings.Replace(cookie, "=any", "=plain", 1)} {
			h.want(h.send(h.plain, "/g/con/?plain=1", nil, "Cookie", cookie), http.StatusUnauthorized, "Login code")
		}
	}

	h.allowPlain("")
	sal.Want(sal.Send("/g/con/?plain=1", nil), http.StatusOK, warning)
	sal.Want(sal.Send("/g/con/me/damage", url.Values{"amount": {"1"}}), http.StatusForbidden, warning)
	h.want(h.send(h.plain, "/api/v1/games/con", nil, bearer(player)...), http.StatusForbidden, `"https_required"`)
}

func TestWithARealCertificateNobodyUsesPlainHTTP(t *testing.T) {
	h := newHall(t)
	h.allowPlain("yes")
	h.Config.Venue.SelfMade = false
	h.Restart()
	moved := h.send(h.plain, "/g/con/badge/2?plain=1", nil)
	if h.want(moved, http.StatusSeeOther, ""); moved.Header.Get("Location") != h.secure+"/g/con/badge/2?plain=1" {
		t.Errorf("a page leads to %q", moved.Header.Get("Location"))
	}
	h.want(h.send(h.plain, "/login", url.Values{"token": {h.tokens[events.Player]}}), http.StatusForbidden, "Your form was not taken")
	h.want(h.send(h.plain, "/api/v1/games/con", nil, bearer(h.tokens[events.Player])...), http.StatusForbidden, `"https_required"`)
}

func TestBehindAProxyPlainHTTPIsServed(t *testing.T) {
	h := newHall(t, func(c *server.Config) {
		c.PlainHTTP, c.Venue.SelfMade, c.PublicURL = true, false, "https://con.example"
	})
	h.want(h.send(h.plain, "/api/v1/games", nil, bearer(testkit.AdminToken)...), http.StatusOK, "Harbour Con")
	h.want(h.send(h.plain, "/g/con/", nil, "Cookie", pagetest.Cookie(t, h.plain, h.tokens[events.GM])), http.StatusOK, "Harbour Con")
	h.wantSecureCookies(h.plain, true)
	h.Config.PublicURL = "http://con.example"
	h.Restart()
	h.wantSecureCookies(h.plain, false)
}

func (h hall) wantSecureCookies(origin string, want bool) {
	h.t.Helper()
	set := h.send(origin, "/login", url.Values{"token": {h.tokens[events.GM]}}).Header.Values("Set-Cookie")
	if len(set) == 0 {
		h.t.Errorf("%s set no cookie", origin)
	}
	for _, line := range set {
		if cookie, err := http.ParseSetCookie(line); err != nil || cookie.Secure != want {
			h.t.Errorf("%s set %s: %v", origin, line, err)
		}
	}
}

func TestACookieIsNeverAToken(t *testing.T) {
	h := newHall(t)
	h.wantSecureCookies(h.secure, true)
	h.wantSecureCookies(h.URL, false) // Safari would not keep it
	cookies := map[events.Role]string{}
	for role, token := range h.tokens {
		cookies[role] = pagetest.Cookie(t, h.secure, token)
		name, value, _ := strings.Cut(cookies[role], "=")
		if strings.Contains(value, token[len(token)-12:]) {
			t.Errorf("the %s's cookie holds the token", role)
		}
		h.want(h.send(h.secure, "/api/v1/games/con", nil, bearer(value)...), http.StatusUnauthorized, "")
		h.want(h.send(h.secure, "/api/v1/games/con", nil, "Cookie", cookies[role]), http.StatusUnauthorized, "")
		h.want(h.send(h.secure, "/login", url.Values{"token": {value}}), http.StatusUnauthorized, "")
		for _, forged := range []string{token, "any~" + token} {
			h.want(h.send(h.secure, "/g/con/", nil, "Cookie", name+"="+forged), http.StatusUnauthorized, "Login code")
		}
	}

	h.Restart()
	for _, cookie := range cookies {
		h.want(h.send(h.secure, "/logout", nil, "Cookie", cookie), http.StatusOK, "will need your login slip")
	}
	h.game.GM.Post("/characters/sal/login", "").Want(http.StatusCreated)
	h.game.Admin.Post("/staff/olive/dismiss", "").Want(http.StatusCreated)
	for _, role := range []events.Role{events.Player, events.Auditor} {
		h.want(h.send(h.secure, "/g/con/", nil, "Cookie", cookies[role]), http.StatusUnauthorized, "not valid")
	}
}

func TestTheLaptopsCookiesStayOnTheLaptop(t *testing.T) {
	h := newHall(t)
	for _, role := range []events.Role{events.Admin, events.GM} {
		cookie := pagetest.Cookie(t, h.URL, h.tokens[role])
		h.want(h.send(h.URL, "/g/con/", nil, "Cookie", cookie), http.StatusOK, "Harbour Con")
		h.want(h.send(h.URL, "/g/con/", nil, "Cookie", cookie, "X-Forwarded-For", "192.0.2.7"), http.StatusUnauthorized, "only on the device")
		h.want(h.send(h.secure, "/g/con/", nil, append([]string{"Cookie", cookie}, lies...)...), http.StatusUnauthorized, "only on the device")
		h.want(h.send(h.secure, "/g/con/", nil, "Cookie", strings.Replace(cookie, "=loopback", "=any", 1)), http.StatusUnauthorized, "not valid")
	}
}

func TestAnEarlierReleasesPageKeepsItsForms(t *testing.T) {
	h := newHall(t)
	old := []string{"Cookie", "larp.login.con.player.sal=" + h.tokens[events.Player], "Larp-Script", "1"}
	hurt := url.Values{"amount": {"1"}, "_as": {"con.player.sal"}, "_key": {"k"}}

	// That script retries at a 503 of ours, and shows the words of the page's problem.
	answer := h.send(h.plain, "/g/con/me/damage", hurt, old...)
	h.want(answer, http.StatusServiceUnavailable, `class="problem"`)
	h.want(answer, http.StatusServiceUnavailable, "reload this page")
	if dropped, err := http.ParseSetCookie(answer.Header.Get("Set-Cookie")); err != nil || dropped.MaxAge >= 0 || answer.Header.Get("Larp-Page") == "" {
		t.Errorf("the old cookie is kept, or the answer is not marked as ours: %v, %v", answer.Header, err)
	}
	h.want(h.send(h.URL, "/g/con/me/damage", hurt, old...), http.StatusServiceUnavailable, "Scan your login slip")
	h.want(h.send(h.URL, "/g/con/", nil, old...), http.StatusUnauthorized, "Scan your login slip")
	if damage := h.game.Sheet("sal").Damage; damage != 0 {
		t.Errorf("Sal has %d damage", damage)
	}
}
