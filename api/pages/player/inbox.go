package player

import (
	"slices"

	"github.com/a-h/templ"

	"larpledger/api/pages"
	"larpledger/events"
	"larpledger/projections/gate"
	"larpledger/projections/view"
)

var inboxPage = pages.NewPage[inboxItems](kit, "inbox")

const mostPending = 5 // shown at once

// inboxItems are what waits for all of a browser's characters.
type inboxItems struct {
	Turn        *ownContest  // the oldest contest that needs an answer, with its buttons
	Pending     []ownContest // the others
	MorePending int
	Call        *view.Call // that the page's own login is waiting on
	News        newsList
	Several     bool // the browser holds several logins, so each item says whose it is
}

// inbox heads every page. It has one line of the news, so that it pushes nothing off the screen: Play has the rest.
func inbox(r *pages.Request) (templ.Component, error) {
	m, err := gatherInbox(r)
	if err != nil || m.Turn == nil && m.Call == nil && len(m.Pending)+len(m.News.Items) == 0 {
		return nil, err
	}
	return inboxPage.Fragment(r, m)
}

// gathered is where a request's context holds the inbox, if its page has needed it already.
type gathered struct{}

func gatherInbox(r *pages.Request) (inboxItems, error) {
	if m, ok := r.Context().Value(gathered{}).(inboxItems); ok {
		return m, nil
	}
	m := inboxItems{Several: len(r.Logins) > 1}
	for _, login := range r.Logins {
		if login.Role != events.Player {
			continue
		}
		if err := r.As(login).View(func(v view.Viewer) error { return m.collect(r, login, v) }); err != nil {
			return m, err
		}
	}
	if len(m.Pending) > mostPending {
		m.Pending, m.MorePending = m.Pending[:mostPending], len(m.Pending)-mostPending
	}
	return m, nil
}

// onScreen reports whether r is for the page of one of a login's entries.
func onScreen(r *pages.Request, login pages.Login, id events.Seq) bool {
	return login == r.Login && r.ParamSeq("id") == id && r.Request.URL.Path == r.URL("entries", id)
}

func (m *inboxItems) collect(r *pages.Request, login pages.Login, v view.Viewer) error {
	self, err := v.Sheet(login.ID)
	if err != nil {
		return err
	}
	pending, err := v.Contests(view.ContestFilter{State: "pending"}, view.Paging{})
	if err != nil {
		return err
	}
	for _, contest := range pending.Items {
		switch b := ownContestOf(v, &contest, self, login); {
		case onScreen(r, login, b.ID):
		case b.MyTurn && m.Turn == nil:
			m.Turn = &b
		case b.MyTurn: // ahead of the player's own challenges, which must not crowd it out
			m.Pending = slices.Insert(m.Pending, 0, b)
		default:
			m.Pending = append(m.Pending, b)
		}
	}
	if gate.IsStaff(r.Login.Role) {
		return nil // a GM's desk has the news already
	}
	if calls := v.Calls(view.UnclearedCalls, view.Paging{Limit: 1}).Items; len(calls) > 0 && login == r.Login && r.Request.URL.Path != r.URL("call") {
		m.Call = &calls[0]
	}
	return m.News.collect(r, login, v)
}
