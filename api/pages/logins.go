package pages

import (
	"cmp"
	"errors"
	"net/http"
	"slices"
	"strings"
	"time"

	"larpledger/api/engine"
	"larpledger/api/venue"
	"larpledger/events"
	"larpledger/projections/problem"
	"larpledger/projections/text"
	"larpledger/projections/view"
)

const (
	loginCookie  = "larp.login." // followed by a login's key; each login has its own cookie, so that two tabs cannot undo each other
	choiceCookie = "larp.as"
	cookieLife   = 90 * 24 * time.Hour // audits come late
	maxLogins    = 40                  // browsers drop cookies past about 150 for a host
	adminKey     = "admin"
	// testCookie comes with the login page. If a login form comes back without it, the browser blocks cookies.
	testCookie = "larp-test"
	// loginSuspended is the problem code with which a game's pages and forms wait for a login to work again.
	loginSuspended = "login_suspended"
)

// A Login is one identity that a browser holds.
type Login struct {
	view.Author
	Key      string // names the login in cookies and links, and is no secret
	Game     string // "" for the admin outside a game
	GameName string
	Caller   engine.Caller

	token    string
	language string // the code of its game's
}

// Token returns the login's secret, for the engine's calls that need it. No page may show it.
func (l Login) Token() string { return l.token }

// At returns a link to a path that also switches the browser to l. The path must have no query.
func (l Login) At(path string) string { return path + "?as=" + l.Key }

// Home returns the link that switches to l's first page.
func (l Login) Home() string {
	if l.Game == "" {
		return l.At("/")
	}
	return l.At(GameURL(l.Game))
}

// loginOf returns the login of a caller whose token has been checked.
func (r *Request) loginOf(caller engine.Caller, token string) (Login, error) {
	if r.exposed() && caller.Author.Role != events.Player {
		return Login{}, problem.New(http.StatusForbidden, venue.HTTPSRequired,
			"Staff cannot log in without encryption, and others may have overheard this login just now. Ask for a new one, and use it at %s.", r.Site.Venue.Secure(r.Site.Venue.Used(r.Request)))
	}
	login := Login{Author: view.Author{ID: caller.Author.ID, Name: "Admin", Role: events.Admin}, Key: adminKey, Game: caller.Game(), Caller: caller, token: token}
	if caller.Author.Role == events.Admin {
		return login, nil
	}
	return engine.Read(caller, func(v view.Viewer) (Login, error) {
		login.Author, login.GameName, login.language = v.Caller(), v.Phase().Name, v.Phase().Language
		login.Key = strings.Join([]string{login.Game, string(login.Role), login.ID}, ".")
		return login, nil
	})
}

// findLogins fills in r.Logins from the cookies.
func (r *Request) findLogins() error {
	game := r.Param("game")
	if r.ReadOnly() {
		return r.View(func(v view.Viewer) error {
			id := v.Game().ID
			if game != "" && game != id {
				return problem.NotFound("This export is of the game %s.", id)
			}
			r.Logins = []Login{{Author: v.Caller(), Key: "export", Game: id}}
			return nil
		})
	}
	var failure error
	for _, cookie := range r.cookies {
		key, isLogin := strings.CutPrefix(cookie.Name, loginCookie)
		if !isLogin || game != "" && key != adminKey && !strings.HasPrefix(key, game+".") {
			continue
		}
		switch login, err := r.identifyCookie(cookie.Value, game); {
		case err == nil:
			r.Logins = append(r.Logins, login)
		case problem.From(err).Status == http.StatusUnauthorized:
			// The cookie is kept, because it may be for another server on this host, such as the demo.
			if !errors.Is(r.expired, engine.ErrLoginSuspended) {
				r.expired = err
			}
		case game != "":
			failure = cmp.Or(failure, err)
		}
	}
	// The admin's login finds no such game, but a GM's login in the same browser waits for the game.
	if failure != nil && !errors.Is(r.expired, engine.ErrLoginSuspended) {
		return failure
	}
	slices.SortFunc(r.Logins, func(a, b Login) int {
		return cmp.Or(cmp.Compare(slices.Index(anyRole, a.Role), slices.Index(anyRole, b.Role)), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Key, b.Key))
	})
	return nil
}

// preferred returns r's logins in order: first the link's choice, then the tab's, then the browser's, and then the rest.
func (r *Request) preferred() []Login {
	logins := slices.Clone(r.Logins)
	wishes := []string{r.cookie(choiceCookie), r.Header.Get("Larp-As"), r.asked}
	if r.Param("game") == "" {
		wishes = append(wishes, adminKey)
	} else if r.holds(events.GM) {
		// The admin plays on as a named GM, so that the ledger says who ruled.
		wishes = slices.DeleteFunc(wishes, func(key string) bool { return key == adminKey })
	}
	rank := func(l Login) int {
		for i, wish := range slices.Backward(wishes) {
			if wish == l.Key {
				return i
			}
		}
		return -1
	}
	slices.SortStableFunc(logins, func(a, b Login) int { return cmp.Compare(rank(b), rank(a)) })
	return logins
}

// choose sets r.Login to the preferred login that has one of the roles.
func (r *Request) choose(roles []events.Role) error {
	logins := r.preferred()
	// A form is sent as the login that filled it in. If the route is not for that role, only the admin's login may stand in.
	if sender := cmp.Or(r.asked, r.Fields.Text("_as")); r.Method == http.MethodPost && sender != "" {
		i := slices.IndexFunc(logins, func(l Login) bool { return l.Key == sender })
		if i < 0 {
			return r.refuseSender(sender)
		}
		own := logins[i]
		logins = append([]Login{own}, slices.DeleteFunc(logins, func(l Login) bool { return l.Role != events.Admin })...)
	}
	if len(logins) == 0 {
		return cmp.Or(r.waitIfSuspended(r.expired), error(problem.Unauthorized("Log in first, with the code on your login slip.")))
	}
	i := slices.IndexFunc(logins, func(l Login) bool { return slices.Contains(roles, l.Role) })
	if i < 0 {
		return errWrongRole(logins[0])
	}
	r.Login = logins[i]
	r.settleLanguage()
	if r.Method == http.MethodGet && r.asked == r.Login.Key {
		r.setCookie(choiceCookie, r.asked, cookieLife)
	}
	return nil
}

func errWrongRole(login Login) error {
	if login.Role == events.Player {
		return problem.Forbidden("%s cannot use this page, being logged in as a player.", text.Name(login.Name))
	}
	return problem.Forbidden("%s", text.Say("%s cannot use this page, being logged in as %s.", text.Name(login.Name), text.ARole(login.Role)))
}

// refuseSender says why a form cannot be sent as the login that filled it in.
func (r *Request) refuseSender(key string) error {
	value := r.cookie(loginCookie + key)
	if value == "" {
		return problem.Unauthorized("You have logged out since you filled this in. Log in again.")
	}
	if _, err := r.identifyCookie(value, r.Param("game")); errors.Is(err, errOldCookie) && r.Param("game") != "" {
		// An earlier try may have arrived. So the form waits for the new login, and is then sent with the same key.
		return problem.Unavailable(loginSuspended, "%s", problem.From(err).Wording())
	} else if err != nil {
		return r.waitIfSuspended(err)
	}
	return problem.Unavailable(loginSuspended, "Your login has only just come back. Try again.")
}

// waitIfSuspended turns the refusal of a login that may work again into a 503, at which the script keeps
// its page and its forms, and tries again. Outside a game nothing waits, so that the browser can always log in afresh.
func (r *Request) waitIfSuspended(err error) error {
	if r.Param("game") == "" || !errors.Is(err, engine.ErrLoginSuspended) {
		return err
	}
	return problem.Unavailable(loginSuspended, "%s", problem.From(err).Wording())
}

func (r *Request) holds(role events.Role) bool {
	return slices.ContainsFunc(r.Logins, func(l Login) bool { return l.Role == role })
}

// HoldsAdmin reports whether the browser holds the admin's login, even if r is made
// as another login. If so, the browser can use the routes that are only for the admin.
func (r *Request) HoldsAdmin() bool { return r.holds(events.Admin) }

// LogIn adds a token's login to the browser, and switches to it.
func (r *Request) LogIn(token string) (Login, error) {
	caller, err := r.Site.Engine.Identify(r.Context(), token)
	if err != nil {
		return Login{}, err
	}
	login, err := r.loginOf(caller, token)
	if err != nil {
		return Login{}, err
	}
	if len(r.Logins) >= maxLogins && r.cookie(loginCookie+login.Key) == "" {
		return Login{}, problem.Conflict("limit_reached", "One browser can hold %d logins. Log out of one first.", maxLogins)
	}
	r.setCookie(loginCookie+login.Key, r.cookieFor(login), cookieLife)
	r.setCookie(choiceCookie, login.Key, cookieLife)
	return login, nil
}
