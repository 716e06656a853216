package main

import (
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/url"
	"sync/atomic"
	"time"

	"larpledger/events"
)

// A paper is something that staff ask for while play goes on.
type paper struct{ name, path string }

var (
	// The time of these must grow no faster than the game.
	summaries = []paper{
		{"The audit's first page, with its concerns", "audit"},
		{"The review of each GM", "audit/review"},
		{"The wide log's CSV", "audit/log/download?wide=true"},
		{"The audit's report", "audit/report"},
		{"A search of the entries", "audit/entries?q=nowhere"},
	}
	otherPapers = []paper{
		{"The queue", "audit/queue"},
		{"Luck", "audit/fairness"},
		{"A story", "audit/story?character=c0"},
		{"A history", "audit/characters/c0/download"},
		{"The ledger", "audit/ledger/download"},
		{"The public copy", "public-copy"},
		{"The sheets", "print/sheets"},
	}
)

// reports measures how reports grow with a game, and how long they keep a contest waiting.
func (b *bench) reports() {
	const cast, few, many = 150, 5_000, 50_000
	s := b.serve(b.folder())
	defer s.stop()
	g := s.newGame("reports", cast)
	gm := g.newClerk()
	g.playDays(few)
	small := gm.timePapers(summaries)
	g.playDays(many - few)

	// These come first, so that one of them pays for bringing the replica up to date.
	var longest time.Duration
	var during paper
	began := time.Now()
	for _, p := range append(summaries, otherPapers...) {
		if wait := g.longestContestDuring(func() { gm.fetch(p.path, nil) }); wait > longest {
			longest, during = wait, p
		}
	}
	asLong := time.Since(began)
	for i, large := range gm.timePapers(summaries) {
		growth := large.Seconds() / small[i].Seconds()
		report(fmt.Sprintf("%s, from %d to %d contests", summaries[i].name, few, many), "12 × at most", growth <= 12,
			"%s to %s: %.1f ×", ms(small[i]), ms(large), growth)
	}
	undisturbed := g.longestContestDuring(func() { time.Sleep(asLong) }) // a disk has slow syncs of its own
	report("The slowest contest while a report, printout or export is made", "100 ms", longest <= 100*time.Millisecond,
		"%s, during `/%s`; %s in as long a time with none", ms(longest), during.path, ms(undisturbed))
}

// playDays plays contests in days of a thousand. Each ends in the acts that a review
// weighs: healing for everyone, a tick by hand, and rulings on fights of any day so far.
func (g game) playDays(contests int) {
	const perDay, rulings = 1000, 5
	for range contests / perDay {
		var left atomic.Int64
		left.Store(perDay)
		g.load(connections, g.fight, func() bool { return left.Add(-1) >= 0 })
		g.text(g.path+"/healing", g.healingForAll(10))
		g.text(g.path+"/ticks", "{}")
		for range rulings {
			g.voidAFight()
		}
	}
	g.settle()
}

func (g game) voidAFight() {
	type entries struct {
		Items []struct {
			ID      events.Seq `json:"id"`
			InForce events.Seq `json:"in_force"`
		} `json:"items"`
	}
	for _, fight := range decode[entries](g.text(fmt.Sprintf("%s/entries?kind=contest&limit=1&after=%d", g.path, rand.N(g.head())), "")).Items {
		if fight.InForce == 0 {
			g.text(g.path+"/rulings", fmt.Sprintf(`{"kind": "void", "target": %d, "reason": "Bench"}`, fight.ID))
		}
	}
}

// timePapers returns the median time of each.
func (c clerk) timePapers(papers []paper) (medians []time.Duration) {
	for _, p := range papers {
		medians = append(medians, medianTime(3, func(int) { c.fetch(p.path, nil) }))
	}
	return medians
}

// longestContestDuring sends a contest every few milliseconds for as long as work takes.
func (g game) longestContestDuring(work func()) time.Duration {
	var done atomic.Bool
	var times []time.Duration
	failed := make(chan error, 1)
	go func() {
		var err error
		times, err = g.drive(0, g.fight, func() bool {
			time.Sleep(5 * time.Millisecond)
			return !done.Load()
		})
		failed <- err
	}()
	work()
	done.Store(true)
	check(<-failed)
	return percentile(append(times, 0), 100)
}

// A clerk is a GM's browser that fetches papers.
type clerk struct {
	browser *browser
	game
}

func (g game) newClerk() clerk {
	c := clerk{newBrowser(g.ctx, g.origin()), g}
	must(c.browser.ask(g.ctx, "/login", url.Values{"token": {g.gm}}, http.Header{}))
	return c
}

// fetch reads a page of the game to its end. With a form it posts.
func (c clerk) fetch(page string, form url.Values) {
	check(c.browser.exchange(c.browser.request(c.ctx, c.home+page, form, http.Header{}), func(response *http.Response) error {
		if response.StatusCode >= http.StatusBadRequest {
			return fmt.Errorf("%s answered %s", page, response.Status)
		}
		_, err := io.Copy(io.Discard, response.Body)
		return err
	}))
}
