package player

import (
	"slices"

	"github.com/a-h/templ"

	"larpledger/api/pages"
	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/view"
)

const mostPending = 5 // shown at once

// An inbox is what waits for all of a browser's characters. It heads every page.
type inbox struct {
	Turn        *ownContest   // the oldest contest that needs an answer, which is shown with its buttons
	Pending     []*ownContest // the other unanswered contests
	MorePending int
	Call        *view.Call // the open call of the page's own login
	News        newsList
	OnScreen    events.Seq // on an entry's page: the receipt of that entry's latest step
}

// headingNews returns the news that heads the page, or nil. Older news is not shown above an entry, where it would be taken for the result.
func (in *inbox) headingNews() *view.Entry {
	if len(in.News.Items) == 0 || in.News.Items[0].Entry.Receipt.Seq < in.OnScreen {
		return nil
	}
	return &in.News.Items[0].Entry
}

func showInbox(r *pages.Request) (templ.Component, error) {
	var in inbox
	err := in.gather(r)
	return inboxLines(r, in), err
}

func (in *inbox) gather(r *pages.Request) error {
	for _, login := range r.Logins {
		if login.Role != events.Player {
			continue
		}
		if err := r.As(login).View(func(v view.Viewer) error { return in.collect(r, login, v) }); err != nil {
			return err
		}
	}
	if len(in.Pending) > mostPending {
		in.Pending, in.MorePending = in.Pending[:mostPending], len(in.Pending)-mostPending
	}
	return nil
}

// onScreen reports whether r asks for the page of this entry, as this login.
func onScreen(r *pages.Request, login pages.Login, id events.Seq) bool {
	return login == r.Login && r.ParamSeq("id") == id && r.Request.URL.Path == r.URL("entries", id)
}

// collect adds what waits for one login.
func (in *inbox) collect(r *pages.Request, login pages.Login, v view.Viewer) error {
	pending, err := v.Contests(view.ContestFilter{State: projections.Pending}, view.Paging{})
	if err != nil {
		return err
	}
	for _, contest := range pending.Items {
		switch c, err := ownContestOf(v, &contest, login); {
		case err != nil:
			return err
		case onScreen(r, login, c.ID):
		case c.MyTurn && in.Turn == nil:
			in.Turn = c
		case c.MyTurn: // ahead of the player's own challenges, which must not crowd it out
			in.Pending = slices.Insert(in.Pending, 0, c)
		default:
			in.Pending = append(in.Pending, c)
		}
	}
	if r.IsStaff() {
		return nil // a GM's desk has the news already
	}
	if calls := v.Calls(view.UnclearedCalls, view.Paging{Limit: 1}).Items; len(calls) > 0 && login == r.Login && r.Request.URL.Path != r.URL("call") {
		in.Call = &calls[0]
	}
	if id := r.ParamSeq("id"); onScreen(r, login, id) {
		if shown, missing := v.Entry(id); missing == nil {
			in.OnScreen = shown.Receipt.Seq
		}
	}
	return in.News.collect(r, login, v)
}
