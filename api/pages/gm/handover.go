package gm

import (
	"slices"
	"strings"

	"larpledger/api/commands/decide"
	"larpledger/api/engine"
	"larpledger/api/pages"
	"larpledger/api/venue"
	"larpledger/projections/view"
)

var handoverPage = pages.NewPage[handover](kit, "handover")

// A handover is a login on its way to whoever it is for.
type handover struct {
	engine.Login
	Name   string
	Link   string
	Local  bool         // the link works only on the server's own machine
	Member *view.Member // nil for a character's
	Own    bool         // it replaces one of this browser's
}

// handingOver handles a form that makes or shows a login. The answer is the only
// page that has it: no address leads there again.
func handingOver(reader reader) pages.Handler {
	return func(r *pages.Request) error {
		command, err := read(r, reader)
		if err != nil {
			return err
		}
		h, err := pages.Send(r, command, handoverOf)
		if err != nil {
			return err
		}
		// An admin who replaces their own GM's login must not be left without it.
		if h.Own = h.Member != nil && slices.ContainsFunc(r.Logins, func(l pages.Login) bool { return l.Author == h.Member.Author }); h.Own {
			if _, err := r.LogIn(h.Token); err != nil {
				return err
			}
		}
		address := reachableAt(r)
		h.Link, h.Local = address+pages.LoginPath(h.Token), venue.Loopback(address)
		return handoverPage.Render(r, h)
	}
}

// reachableAt trusts the address that this browser has just used over the one
// that the server found when it started, perhaps on another network.
func reachableAt(r *pages.Request) string {
	if origin := r.Header.Get("Origin"); strings.HasPrefix(origin, "http") && !venue.Loopback(origin) {
		return origin
	}
	return r.Absolute("")
}

func handoverOf(v view.Viewer, done engine.Done) (handover, error) {
	login := done.Logins()[0]
	if login.Staff != "" {
		member, err := v.Member(login.Staff)
		return handover{Login: login, Name: member.Name, Member: &member}, err
	}
	sheet, err := v.Sheet(login.Character)
	return handover{Login: login, Name: sheet.Name}, err
}

func readLogin(f form) decide.Command {
	if f.Bool("replace") {
		return decide.ReissueLogin{Character: f.r.Param("id")}
	}
	return decide.ShowLogins{Characters: decide.IDs{f.r.Param("id")}}
}

func readRecast(f form) decide.Command {
	return decide.Recast{Character: f.r.Param("id"), Recasting: decide.Recasting{Player: f.Text("player"), Reason: f.Text("reason")}}
}
