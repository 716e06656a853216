package main

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	mathrand "math/rand/v2"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/go-json-experiment/json"
)

// A phone does what the pages' script does. TestTheBenchmarksPhonesAreTheScripts holds the two together.
type phone struct {
	ctx     context.Context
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
	busy    bool               // a form or a link is on its way
	endWait context.CancelFunc // ends the request that waits for a change, while one is out
}

// The script's times.
const (
	leastRest  = 150 * time.Millisecond
	deskRest   = 500 * time.Millisecond
	mostRest   = 2 * time.Second
	failedRest = time.Second
	pageLife   = time.Minute
)

// logIn opens a login's link, and keeps the page that it leads to up to date.
func logIn(ctx context.Context, origin, token string, retries *atomic.Int64) *phone {
	p := &phone{ctx: ctx, browser: newBrowser(ctx, origin), retries: retries}
	p.changed = sync.NewCond(&p.mu)
	context.AfterFunc(ctx, func() { p.with(func() {}) })
	p.send("/login", url.Values{"token": {token}})
	go p.stayLive()
	return p
}

func (p *phone) with(change func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	change()
	p.changed.Broadcast()
}

// await returns once the phone is in some state.
func (p *phone) await(done func() bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for !done() {
		check(p.ctx.Err())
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

// live reports whether the phone is waiting for a change. It needs mu, as does show.
func (p *phone) live() bool { return p.endWait != nil }

func (p *phone) show(address string, html []byte) {
	if version := attribute(html, `id="lasting" data-version="`); version != "" {
		p.browser.lasting.Store(&version)
	}
	p.address, _, _ = strings.Cut(address, "?as=")
	p.html, p.shownAt, p.seq, p.as = html, time.Now(), must(strconv.Atoi(attribute(html, `data-seq="`))), attribute(html, `data-as="`)
}

// leave ends the waiting request, because a form or a link will bring a newer page.
func (p *phone) leave() (as, address string) {
	p.with(func() {
		if p.visits, p.busy, as, address = p.visits+1, true, p.as, p.address; p.live() {
			p.endWait()
		}
	})
	return as, address
}

func (p *phone) arrive(address string, html []byte) {
	p.with(func() {
		p.show(address, html)
		p.busy = false
	})
}

// visit follows a link. Where the script offers "Try again", it takes that at once.
func (p *phone) visit(address string) {
	for as, _ := p.leave(); ; p.retries.Add(1) {
		check(p.ctx.Err())
		if page, err := p.browser.ask(p.ctx, address, nil, http.Header{"Larp-As": {as}}); err == nil {
			p.arrive(address, page.body)
			return
		}
	}
}

// send repeats a form, with one key, until it is answered, and then shows its next page.
func (p *phone) send(action string, form url.Values) (answered time.Time) {
	as, at := p.leave()
	form["_key"], form["_nonce"], form["_as"] = []string{rand.Text()}, []string{rand.Text()}, []string{as}
	for pause := 300 * time.Millisecond; ; time.Sleep(pause/2 + mathrand.N(pause)) {
		check(p.ctx.Err())
		answer, err := p.browser.ask(p.ctx, action, form, http.Header{"Larp-At": {at}})
		if err != nil {
			p.retries.Add(1)
			pause = min(pause*3/2, 4*time.Second)
			continue
		}
		var done struct {
			Next string `json:"next"`
			Page string `json:"page"`
		}
		check(json.Unmarshal(answer.body, &done))
		if answered = time.Now(); done.Page == "" {
			p.visit(cmp.Or(done.Next, at))
		} else {
			p.arrive(cmp.Or(done.Next, at), []byte(done.Page))
		}
		return answered
	}
}

// stayLive is the script's loop of requests that wait for a change.
func (p *phone) stayLive() {
	for failed := false; p.ctx.Err() == nil; {
		var rest time.Duration
		failed, rest = p.refresh(failed)
		time.Sleep(rest)
	}
}

// refresh asks for the page once, and shows it. It returns whether the server was out of reach, and how long to rest before asking again.
func (p *phone) refresh(failedBefore bool) (failed bool, rest time.Duration) {
	ctx, cancel := context.WithCancel(p.ctx)
	defer cancel()
	p.mu.Lock()
	for p.busy && ctx.Err() == nil {
		p.changed.Wait()
	}
	address, visits, header := p.address, p.visits, http.Header{"Larp-As": {p.as}}
	waits, atDesk := !failedBefore && time.Since(p.shownAt) < pageLife, strings.Contains(p.as, ".gm.")
	if !failedBefore {
		header.Set("Larp-Seq", strconv.Itoa(p.seq))
	}
	if waits {
		header.Set("Larp-Wait", "1")
		p.endWait = cancel
	}
	p.changed.Broadcast()
	p.mu.Unlock()

	began := time.Now()
	page, err := p.browser.ask(ctx, address, nil, header)
	p.with(func() {
		if p.endWait = nil; page.body != nil && err == nil && visits == p.visits {
			p.show(address, page.body)
		}
	})
	switch {
	case ctx.Err() != nil:
		return false, 0
	case err != nil && waits:
		p.retries.Add(1)
		return true, mathrand.N(failedRest)
	case err != nil:
		p.retries.Add(1)
		return true, failedRest
	case atDesk && waits && page.body != nil:
		waited := time.Duration(must(strconv.Atoi(page.header.Get("Larp-Waited")))) * time.Millisecond
		return false, min(max(10*(time.Since(began)-waited), deskRest), mostRest)
	}
	return false, leastRest
}
