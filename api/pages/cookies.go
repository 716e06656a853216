package pages

import (
	"errors"
	"net/http"
	"net/url"
	"strings"
	"time"

	"larpledger/api/venue"
	"larpledger/projections/problem"
)

// A browser sends a cookie that is not Secure over both HTTP and HTTPS, and does not let plain HTTP replace one that is.
// So the cookies of players on plain HTTP have names of their own, and each side sees only its own cookies.
const plainPrefix = "plain."

// A place says where a login's cookie works. It starts the cookie's value, and the cookie's seal covers it.
type place string

const (
	anyDevice place = "any"      // but the laptop, and not over plain HTTP that others can overhear
	plainHTTP place = "plain"    // a player's cookie that others may have overheard, so it ends with the admin's leave to use plain HTTP
	laptop    place = "laptop"   // made on the laptop, at one of its network addresses
	loopback  place = "loopback" // made on the laptop, at localhost

	placeSeparator = "~"
)

// errOldCookie is the cause of the refusal of a cookie that holds a token, as the cookies of earlier releases did.
var errOldCookie = errors.New("the cookie has no seal")

// exposed reports whether others may have overheard r. The server lets such a request reach the pages only if the admin allows it.
func (r *Request) exposed() bool { return r.Site.Venue.Exposed(r.Request) }

// place returns the place of the cookies that r makes, and may use.
func (r *Request) place() place {
	switch {
	case r.exposed():
		return plainHTTP
	case !venue.FromLaptop(r.Request):
		return anyDevice
	case venue.FromLoopback(r.Request):
		return loopback
	}
	return laptop
}

// cookieFor returns the value of a login's cookie.
func (r *Request) cookieFor(login Login) string {
	at := string(r.place())
	return at + placeSeparator + url.QueryEscape(login.Caller.Cookie(login.token, at))
}

// identifyCookie returns the login in a cookie's value, at a game if one is named.
func (r *Request) identifyCookie(value, game string) (Login, error) {
	at, escaped, sealed := strings.Cut(value, placeSeparator)
	if !sealed {
		return Login{}, problem.Unauthorized("Your login must be renewed, because larpledger has been updated. Scan your login slip or open your link again.").Because(errOldCookie)
	}
	if place(at) != r.place() {
		return Login{}, problem.Unauthorized("That login works only on the device and the connection where it was made. Log in again here.")
	}
	cookie, _ := url.QueryUnescape(escaped) // a mangled one is just wrong
	caller, token, err := r.Site.Engine.OpenCookie(r.Context(), cookie, at)
	if err == nil && game != "" {
		caller, err = r.Site.Engine.Admit(r.Context(), caller, game)
	}
	if err != nil {
		return Login{}, err
	}
	return r.loginOf(caller, token)
}

// ownCookies returns the cookies that r may see, by the names that [Request.setCookie] was given.
func (r *Request) ownCookies() (own []*http.Cookie) {
	exposed := r.exposed()
	for _, cookie := range r.Cookies() {
		if name, plain := strings.CutPrefix(cookie.Name, plainPrefix); plain == exposed {
			cookie.Name = name
			own = append(own, cookie)
		}
	}
	return own
}

func (r *Request) cookie(name string) string {
	for _, cookie := range r.cookies {
		if cookie.Name == name {
			return cookie.Value
		}
	}
	return ""
}

// setCookie deletes the cookie if life is negative.
func (r *Request) setCookie(name, value string, life time.Duration) {
	http.SetCookie(r.w, r.newCookie(If(r.exposed(), plainPrefix)+name, value, life))
}

func (r *Request) newCookie(name, value string, life time.Duration) *http.Cookie {
	return &http.Cookie{
		Name: name, Value: value, Path: "/", MaxAge: int(life.Seconds()),
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: r.overHTTPS(),
	}
}

// overHTTPS reports whether the browser used HTTPS, to this server or to a proxy before it.
func (r *Request) overHTTPS() bool {
	if r.exposed() {
		return false
	}
	publicIsSecure := r.Site.Venue.Proxied && strings.HasPrefix(r.Site.PublicURL, "https://")
	return r.TLS != nil || publicIsSecure || strings.HasPrefix(r.Header.Get("Origin"), "https://")
}

// Remember keeps a short note in this browser, for this game. Both name and
// value must be plain words or numbers.
func (r *Request) Remember(name, value string) { r.setCookie(r.noteName(name), value, cookieLife) }

// Recall returns what [Request.Remember] kept, or "". The user can change it.
func (r *Request) Recall(name string) string { return r.cookie(r.noteName(name)) }

func (r *Request) noteName(name string) string { return "larp.note." + r.Login.Game + "." + name }
