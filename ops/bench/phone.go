package main

import (
	"bufio"
	"bytes"
	"crypto/rand"
	"fmt"
	"io"
	mathrand "math/rand/v2"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// A phone does what the pages' script does, and its methods have that script's names.
// TestTheBenchmarksPhonesAreTheScripts holds the two together.
type phone struct {
	browser *browser
	retries *atomic.Int64 // of requests, in the whole crowd

	mu      sync.Mutex
	changed *sync.Cond // of any of the rest
	address string
	html    []byte
	shownAt time.Time
	seq     int // the page's
	as      string
	visits  int

	heard           int // the stream's seq
	connected       bool
	doubtedAt       time.Time // zero while it is live
	busy            bool      // a form or a link is on its way
	waiting         bool
	caughtUpAt      time.Time
	wanted, running bool
}

// The script's times.
const (
	formPatience = 2 * time.Second
	leastRest    = 150 * time.Millisecond
	deskRest     = 500 * time.Millisecond
	mostRest     = 2 * time.Second
	failedRest   = time.Second
	pageLife     = time.Minute
)

// logIn opens a login's link, and follows the page that it leads to.
func logIn(b *browser, token string, retries *atomic.Int64) *phone {
	p := &phone{browser: b, retries: retries}
	p.changed = sync.NewCond(&p.mu)
	p.send("/login", url.Values{"token": {token}})
	go p.connect(attribute(p.html, `data-live="`))
	return p
}

func (p *phone) with(change func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	change()
	p.changed.Broadcast()
}

// await returns once the phone is in some state. It is woken by the stream's heartbeat at the latest.
func (p *phone) await(done func() bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for !done() {
		check(p.browser.ctx.Err())
		p.changed.Wait()
	}
}

// see waits for some markup, and returns the page that has it and when that was shown.
func (p *phone) see(markup string) (html []byte, at time.Time) {
	p.await(func() bool {
		if bytes.Contains(p.html, []byte(markup)) {
			html, at = p.html, p.shownAt
		}
		return html != nil
	})
	return html, at
}

func (p *phone) live() bool { return p.connected && p.doubtedAt.IsZero() }

func (p *phone) atDesk() bool { return strings.Contains(p.as, ".gm.") }

// headers returns those that the script adds to ask for a page. It needs mu.
func (p *phone) headers(seq string) string {
	return "Larp-As: " + p.as + "\r\nLarp-Seq: " + seq + "\r\n"
}

// fetch shows the page at address, unless another visit has begun meanwhile, and reports whether it did.
func (p *phone) fetch(address, seq string) (shown bool) {
	var headers string
	var visits int
	p.with(func() { headers, visits = p.headers(seq), p.visits })
	answer, err := p.browser.ask(address, nil, headers)
	if err != nil {
		p.retries.Add(1)
		return false
	}
	p.with(func() {
		if shown = visits == p.visits; shown {
			p.address, _, _ = strings.Cut(address, "?as=")
			p.html, p.shownAt, p.seq, p.as = answer, time.Now(), must(strconv.Atoi(attribute(answer, `data-seq="`))), attribute(answer, `data-as="`)
		}
	})
	return shown
}

// visit follows a link. Where the script offers "Try again", it takes that at once.
func (p *phone) visit(address string) {
	p.with(func() { p.visits, p.busy = p.visits+1, true })
	for !p.fetch(address, "") {
		check(p.browser.ctx.Err())
	}
	p.with(func() { p.visits, p.busy = p.visits+1, false })
}

// send repeats a form, with one key, until it is answered, and then goes on to its next page.
func (p *phone) send(action string, form url.Values) (answered time.Time) {
	p.with(func() {
		p.busy, form["_key"], form["_nonce"], form["_as"] = true, []string{rand.Text()}, []string{rand.Text()}, []string{p.as}
	})
	for pause := 300 * time.Millisecond; ; time.Sleep(pause/2 + mathrand.N(pause)) {
		check(p.browser.ctx.Err())
		if answer, err := p.browser.ask(action, form, ""); err == nil {
			answered = time.Now()
			p.visit(decode[struct {
				Next string `json:"next"`
			}](string(answer)).Next)
			return answered
		}
		p.retries.Add(1)
		pause = min(pause*3/2, 4*time.Second)
	}
}

// connect follows the stream, and opens it again whenever it is cut.
func (p *phone) connect(source string) {
	for ; p.browser.ctx.Err() == nil; time.Sleep(time.Second + mathrand.N(2*time.Second)) {
		_ = p.browser.exchange(p.browser.request(source, nil, ""), func(response *http.Response) error {
			for lines := bufio.NewScanner(response.Body); lines.Scan(); {
				if data, ok := strings.CutPrefix(lines.Text(), "data: "); ok {
					p.with(func() { p.onMessage(data) })
				}
			}
			return io.EOF // however it ended
		})
		p.with(func() {
			p.connected, p.doubtedAt = false, time.Now()
			p.refresh()
		})
	}
}

// onMessage needs mu, as do catchUp and refresh.
func (p *phone) onMessage(data string) {
	if p.connected = true; data != "" {
		p.heard = must(strconv.Atoi(data))
	}
	shownSinceDoubt := p.shownAt.After(p.doubtedAt) && p.heard == p.seq
	if time.Since(p.shownAt) > pageLife || !p.doubtedAt.IsZero() && !shownSinceDoubt {
		p.refresh()
		return
	}
	p.doubtedAt = time.Time{}
	p.catchUp()
}

func (p *phone) catchUp() {
	if p.waiting {
		return
	}
	p.waiting = true
	go func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		tooSoon := func() bool { return p.atDesk() && time.Since(p.caughtUpAt) < deskRest }
		for until := time.Now().Add(formPatience); (p.busy || p.running || tooSoon()) && time.Now().Before(until); {
			p.mu.Unlock()
			time.Sleep(25 * time.Millisecond)
			p.mu.Lock()
		}
		if p.waiting = false; p.heard > p.seq {
			p.caughtUpAt = time.Now()
			p.refresh()
		}
	}()
}

func (p *phone) refresh() {
	if p.wanted = true; !p.running {
		p.running = true
		go p.keepRefreshing()
	}
}

func (p *phone) keepRefreshing() {
	for {
		var address, seq string
		p.with(func() {
			if p.running = p.wanted && p.browser.ctx.Err() == nil; p.running {
				p.wanted, address, seq = false, p.address, fmt.Sprint(p.heard)
			}
		})
		if address == "" {
			return
		}
		began, rest := time.Now(), failedRest
		shown := p.fetch(address, seq)
		effort := time.Since(began)
		p.with(func() {
			if p.atDesk() {
				effort *= 10
			}
			if p.wanted = p.wanted || !shown; shown && p.connected {
				p.doubtedAt = time.Time{}
			}
		})
		if shown {
			rest = min(max(effort, leastRest), mostRest)
		}
		time.Sleep(rest)
	}
}
