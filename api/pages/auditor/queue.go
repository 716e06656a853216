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
	"larpledger/projections/view"
)

const (
	// claimLife is how long a case is kept from others, unless its reviewer moves on sooner.
	claimLife   = 5 * time.Minute
	browserNote = "queue" // the cookie that tells one browser from another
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
	target events.Seq
	until  time.Time
}

// take claims one of the cases: the one that the claimant holds already, or else the first that
// nobody holds. If others hold them all, it returns the first case and reports that it is shared.
func (c *claims) take(who claimant, cases []events.Seq, now time.Time) (target events.Seq, shared bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	maps.DeleteFunc(c.held, func(_ claimant, held claim) bool { return now.After(held.until) })
	own := c.held[who].target
	if delete(c.held, who); len(cases) == 0 {
		return 0, false
	}
	taken := map[events.Seq]bool{}
	for other, held := range c.held {
		taken[held.target] = taken[held.target] || other.game == who.game
	}
	i := slices.Index(cases, own)
	if i < 0 {
		i = slices.IndexFunc(cases, func(id events.Seq) bool { return !taken[id] })
	}
	if i < 0 {
		return cases[0], true
	}
	c.held[who] = claim{cases[i], now.Add(claimLife)}
	return cases[i], false
}

func claimantOf(r *pages.Request) claimant {
	browser := r.Recall(browserNote)
	if browser == "" {
		browser = rand.Text()
		r.Remember(browserNote, browser)
	}
	return claimant{r.Game.ID, browser}
}

type queue struct {
	view.Queue
	Staff  []view.Member
	Last   events.Seq // the case before this one
	Case   *caseFile  // nil at the end
	Shared bool       // someone else has it open too
}

func gatherQueue(p page, v view.Viewer) (q queue, err error) {
	gm, appeal, act := p.Fields.Text("by"), p.Fields.Seq("after_appeal"), p.Fields.Seq("after")
	v.Reviewer = p.reviewer()
	if q.Queue, err = v.Queue(gm); err != nil {
		return q, err
	}
	if q.Staff, err = v.Staff(); err != nil {
		return q, err
	}
	q.Last = cmp.Or(act, appeal)
	id, shared := p.audit.claims.take(claimantOf(p.Request), q.After(appeal, act), time.Now())
	if id == 0 {
		return q, nil
	}
	file, err := wholeCase(p, v, id)
	cursor := "after"
	if file.Subject.Appealed != 0 {
		cursor = "after_appeal"
	}
	file.Next = link(p.URL("audit", "queue")).with("by", gm).with(cursor, fmt.Sprint(id))
	q.Case, q.Shared = &file, shared
	return q, err
}
