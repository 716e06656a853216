package server

import (
	"bufio"
	"errors"
	"io"
	"net"
	"net/http"
	"slices"
	"sync"
	"time"
)

// A phone that takes longer than stallTimeout over stallBytes of an answer is dropped. The limit is on each part
// of an answer, and not on the whole. So a long export over bad wifi arrives, and a phone that stops reading does not hold its turn.
const (
	stallTimeout = 30 * time.Second
	stallBytes   = 32 << 10
)

// writeInParts calls before ahead of each part that it writes.
func writeInParts(w io.Writer, p []byte, before func()) (written int, err error) {
	for part := range slices.Chunk(p, stallBytes) {
		before()
		n, err := w.Write(part)
		if written += n; err != nil {
			return written, err
		}
	}
	return written, nil
}

// A stallLimitedConn puts the limit on a whole connection.
type stallLimitedConn struct {
	net.Conn
	stall time.Duration
}

func (c stallLimitedConn) Write(p []byte) (int, error) {
	return writeInParts(c.Conn, p, func() {
		_ = c.SetWriteDeadline(time.Now().Add(c.stall)) // on a closed connection, the write says so
	})
}

// CloseWrite lets net/http get a refusal to a caller who is still sending.
func (c stallLimitedConn) CloseWrite() error { return c.Conn.(*net.TCPConn).CloseWrite() }

// limitStreams puts the limit on each answer in HTTP/2, where a phone can stop reading one answer while its
// connection carries the others. Only the answer that has stalled is ended.
func limitStreams(next http.Handler, stall time.Duration) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.ProtoMajor != 2 {
			next.ServeHTTP(w, r)
			return
		}
		answer := &gatheredAnswer{ResponseWriter: w, stream: stallLimitedStream{w, http.NewResponseController(w), stall}}
		next.ServeHTTP(answer, r)
		_ = answer.passOn() // a phone that has gone cannot be told
	})
}

// A stallLimitedStream has a deadline only while it writes, because in HTTP/2 a deadline also ends an answer that is waiting for news.
type stallLimitedStream struct {
	to      io.Writer
	control *http.ResponseController
	stall   time.Duration
}

// Setting a deadline on an HTTP/2 stream cannot fail.
func (s *stallLimitedStream) setDeadline()   { _ = s.control.SetWriteDeadline(time.Now().Add(s.stall)) }
func (s *stallLimitedStream) clearDeadline() { _ = s.control.SetWriteDeadline(time.Time{}) }

func (s *stallLimitedStream) Write(p []byte) (int, error) {
	defer s.clearDeadline()
	return writeInParts(s.to, p, s.setDeadline)
}

func (s *stallLimitedStream) flush() error {
	s.setDeadline()
	defer s.clearDeadline()
	return s.control.Flush()
}

// A gatheredAnswer joins small writes into parts of stallBytes. gzip writes a page a few hundred bytes at a time, and each
// write to a stream waits for the connection's goroutine. Meanwhile the page would hold its compressor, which takes a megabyte.
type gatheredAnswer struct {
	http.ResponseWriter
	stream   stallLimitedStream
	gathered *bufio.Writer // nil while there is nothing to pass on, so that a waiting request holds no buffer
}

var gatherers = sync.Pool{New: func() any { return bufio.NewWriterSize(nil, stallBytes) }}

func (a *gatheredAnswer) Write(p []byte) (int, error) {
	if a.gathered == nil {
		a.gathered = gatherers.Get().(*bufio.Writer)
		a.gathered.Reset(&a.stream)
	}
	return a.gathered.Write(p)
}

// passOn writes what has been gathered to the stream.
func (a *gatheredAnswer) passOn() error {
	if a.gathered == nil {
		return nil
	}
	err := a.gathered.Flush()
	a.gathered.Reset(nil)
	gatherers.Put(a.gathered)
	a.gathered = nil
	return err
}

// FlushError is what [http.ResponseController.Flush] calls.
func (a *gatheredAnswer) FlushError() error { return errors.Join(a.passOn(), a.stream.flush()) }

// Flush implements [http.Flusher].
func (a *gatheredAnswer) Flush() { _ = a.FlushError() } // a later write reports the failure

// Unwrap lets an [http.ResponseController] reach the stream.
func (a *gatheredAnswer) Unwrap() http.ResponseWriter { return a.ResponseWriter }
