package pages

import (
	"cmp"
	"net/http"
	"net/url"
	"slices"
	"time"

	"larpledger/events"
	"larpledger/projections/gate"
	"larpledger/projections/problem"
	"larpledger/projections/view"
)

// A phone is shared from "On one phone" until its owner takes it back. A cookie holds that mode, so it
// covers every tab and every login, and outlives a reload. While it lasts, each request is made as the
// owner's login with its name left out, and every view goes through the shared gate.

const (
	sharedCookie = "larp.shared"
	sharedKey    = "shared" // in place of the login's key, which spells the character's id
)

// SharedPhones marks a player's route as one that a shared phone may use too: see [Router.For].
// Any other route answers a shared phone by saying that it is shared.
const SharedPhones events.Role = "shared phones"

// ErrNotShared refuses a form that only a shared phone can send.
var ErrNotShared error = problem.Conflict("not_shared", "This phone has been taken back. Start again with “On one phone”.")

// A Sharing is the bout for which a phone is shared.
type Sharing struct {
	Opponent string
	Since    events.Seq // see [gate.Bout]
	Label    string     // that the owner acts under, or ""
	Trait    string     // that the owner picked. A shared phone takes no other, or the opponent could try out guesses.
}

// Share makes the browser a shared phone, from its next request on.
func (r *Request) Share(s Sharing) {
	note := url.Values{"login": {r.Login.Key}, "opponent": {s.Opponent}, "since": {ValueOf(new(int(s.Since)))}, "label": {s.Label}, "trait": {s.Trait}}
	r.setCookie(sharedCookie, note.Encode(), cookieLife)
	r.dropPIN()
}

// TakeBack is the handler of the form that ends the sharing.
func TakeBack(r *Request) error {
	r.setCookie(sharedCookie, "", -time.Second)
	r.dropPIN()
	if next := r.Fields.Text("next"); onward(next, r.Login) == next {
		return r.Done(next, "")
	}
	return r.Done(r.URL(), "")
}

// findSharing sets r.Shared if the browser is a shared phone, and gives r the only login that it then has.
// A phone whose owner's login has ended is no longer shared.
func (r *Request) findSharing() error {
	values, _ := url.ParseQuery(r.cookie(sharedCookie)) // a mangled one names no login
	note := Fields{values: values}
	owner := r.cookie(loginCookie + note.Text("login"))
	if owner == "" || r.ReadOnly() {
		return nil
	}
	login, err := r.identifyCookie(owner, "")
	if err != nil && problem.From(err).Status != http.StatusUnauthorized {
		return err
	}
	if login.Role != events.Player {
		return nil
	}
	login.Key, login.Name = sharedKey, ""
	r.Logins, r.Shared = []Login{login}, &Sharing{Opponent: note.Text("opponent"), Since: note.Seq("since"), Label: note.Text("label"), Trait: note.Text("trait")}
	if !r.servesSharedPhones() {
		r.routes = []route{{handle: showShared, body: unreadBody}}
	}
	return nil
}

// checkStillShared refuses a form that was filled in on a shared phone which is shared no more.
// If that is only because the owner's login is suspended, the form waits.
func (r *Request) checkStillShared() error {
	if r.Shared != nil || r.Fields.Text("_as") != sharedKey {
		return nil
	}
	return cmp.Or(r.waitIfSuspended(r.expired), ErrNotShared)
}

// servesSharedPhones reports whether r's route is for a shared phone.
func (r *Request) servesSharedPhones() bool {
	marked := slices.ContainsFunc(r.routes, func(route route) bool { return slices.Contains(route.roles, SharedPhones) })
	return r.Param("game") == r.Logins[0].Game && marked
}

func showShared(r *Request) error {
	if r.Method == http.MethodPost {
		return problem.Forbidden("This phone is shared for a contest. Take it back first.")
	}
	return r.Render(sharedPage(r))
}

// narrow returns as much of the caller's view as r may show.
func (r *Request) narrow(v view.Viewer) view.Viewer {
	v.Language = r.Catalogue
	if s := r.Shared; s != nil {
		return v.Shared(gate.Bout{Opponent: s.Opponent, Since: s.Since, Unseen: s.Label != ""})
	}
	return v
}

// afterTakingBack returns the page that the owner asked for, if it had to wait until the phone is taken back.
func (r *Request) afterTakingBack() string { return If(r.routes[0].roles == nil, r.RequestURI) }
