// Package sse sends server-sent events, for the API's stream and for the pages'.
package sse

import (
	"bytes"
	"context"
	"net/http"
	"time"
)

const writeTimeout = 30 * time.Second

// A Stream is what one client is sent.
type Stream struct {
	Greeting  string // sent at once, unless it is empty
	Keepalive string // sent after each Interval with nothing else to send
	Interval  time.Duration

	Changed <-chan struct{}
	// Next writes the messages that are due, and is called until it writes none.
	// changed is true on the first call, and on the first after each signal on Changed.
	Next func(messages *bytes.Buffer, changed bool) error
}

// Serve sends the stream until ctx ends, the client leaves or Next fails. It returns no error,
// because the HTTP status has been sent by then. The client reconnects, and that request gets the error.
func (s Stream) Serve(ctx context.Context, w http.ResponseWriter) {
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("X-Accel-Buffering", "no")
	keepalive := time.NewTicker(s.Interval)
	defer keepalive.Stop()
	alive := s.Greeting == "" || push(w, []byte(s.Greeting))
	for changed := true; alive; {
		var messages bytes.Buffer
		if s.Next(&messages, changed) != nil {
			return
		}
		changed = false
		if messages.Len() > 0 {
			alive = push(w, messages.Bytes())
			keepalive.Reset(s.Interval)
			continue
		}
		select {
		case <-s.Changed:
			changed = true
		case <-keepalive.C:
			alive = push(w, []byte(s.Keepalive))
		case <-ctx.Done():
			return
		}
	}
}

// push sends messages at once, and reports whether the client is still there.
func push(w http.ResponseWriter, messages []byte) bool {
	control := http.NewResponseController(w)
	_ = control.SetWriteDeadline(time.Now().Add(writeTimeout)) // without a deadline, a dead phone is only noticed later
	_, err := w.Write(messages)
	if err == nil {
		err = control.Flush()
	}
	_ = control.SetWriteDeadline(time.Time{})
	return err == nil
}
