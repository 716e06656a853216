// Package upload limits how many files are uploaded at a time, since each file is held in memory.
package upload

import (
	"io"
	"net/http"
	"sync"
	"time"

	"larpledger/projections/problem"
)

const (
	atOnce   = 4
	perLogin = 2 // so that one login cannot keep the others out

	// timeout lets the largest file through at 20 KiB a second.
	timeout = 10 * time.Minute
	// stallTimeout frees the place of a sender who has left the wifi.
	stallTimeout = 30 * time.Second
)

// A Limiter counts the uploads that are under way. Its zero value is ready, and any goroutine may use it.
type Limiter struct {
	mu      sync.Mutex // guards the fields below
	total   int
	byToken map[string]int
}

// Admit lets in an upload from a token's holder, or returns a problem if too many are under way. It gives
// the request's body the longer time that an upload needs. Call done once the file is no longer in memory.
func (l *Limiter) Admit(w http.ResponseWriter, r *http.Request, token string) (done func(), err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.total >= atOnce || l.byToken[token] >= perLogin {
		return nil, problem.Unavailable("overloaded", "Other files are still on their way to the server. Send this one again in a moment.")
	}
	if l.byToken == nil {
		l.byToken = map[string]int{}
	}
	l.total++
	l.byToken[token]++
	r.Body = timedBody{r.Body, http.NewResponseController(w), time.Now().Add(timeout)}
	return func() { l.release(token) }, nil
}

func (l *Limiter) release(token string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.total--
	if l.byToken[token]--; l.byToken[token] == 0 {
		delete(l.byToken, token)
	}
}

// A timedBody fails once it has stalled, or has taken too long in all.
type timedBody struct {
	io.ReadCloser
	control *http.ResponseController
	end     time.Time
}

func (b timedBody) Read(p []byte) (int, error) {
	wait := min(stallTimeout, time.Until(b.end))
	_ = b.control.SetReadDeadline(time.Now().Add(wait)) // without a deadline, a slow body is only waited for longer
	return b.ReadCloser.Read(p)
}
