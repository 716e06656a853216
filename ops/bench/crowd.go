package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/url"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

// thinking is how long a player takes to pick a move, once the page that offers it is on their screen.
const thinking = time.Second

// A crowd is every player of a game on a phone, and some GMs at their desks.
type crowd struct {
	game
	phones, desks []*phone
	retries       atomic.Int64
	hangUp        context.CancelFunc
}

// gather logs everyone in at an origin, and waits until their pages are live.
func (g game) gather(origin string, desks int) *crowd {
	ctx, hangUp := context.WithCancel(g.ctx)
	logins := append(g.logins(), slices.Repeat([]login{{g.gm}}, desks)...)
	c, all := &crowd{game: g, hangUp: hangUp}, make([]*phone, len(logins))
	var arrivals errgroup.Group
	arrivals.SetLimit(200)
	for i, login := range logins {
		arrivals.Go(func() error {
			all[i] = logIn(ctx, origin, login.Token, &c.retries)
			all[i].await(all[i].live)
			return nil
		})
	}
	check(arrivals.Wait())
	c.phones, c.desks = all[:g.characters], all[g.characters:]
	return c
}

// scan shows the badge of the phone with an index. tap then taps a move there, and returns the contest's page.
func (c *crowd) scan(actor *phone, opponent int) (tap func() (page string, took time.Duration)) {
	actor.visit(fmt.Sprint(c.home, "badge/", opponent+1))
	html, _ := actor.see(`id="challenge"`)
	form := url.Values{"badge": {attribute(html, `name="badge" value="`)}, "actor.move": {"knife"}}
	time.Sleep(thinking)
	return func() (page string, took time.Duration) {
		tapped := time.Now()
		took = actor.send(attribute(html, `id="challenge" method="post" action="`), form).Sub(tapped)
		actor.with(func() { page = actor.address })
		return page, took
	}
}

// duel has one phone challenge the next, and returns the time from the opponent's tap to the result on both.
func (c *crowd) duel(i int) time.Duration {
	actor, opponent := c.phones[i], c.phones[i+1]
	page, _ := c.scan(actor, i+1)()
	id := page[strings.LastIndexByte(page, '/')+1:]
	turn := `id="turn-` + id + `-opponent" method="post" action="`
	html, _ := opponent.see(turn)
	time.Sleep(thinking)
	tap := time.Now()
	opponent.send(attribute(html, turn), url.Values{"move": {"knife"}})
	_, second := opponent.see(`id="table-resolved"`)
	_, first := actor.see(`id="table-resolved"`)
	return max(first.Sub(tap), second.Sub(tap))
}

// fight has each pair of phones play some contests, starting at random within a span, and returns their times.
func (c *crowd) fight(contests int, span time.Duration) []time.Duration {
	var pairs sync.WaitGroup
	times := make([]time.Duration, len(c.phones)/2*contests)
	for pair := range len(c.phones) / 2 {
		pairs.Go(func() {
			time.Sleep(rand.N(span))
			for round := range contests {
				times[pair*contests+round] = c.duel(2 * pair)
			}
		})
	}
	pairs.Wait()
	return times
}

// allShow waits until every phone has a page that knows of an entry.
func (c *crowd) allShow(e entry) {
	for _, p := range c.phones {
		p.await(func() bool { return p.seq >= int(e.ID) })
	}
}
