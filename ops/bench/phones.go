package main

import (
	"bytes"
	"math/rand/v2"
	"net/http"
	"strings"
	"time"
)

const desks = 8

// festival is the finale's fights in the largest game that there can be.
func (b *bench) festival() {
	s := b.serve(b.folder())
	defer s.stop()
	c := s.newGame("festival", 10_000).gather(s.origin(), desks)
	defer c.hangUp()
	times := c.fight(1, 10*time.Second)
	c.report("10,000", times)
}

// report prints how long the crowd's fights took.
func (c *crowd) report(phones string, times []time.Duration) {
	p99, failed := percentile(times, 99), c.retries.Load()
	report(phones+" phones and 8 desks, all fighting within 10 s: from the accept to the result on both", "250 ms at p99, and no errors",
		p99 < 250*time.Millisecond && failed == 0, "%s at the median, %s at p99, %d errors", ms(percentile(times, 50)), ms(p99), failed)
}

// finale is a large game's end: everyone fights at once, then hears a decree, and then the laptop is restarted.
func (b *bench) finale() {
	const phones = 5000
	data := b.folder()
	s := b.serve(data)
	defer func() { s.stop() }()
	g := s.newGame("finale", phones)
	s.settle()
	before := s.metric("process_resident_memory_bytes")
	c := g.gather(s.origin(), desks)
	defer c.hangUp()

	times := c.fight(1, 10*time.Second)
	each := (s.metric("process_resident_memory_bytes") - before) / phones / 1000
	c.report("5,000", times)
	report("Memory for each of those phones", "under 100 KB", each > 0 && each < 100, "%.0f KB", each)

	for i, news := range []struct{ work, path, body string }{
		{"A daily healing", "/ticks", "{}"}, {"An announcement", "/rulings", `{"kind": "decree", "reason": "The gates are closing."}`},
	} {
		time.Sleep(mostRest)
		tapped, tap := make(chan time.Duration), c.scan(c.phones[2*i], 2*i+1)
		took := timed(func() {
			sent := decode[entry](s.text(g.path+news.path, news.body))
			go func() {
				time.Sleep(200 * time.Millisecond) // by then every phone's page is due
				_, took := tap()
				tapped <- took
			}()
			c.allShow(sent)
		})
		meanwhile := <-tapped
		report(news.work+", until all 5,000 show it; a tap made meanwhile", "1.5 s; 100 ms",
			took <= 1500*time.Millisecond && meanwhile <= 100*time.Millisecond, "%s; %s", ms(took), ms(meanwhile))
	}

	time.Sleep(mostRest)
	s.stop()
	stopped := time.Now()
	s = b.serveAt(s.address, data)
	for _, p := range c.phones {
		p.await(func() bool { return p.live() && p.shownAt.After(stopped) })
	}
	took := time.Since(stopped)
	report("All 5,000 live again after a restart", "5 s", took <= 5*time.Second, "%s", ms(took))
}

// playPage measures the page that phones fetch most, a day into a game.
func (b *bench) playPage() {
	const phones, connections = 150, 32
	s := b.serve(b.folder())
	defer s.stop()
	g := s.newGame("play", phones)
	c := g.gather(s.origin(), 0)
	c.fight(1, time.Second)
	c.allShow(decode[entry](s.text(g.path+"/ticks", "{}")))
	anyPhones := func(holdsParts bool) func([]byte, int) []byte {
		var requests [][]byte
		for _, p := range c.phones {
			header := http.Header{"Larp-Script": {"1"}}
			p.with(func() { header.Set("Larp-As", p.as) })
			if holdsParts {
				header.Set("Larp-Lasting", *p.browser.lasting.Load())
			}
			var request bytes.Buffer
			check(p.browser.request(g.ctx, g.home, nil, header).Write(&request))
			requests = append(requests, request.Bytes())
		}
		return func(dst []byte, _ int) []byte { return append(dst, requests[rand.IntN(phones)]...) }
	}
	whole, refresh := anyPhones(false), anyPhones(true)
	c.hangUp()
	s.settle()
	bare := s.loadFor(connections, healthz)
	share("The whole Play page, compressed, 32 connections", s.loadFor(connections, whole), bare, "`/healthz`'s", 8)
	share("The same, for a phone that holds its badge, briefing and offline form", s.loadFor(connections, refresh), bare, "`/healthz`'s", 8)

	// These requests still say that their phones have seen nothing since that first tick.
	g.playDays(5000)
	s.settle()
	note("The same, 5,000 contests later, for phones that were away", "%.0f a second", s.loadFor(connections, refresh).rate)
}

// badWifi is a hotel's.
func (b *bench) badWifi() {
	const phones, contestsEach = 150, 8
	s := b.serve(b.folder())
	defer s.stop()
	g, proxy := s.newGame("hotel", phones), startSlowProxy(s.address, true)
	defer proxy.Close()
	c := g.gather("https://"+proxy.Addr().String(), 0)
	defer c.hangUp()
	times := c.fight(contestsEach, 2*time.Second)
	ledger := s.text(g.path+"/export", "")
	opened, resolved := strings.Count(ledger, `"contest.opened"`), strings.Count(ledger, `"contest.resolved"`)
	report("150 phones on bad wifi", "all complete, none doubled", opened == len(times) && resolved == len(times),
		"%d played, %d opened and %d resolved in the ledger, after %d retries", len(times), opened, resolved, c.retries.Load())
	note("The same, from the accept to the result on both phones", "%s at the median, %s at p99", ms(percentile(times, 50)), ms(percentile(times, 99)))
}

// rehearse plays one fight and one tick on a server that is already running, so that a test can watch what two phones send.
func (b *bench) rehearse(address string) {
	g := (&server{bench: b, address: address}).newGame("rehearsal", 2)
	c := g.gather("http://"+address, 0)
	defer c.hangUp()
	c.duel(0)
	c.allShow(decode[entry](g.text(g.path+"/ticks", "{}")))
	time.Sleep(time.Second) // for whatever they would fetch needlessly
}
