package player

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"larpledger/api/pages"
	"larpledger/events"
	"larpledger/projections/text"
	"larpledger/projections/view"
)

const (
	mostNews    = 3   // shown at once
	mostUnread  = 20  // remembered for each character
	mostCatchUp = 100 // how many entries are searched for news, on a phone that is new or has been away
)

type newsList struct {
	Items []news
	More  int

	withQuestions bool // only the Play page asks them
}

// news is something that others did to a character. It lasts until it is opened, answered or dismissed.
type news struct {
	Entry    view.Entry
	Login    pages.Login
	Question *view.Question // about the entry and the rest of its fight, or nil
	Together int            // for a login's newest item: how many of its contests were played in one command
}

// headline tells of an entry in a line.
func headline(e view.Entry) text.Text {
	if e.Contest == nil {
		return text.Sentences(e.Text, e.AsRuled)
	}
	words := e.Contest.Words()
	return text.Sentences(words.Verdict()+".", words.Detail())
}

// ids returns the entries that an item of news shows.
func (n news) ids() []events.Seq {
	if n.Question != nil {
		return n.Question.IDs()
	}
	return []events.Seq{n.Entry.ID}
}

func (l *newsList) ids() (ids []events.Seq) {
	for _, item := range l.Items {
		ids = append(ids, item.ids()...)
	}
	return ids
}

// line tells of the newest news in the line that heads every page, and says how many contests came with it, as in a round of a brawl.
func (l *newsList) line(r *pages.Request) string {
	newest := l.Items[0]
	words := text.With("headline", headline(newest.Entry))
	if newest.Together > 1 {
		return r.Count(newest.Together, "New: {count} contest. {headline}", "New: {count} contests at once. The last: {headline}", words)
	}
	return r.Say("New: {headline}", words)
}

// asks reports whether any of the news that is shown comes with a question.
func (l *newsList) asks() bool {
	return slices.ContainsFunc(l.Items, func(item news) bool { return item.Question != nil })
}

// collect adds a login's news, and keeps the newest of all.
func (l *newsList) collect(r *pages.Request, login pages.Login, v view.Viewer) error {
	u := recallUnread(r, login)
	updates, err := v.Updates(view.EntryFilter{Kinds: played, Since: u.upTo}, mostCatchUp)
	u.add(updates)
	shown := onScreen(r, login)
	u.ids = slices.DeleteFunc(u.ids, func(id events.Seq) bool { return slices.Contains(shown, id) || v.Word(id) != "" })
	u.remember(r, login)

	rest := u.ids
	for n := 0; n < mostNews && len(rest) > 0; n++ {
		// The entry may be missing after a recast, or if the cookie was changed.
		entry, missing := v.AsNews(rest[0])
		if rest = rest[1:]; missing != nil {
			continue
		}
		item := news{Entry: entry, Login: login}
		if n == 0 && entry.Contest != nil && entry.Contest.Played != nil {
			item.Together = 1 + leadingContests(v, rest, entry.Receipt.Seq)
		}
		if l.withQuestions {
			item.Question = v.Question(entry.ID)
		}
		l.Items = append(l.Items, item)
		rest = slices.DeleteFunc(rest, func(id events.Seq) bool { return slices.Contains(item.ids(), id) })
	}
	slices.SortStableFunc(l.Items, func(a, b news) int { return cmp.Compare(b.Entry.Receipt.Seq, a.Entry.Receipt.Seq) })
	l.More += len(rest) + max(len(l.Items)-mostNews, 0)
	l.Items = l.Items[:min(len(l.Items), mostNews)]
	return err
}

// leadingContests counts the contests at the start of ids whose latest step has a receipt.
func leadingContests(v view.Viewer, ids []events.Seq, receipt events.Seq) int {
	for n, id := range ids {
		if c, err := v.Contest(id); err != nil || c.Receipt.Seq != receipt {
			return n
		}
	}
	return len(ids)
}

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
func (u *unread) add(updates []view.Update) {
	for _, update := range updates {
		u.upTo, u.ids = update.Receipt, slices.DeleteFunc(u.ids, func(id events.Seq) bool { return id == update.Entry })
		if update.IsNews {
			u.ids = slices.Insert(u.ids, 0, update.Entry)
		}
	}
	u.ids = u.ids[:min(len(u.ids), mostUnread)]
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
