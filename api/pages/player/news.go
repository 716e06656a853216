package player

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"larpledger/api/pages"
	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/text"
	"larpledger/projections/view"
	"larpledger/rules"
)

const (
	mostNews    = 3   // shown at once
	mostUnread  = 20  // remembered for each character
	mostCatchUp = 100 // how many entries are searched for news, on a phone that is new or has been away
)

type newsList struct {
	Items []news
	More  int
}

// news is something that others did to a character. It lasts until it is opened or dismissed.
type news struct {
	Entry view.Entry
	Link  string
	Whose string // the character's name, if the browser holds several logins
}

// headline tells of an entry in a line.
func headline(e view.Entry) text.Text {
	if e.Contest == nil {
		return e.Text
	}
	words := e.Contest.Words()
	return text.Sentences(words.Verdict()+".", words.Detail())
}

func (l *newsList) ids() []events.Seq {
	ids := make([]events.Seq, len(l.Items))
	for i, item := range l.Items {
		ids[i] = item.Entry.ID
	}
	return ids
}

// collect adds a login's news, and keeps the newest of all.
func (l *newsList) collect(r *pages.Request, login pages.Login, v view.Viewer) error {
	u := recallUnread(r, login)
	fresh, err := v.Entries(view.EntryFilter{Kinds: played, Since: u.upTo}, view.Paging{Limit: mostCatchUp, Newest: true})
	u.add(fresh.Items, login)
	u.ids = slices.DeleteFunc(u.ids, func(id events.Seq) bool { return onScreen(r, login, id) })
	u.remember(r, login)

	shown := u.ids[:min(len(u.ids), mostNews)]
	for _, id := range shown {
		item := news{Link: login.At(r.URL("entries", id))}
		if len(r.Logins) > 1 {
			item.Whose = login.Name
		}
		var missing error // after a recast, or in a cookie that was changed
		if i := slices.IndexFunc(fresh.Items, func(e view.Entry) bool { return e.ID == id }); i >= 0 {
			item.Entry = fresh.Items[i]
		} else if item.Entry, missing = v.Entry(id); missing != nil {
			continue
		}
		l.Items = append(l.Items, item)
	}
	slices.SortStableFunc(l.Items, func(a, b news) int { return byLastStep(b.Entry, a.Entry) })
	l.More += len(u.ids) - len(shown) + max(len(l.Items)-mostNews, 0)
	l.Items = l.Items[:min(len(l.Items), mostNews)]
	return err
}

func byLastStep(a, b view.Entry) int { return cmp.Compare(a.Receipt.Seq, b.Receipt.Seq) }

// unread is what a browser remembers of one character's news, so that no page looks at an entry twice.
type unread struct {
	upTo events.Seq   // the last event that was searched for news
	ids  []events.Seq // of the unread entries, newest first
}

func unreadNote(login pages.Login) string { return "seen." + login.ID }

// recallUnread reads the note in the browser. It starts afresh if there is none, or if the note is ahead of a restored game.
func recallUnread(r *pages.Request, login pages.Login) unread {
	var seqs []events.Seq
	for field := range strings.SplitSeq(r.Recall(unreadNote(login)), "-") {
		seq, err := strconv.ParseInt(field, 10, 64)
		if err != nil || events.Seq(seq) > r.Game.Head.Seq {
			return unread{}
		}
		seqs = append(seqs, events.Seq(seq))
	}
	return unread{seqs[0], seqs[1:]}
}

func (u *unread) remember(r *pages.Request, login pages.Login) {
	fields := []string{fmt.Sprint(u.upTo)}
	for _, id := range u.ids {
		fields = append(fields, fmt.Sprint(id))
	}
	if note := strings.Join(fields, "-"); note != r.Recall(unreadNote(login)) {
		r.Remember(unreadNote(login), note)
	}
}

// add takes in the entries that have had a step since u.upTo.
func (u *unread) add(entries []view.Entry, login pages.Login) {
	slices.Reverse(entries)
	slices.SortStableFunc(entries, byLastStep)
	for _, e := range entries {
		u.upTo, u.ids = e.Receipt.Seq, slices.DeleteFunc(u.ids, func(id events.Seq) bool { return id == e.ID })
		if byOthers(e, login) || isOutcome(e, login) {
			u.ids = slices.Insert(u.ids, 0, e.ID)
		}
	}
	u.ids = u.ids[:min(len(u.ids), mostUnread)]
}

// byOthers reports whether e happened without this player's phone taking part.
func byOthers(e view.Entry, login pages.Login) bool {
	switch c := e.Contest; {
	case c != nil && c.Consent == events.ConsentGM:
		return true
	case c != nil:
		return c.Played != nil && c.Consent != events.ConsentAnswer && sideOf(c, login.ID) == rules.Opponent
	case e.Kind == view.KindTick:
		return len(e.Healed) > 0
	}
	return e.By == nil || *e.By != login.Author
}

// isOutcome reports whether e is a contest that this player may have been waiting on.
func isOutcome(e view.Entry, login pages.Login) bool {
	c := e.Contest
	if c == nil || c.State == projections.Pending {
		return false
	}
	endedBy := map[projections.Stage]rules.Side{projections.Declined: rules.Opponent, projections.Withdrawn: rules.Actor}
	return endedBy[c.State] != sideOf(c, login.ID)
}

// markSeen clears the news that was on screen, but none that has come since.
func markSeen(r *pages.Request) error {
	dismissed := unread{upTo: r.Fields.Seq("seq")}
	for _, login := range r.Logins {
		if login.Role == events.Player {
			dismissed.remember(r, login)
		}
	}
	return r.Done("", "")
}
