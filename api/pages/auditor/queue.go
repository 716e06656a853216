package auditor

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"larpledger/api/pages"
	"larpledger/events"
	"larpledger/projections/concern"
	"larpledger/projections/view"
)

const (
	// claimLife is how long a case is kept from others, unless its reviewer moves on sooner.
	claimLife     = 5 * time.Minute
	browserCookie = "queue" // the cookie that tells one browser from another
)

// claims keep reviewers who work at once from being handed the same case. They
// are only a courtesy: a second finding on one act does no harm.
type claims struct {
	mu   sync.Mutex // guards held
	held map[claimant]claim
}

// A claimant is a browser, since a committee may share one login.
type claimant struct{ game, browser string }

type claim struct {
	place place
	until time.Time
}

// take claims one of the cases: the case that the claimant holds already, or else the first case that
// nobody holds. If others hold them all, it returns the first case and reports that it is shared.
func (c *claims) take(who claimant, cases []place, now time.Time) (taken place, shared bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	maps.DeleteFunc(c.held, func(_ claimant, held claim) bool { return now.After(held.until) })
	own := c.held[who].place
	if delete(c.held, who); len(cases) == 0 {
		return place{}, false
	}
	others := map[place]bool{}
	for other, held := range c.held {
		others[held.place] = others[held.place] || other.game == who.game
	}
	i := slices.Index(cases, own)
	if i < 0 {
		i = slices.IndexFunc(cases, func(at place) bool { return !others[at] })
	}
	if i < 0 {
		return cases[0], true
	}
	c.held[who] = claim{cases[i], now.Add(claimLife)}
	return cases[i], false
}

func claimantOf(r *pages.Request) claimant {
	browser := r.Recall(browserCookie)
	if browser == "" {
		browser = rand.Text()
		r.Remember(browserCookie, browser)
	}
	return claimant{r.Game.ID, browser}
}

// A stage is one kind of case. The queue has them in this order.
type stage int

const (
	replies stage = iota + 1
	concerns
	appeals
	acts
)

// cursors are the fields of a query that say which case of a stage came last.
var cursors = map[stage]string{replies: "after_reply", concerns: "after_concern", appeals: "after_appeal", acts: "after"}

// A place is where a case stands in the queue. The zero place is before them all.
type place struct {
	stage  stage
	number events.Seq // an entry's id, or a concern's rank
}

func (a place) compare(b place) int {
	return cmp.Or(cmp.Compare(a.stage, b.stage), cmp.Compare(a.number, b.number))
}

// lastPlace returns the place of the case that the reviewer has just left.
func (p page) lastPlace() (last place) {
	for stage := replies; stage <= acts; stage++ {
		if number := p.Fields.Seq(cursors[stage]); number != 0 {
			last = place{stage, number}
		}
	}
	return last
}

type queue struct {
	concern.Queue
	Staff    []view.Member
	Reviewer string // of a ledger file
	Back     link   // to the case before this one, or ""
	Shared   bool   // someone else has the case open too

	// At the end of the queue both are nil.
	Case  *caseFile
	Joint *jointCase
}

// after returns the places that follow last, which need no longer be in the queue.
func (q queue) after(last place) (places []place) {
	add := func(stage stage, numbers ...events.Seq) {
		for _, number := range numbers {
			if at := (place{stage, number}); at.compare(last) > 0 {
				places = append(places, at)
			}
		}
	}
	add(replies, q.Replies...)
	for _, c := range q.Concerns {
		add(concerns, events.Seq(c.Rank))
	}
	add(appeals, q.Appeals...)
	add(acts, q.Acts...)
	return places
}

func gatherQueue(p page, v view.Viewer) (q queue, err error) {
	gm, last := p.Fields.Text("by"), p.lastPlace()
	l, err := p.asReviewer(v)
	if err != nil {
		return q, err
	}
	if q.Queue, err = concern.QueueOf(l, gm); err != nil {
		return q, err
	}
	if q.Staff, err = l.Staff(); err != nil {
		return q, err
	}
	if q.Reviewer = l.Reviewer; last.number != 0 && last.stage != concerns {
		q.Back = p.toCase(last.number)
		if last.stage == acts && l.WholeAct(last.number) != nil {
			q.Back = p.toWholeAct(last.number)
		}
	}
	var at place
	if at, q.Shared = p.audit.claims.take(claimantOf(p.Request), q.after(last), time.Now()); at.number == 0 {
		return q, nil
	}
	next := link(p.URL("audit", "queue")).with("by", gm).with(cursors[at.stage], fmt.Sprint(at.number))
	if at.stage == concerns {
		i := slices.IndexFunc(q.Concerns, func(c concern.Ranked) bool { return events.Seq(c.Rank) == at.number })
		q.Joint = new(p.concernCase(l, q.Concerns[i].Case, next))
	} else if q.Joint = p.jointFindingCase(l, at.number, next); q.Joint != nil {
		q.Joint.noteConcern(at.number, q.Cases)
	} else if whole := p.wholeActCase(l, at.number, next); whole != nil && at.stage == acts {
		q.Joint = whole
	} else {
		file, err := wholeCase(p, l.Viewer, at.number)
		file.Next, q.Case = next, &file
		return q, err
	}
	return q, nil
}
