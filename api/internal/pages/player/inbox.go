package player

import (
	"html/template"
	"strconv"

	"larpledger/api/internal/pages"
	"larpledger/api/internal/view"
	"larpledger/events"
)

var inboxPage = pages.NewPage[mail](kit, "inbox")

const (
	mostNews = 3  // shown at once
	lookBack = 20 // entries of each character that are looked through for news
)

// mail is what waits for all of a browser's characters.
type mail struct {
	Turn    *bout  // the oldest contest that needs an answer, with its buttons
	Pending []bout // the others
	News    []news
	More    int
	Several bool // the browser holds several logins, so each item says whose it is
}

// news is something that others did to a character.
type news struct {
	view.Entry
	Login pages.Login
}

func inbox(r *pages.Request) (template.HTML, error) {
	m := mail{Several: len(r.Logins) > 1}
	for _, login := range r.Logins {
		if login.Role != events.Player {
			continue
		}
		if err := r.As(login).View(func(v view.Viewer) error { return m.collect(r, login, v) }); err != nil {
			return "", err
		}
	}
	if len(m.News) > mostNews {
		m.News, m.More = m.News[:mostNews], len(m.News)-mostNews
	}
	if m.Turn == nil && len(m.Pending)+len(m.News) == 0 {
		return "", nil
	}
	return inboxPage.Fragment(r, m)
}

func (m *mail) collect(r *pages.Request, login pages.Login, v view.Viewer) error {
	onScreen := func(id events.Seq) bool { return login == r.Login && r.Request.URL.Path == r.URL("entries", id) }
	self, err := v.Sheet(login.ID)
	if err != nil {
		return err
	}
	pending, err := v.Contests(view.ContestFilter{State: "pending"}, view.Paging{})
	if err != nil {
		return err
	}
	for _, contest := range pending.Items {
		switch b := boutOf(&contest, self, login); {
		case onScreen(b.ID):
		case b.MyTurn && m.Turn == nil:
			m.Turn = &b
		default:
			m.Pending = append(m.Pending, b)
		}
	}
	if r.Login.Role != events.Player {
		return nil // a GM's desk has the news already
	}
	recent, err := v.Entries(view.EntryFilter{Kinds: played}, view.Paging{Limit: lookBack, Newest: true})
	seen, _ := strconv.ParseInt(r.Recall(seenNote(login)), 10, 64) // none yet is 0
	if events.Seq(seen) > v.Game().Head.Seq {
		seen = 0 // the game was restored from an older copy
	}
	for _, e := range recent.Items {
		if e.Receipt.Seq > events.Seq(seen) && isNews(e, login) && !onScreen(e.ID) {
			m.News = append(m.News, news{e, login})
		}
	}
	return err
}

// isNews reports whether e happened without this player's phone taking part.
func isNews(e view.Entry, login pages.Login) bool {
	switch own := e.By != nil && *e.By == login.Author; {
	case e.Contest != nil && e.Contest.Consent == events.ConsentGM:
		return true
	case e.Contest != nil:
		return e.Contest.Played != nil && e.Contest.Consent != events.ConsentAnswer && e.Contest.Actor.Character != login.ID
	case e.Kind == view.KindTick:
		return len(e.Healed) > 0
	default:
		return !own
	}
}

func seenNote(login pages.Login) string { return "seen." + login.ID }

// markSeen clears the news that was on screen, but none that has come since.
func markSeen(r *pages.Request) error {
	for _, login := range r.Logins {
		if login.Role == events.Player {
			r.Remember(seenNote(login), strconv.Itoa(r.Fields.Int("seq")))
		}
	}
	return r.Done("", "")
}
