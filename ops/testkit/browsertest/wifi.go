package browsertest

import (
	"bytes"
	"context"
	"errors"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

// A Signal is how well a device's wifi works.
type Signal int32

// The signals.
const (
	Online      Signal = iota
	Offline            // nothing gets through
	LoseAnswers        // forms reach the server, but their answers never come back
	Overloaded         // forms are answered 503
	Portal             // the hotel's own page answers everything
	Slow               // each answer takes longer than a double tap
	Stalled            // forms wait for another signal, and then arrive even if their page has gone
)

// wifi stands between one device and the server. It breaks real connections,
// which the browser's own offline mode does not.
type wifi struct {
	front  *httptest.Server
	proxy  *httputil.ReverseProxy
	signal atomic.Int32
	posts  atomic.Int32
}

func newWifi(t *testing.T, server *url.URL) *wifi {
	t.Helper()
	w := &wifi{proxy: httputil.NewSingleHostReverseProxy(server)}
	w.proxy.ErrorLog = log.New(io.Discard, "", 0)
	w.proxy.ErrorHandler = func(http.ResponseWriter, *http.Request, error) { panic(http.ErrAbortHandler) }
	w.proxy.ModifyResponse = func(answer *http.Response) error {
		if Signal(w.signal.Load()) == Slow {
			time.Sleep(2 * doubleTap)
		}
		if answer.Request.Method != http.MethodPost {
			return nil
		}
		w.posts.Add(1)
		if Signal(w.signal.Load()) == LoseAnswers {
			return errors.New("lost on the way back")
		}
		return nil
	}
	w.front = httptest.NewServer(w)
	t.Cleanup(func() {
		w.set(Offline)
		w.front.Close()
	})
	return w
}

func (w *wifi) origin() string { return strings.Replace(w.front.URL, "127.0.0.1", host, 1) }

func (w *wifi) set(signal Signal) {
	w.signal.Store(int32(signal))
	if signal == Offline || signal == Portal {
		w.front.CloseClientConnections()
	}
}

func (w *wifi) ServeHTTP(out http.ResponseWriter, r *http.Request) {
	switch signal := Signal(w.signal.Load()); {
	case signal == Offline:
		panic(http.ErrAbortHandler)
	case signal == Portal:
		_, _ = io.WriteString(out, "<!doctype html><title>Hotel wifi</title>Please accept our terms.")
	case signal == Overloaded && r.Method == http.MethodPost:
		out.Header().Set("Larp-Page", "1")
		out.WriteHeader(http.StatusServiceUnavailable)
	case signal == Stalled && r.Method == http.MethodPost:
		w.stall(out, r)
	default:
		w.proxy.ServeHTTP(out, r)
	}
}

func (w *wifi) stall(out http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		panic(http.ErrAbortHandler)
	}
	for w.stalled() {
		time.Sleep(10 * time.Millisecond)
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(r.Context()), patience)
	defer cancel()
	late := r.WithContext(ctx)
	late.Body = io.NopCloser(bytes.NewReader(body))
	w.ServeHTTP(out, late)
}

func (w *wifi) stalled() bool { return Signal(w.signal.Load()) == Stalled }
