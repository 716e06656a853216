package pages

import (
	"net/http"
	"strconv"
	"time"

	"larpledger/events"
)

// A live page asks for itself again before anything has changed, with the header Larp-Wait. The server holds that request
// until an event concerns one of the browser's logins, and then answers it as it would any other. So the news is on the
// phone half a round trip after the event, compressed and through the gate.

// heartbeat is how long a request is held in a quiet game. The empty answer shows a phone that the connection is not dead.
const heartbeat = 15 * time.Second

// awaitChange holds a live page's request, and reports whether the page must be made again. If not, it has answered.
// r is used up afterwards, because its logins may have ended.
func (r *Request) awaitChange() (changed bool) {
	if r.findSender() != nil || !r.inGame() || r.ReadOnly() || r.Login.Key != r.Header.Get("Larp-As") {
		return true // the page says what is wrong
	}
	signal := make(chan struct{}, 1)
	for _, login := range r.Logins {
		stop, err := login.Caller.Watch(signal)
		if err != nil {
			r.fail(err)
			return false
		}
		defer stop()
	}
	began, quiet := time.Now(), time.NewTimer(heartbeat)
	defer quiet.Stop()
	for !r.isBehind() {
		select {
		case <-signal:
			continue
		case <-quiet.C:
		case <-r.Context().Done():
		}
		r.w.WriteHeader(http.StatusNoContent)
		return false
	}
	r.Login.Caller.AwaitBackup()
	r.w.Header().Set("Larp-Waited", strconv.FormatInt(time.Since(began).Milliseconds(), 10))
	return true
}

// isBehind reports whether one of the browser's logins has ended, or has news that its page does not show.
func (r *Request) isBehind() bool {
	for _, login := range r.Logins {
		if last, err := login.Caller.LastChange(); err != nil || last > r.shownSeq() {
			return true
		}
	}
	return false
}

// shownSeq returns the ledger's head as the browser's page shows it, or 0 if r is not a refresh.
func (r *Request) shownSeq() events.Seq {
	seq, _ := strconv.ParseInt(r.Header.Get("Larp-Seq"), 10, 64) // none is 0
	return events.Seq(seq)
}
