package auditor

import (
	"cmp"
	"fmt"
	"slices"

	"larpledger/events"
	"larpledger/projections/concern"
	"larpledger/projections/report"
	"larpledger/projections/view"
)

// An exhibit is an entry that can be gathered for a complaint.
type exhibit struct {
	view.Entry
	Unseen bool // the player who complained may not see it
}

// exhibitsOf returns some entries, each marked if a player may not see it.
func exhibitsOf(v, player view.Viewer, ids []events.Seq) (exhibits []exhibit) {
	seen := player.Seen(ids)
	for _, entry := range v.EntriesWithIDs(ids) {
		exhibits = append(exhibits, exhibit{entry, !slices.Contains(seen, entry.ID)})
	}
	return exhibits
}

// evidence is the figures for a complaint, and the entries that its reviewer is looking through.
type evidence struct {
	allegation
	Name string // of the character who complained
	complaintFigures

	Search search
	Found  []events.Seq // all that the search finds
	OnPage []events.Seq
	Listed []exhibit // those on the page
	Next   *string
}

// A search chooses the entries to look through.
type search struct {
	Staff, Character string
	Fight            events.Seq
}

// searchOf reads the page's query. Until the reviewer has searched, it is for whoever the complaint is about.
func searchOf(p page, d draft) search {
	if !p.Fields.Bool("search") {
		return search{d.Staff, cmp.Or(d.About, d.Character), p.Fields.Seq("fight")}
	}
	return search{p.Fields.Text("by"), p.Fields.Text("character"), p.Fields.Seq("fight")}
}

func (s search) find(p page, l view.Ledger) ([]events.Seq, error) {
	if s.Fight == 0 {
		filter := view.EntryFilter{Character: s.Character, From: p.Fields.Time("from"), To: endTime(p.Request, "to"), Words: p.Fields.Text("q")}
		return l.Evidence(filter, s.Staff)
	}
	story, err := l.Story(view.StoryFilter{Fight: s.Fight, WithContext: true}, view.Paging{Limit: view.NoLimit})
	ids := make([]events.Seq, len(story.Items))
	for i, beat := range story.Items {
		ids[i] = beat.ID
	}
	slices.Sort(ids)
	return ids, err
}

func gatherEvidence(p page, v view.Viewer, d draft) (e evidence, err error) {
	l, notStaff := v.Ledger()
	player, noPlayer := v.For(d.Character)
	e.allegation, err = gatherAllegation(p, v, d)
	if err := cmp.Or(notStaff, noPlayer, err); err != nil {
		return e, err
	}
	e.Name, e.Search = v.NameOf(d.Character), searchOf(p, d)
	if e.complaintFigures, err = figuresFor(l, d.Staff, cmp.Or(d.About, d.Character)); err != nil {
		return e, err
	}
	if e.Found, err = e.Search.find(p, l); err != nil {
		return e, err
	}
	first, _ := slices.BinarySearch(e.Found, p.Fields.Seq("after")+1)
	if e.OnPage = e.Found[first:]; len(e.OnPage) > pageLength {
		e.OnPage = e.OnPage[:pageLength]
		e.Next = new(fmt.Sprint(e.OnPage[pageLength-1]))
	}
	e.Listed = exhibitsOf(v, player, e.OnPage)
	return e, nil
}

// complaintFigures are what the audit has counted for one character, and for one GM or all of them.
type complaintFigures struct {
	GM, Subject    string // their names; GM is "" for all
	Concerns       []concern.Concern
	Luck           []luckBar // in that GM's contests, and then in all
	Helped, Harmed int       // by acts of judgement
}

func figuresFor(l view.Ledger, staff, character string) (complaintFigures, error) {
	f := complaintFigures{Subject: l.NameOf(character)}
	if staff != "" {
		role := events.GM
		if staff == string(events.Admin) {
			role = events.Admin
		}
		f.GM = l.AuthorOf(events.Author{Role: role, ID: staff}).Name
	}
	f.Concerns = slices.DeleteFunc(concern.Find(l).Concerns, func(c concern.Concern) bool {
		return c.Character != character || staff != "" && c.By.ID != staff
	})
	fairness, err := report.FairnessOf(l.Viewer)
	if staff != "" {
		f.Luck = luckBars(fairness.Staff, character, staff)
	}
	f.Luck = append(f.Luck, luckBars(fairness.Characters, character, "")...)
	count := func(tilt view.Tilt) int {
		acts, failure := l.ActIDs(view.RulingFilter{By: staff, ByExactID: true, Character: character, Tilt: tilt})
		err = cmp.Or(err, failure)
		return len(acts)
	}
	f.Helped, f.Harmed = count(view.Helped), count(view.Harmed)
	return f, err
}
