package pages

import (
	"net/http"
	"net/url"
	"path"
	"strings"
	"time"

	"larpledger/api/ticket"
	"larpledger/api/venue"
	"larpledger/events"
	"larpledger/projections/problem"
)

// LoginPath returns the link that logs a token's holder in.
func LoginPath(token string) string { return "/login#" + url.PathEscape(token) }

func showLogin(r *Request) error { return r.renderLogin(http.StatusOK, "", nil) }

func (r *Request) renderLogin(status int, next string, expired error) error {
	r.setCookie(testCookie, "1", cookieLife)
	return r.render(status, loginPage(r, next, expired))
}

// checkCookiesKept refuses a form of the login page from a browser that would not keep the login.
func (r *Request) checkCookiesKept() error {
	if !r.Fields.Bool("cookie_set") || len(r.cookies) > 0 {
		return nil
	}
	return problem.Unauthorized("This browser blocks cookies, so it cannot stay logged in. Allow cookies in its settings, or use another browser. On an iPhone, turn off Block All Cookies in Safari’s settings. Then reload this page, or scan your slip again.")
}

// logIn takes the token from a link, or whatever was typed or pasted: a code, a token or a whole link.
func logIn(r *Request) error {
	if err := r.checkCookiesKept(); err != nil {
		return err
	}
	typed, err := r.Fields.Text("code"), error(nil)
	token := r.Fields.Text("token")
	if _, fragment, isLink := strings.Cut(typed, "/login#"); isLink {
		token = fragment
	}
	if plain, err := url.PathUnescape(token); err == nil {
		token = plain
	}
	if token == "" {
		token = typed
		if _, notToken := r.Site.Engine.Identify(r.Context(), typed); notToken != nil {
			token, err = r.Site.Engine.Redeem(r.Context(), typed)
		}
	} else if ticket.Is(token) && token != r.Site.Engine.AdminToken {
		token, err = r.redeemTicket(token)
	}
	if err != nil {
		return err
	}
	login, err := r.LogIn(token)
	if err != nil {
		return err
	}
	return r.Done(onward(r.Fields.Text("next"), login), "")
}

// redeemTicket returns the admin's token. A browser that is logged in as the admin already may use a spent ticket.
func (r *Request) redeemTicket(once string) (string, error) {
	if venue.FromLaptop(r.Request) && r.Site.Tickets.Redeem(once) || r.HoldsAdmin() {
		return r.Site.Engine.AdminToken, nil
	}
	return "", problem.Unauthorized("That link works once, for a few minutes, and only on the laptop. Start larpledger again, and it opens a new one.")
}

// onward returns next if that is a page of the login's game, and else the login's home.
func onward(next string, login Login) string {
	within := "/g/"
	if login.Role != events.Admin {
		within = GameURL(login.Game)
	}
	if target, err := url.Parse(next); err == nil && strings.HasPrefix(next, within) && strings.HasPrefix(path.Clean(target.Path)+"/", within) {
		return next
	}
	return login.Home()
}

func showLogout(r *Request) error {
	if len(r.Logins) == 0 {
		return r.Redirect("/login")
	}
	return r.Render(logoutPage(r))
}

// logOut forgets one login or, if none is named, all that we keep in the browser.
func logOut(r *Request) error {
	key := r.Fields.Text("login")
	for _, cookie := range r.cookies {
		if cookie.Name == loginCookie+key || key == "" && strings.HasPrefix(cookie.Name, "larp.") {
			r.setCookie(cookie.Name, "", -time.Second)
		}
	}
	return r.Done("/", r.Catalogue.Say("Logged out."))
}

// welcome is the front page, for a login whose own section has none.
func welcome(r *Request) error {
	if r.Login.Game != "" {
		return r.Redirect(r.Site.within + GameURL(r.Login.Game))
	}
	return r.Render(welcomePage(r))
}
