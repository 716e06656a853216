package pages

import (
	"bytes"
	"context"
	"net/http"
	"strconv"
	"sync"

	"github.com/a-h/templ"

	"larpledger/projections/view"
)

// Show returns a handler that gathers a page's data from the caller's view, and then
// writes the page. The game is locked only while the data is gathered.
func Show[T any](gather func(*Request, view.Viewer) (T, error), page func(*Request, T) templ.Component) Handler {
	return func(r *Request) error {
		data, err := Read(r, func(v view.Viewer) (T, error) { return gather(r, v) })
		if err != nil {
			return err
		}
		return r.Render(page(r, data))
	}
}

// Render answers with a page, which uses [Layout]. The answer to a POST is shown once, and never refreshed.
func (r *Request) Render(page templ.Component) error { return r.render(http.StatusOK, page) }

// render makes the whole page before it sends any, so that a failure can still be shown as one.
func (r *Request) render(status int, page templ.Component) (err error) {
	if r.frame, err = r.gatherFrame(status); err != nil {
		return err
	}
	html := buffers.Get().(*bytes.Buffer)
	defer release(html)
	if err := page.Render(context.Background(), html); err != nil {
		return err
	}
	r.w.Header().Set("Content-Type", "text/html; charset=utf-8")
	r.send(status, html.Bytes())
	return nil
}

func (r *Request) send(status int, body []byte) {
	r.endTurn()
	r.w.Header().Add("Vary", "Accept-Language, Cookie")
	r.w.Header().Set("Content-Language", r.Catalogue.Code())
	r.w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	r.w.WriteHeader(status)
	_, _ = r.w.Write(body) // a phone that has gone cannot be told
}

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// release puts a buffer back in the pool, unless a printout has made it large.
func release(buffer *bytes.Buffer) {
	if buffer.Reset(); buffer.Cap() <= 256<<10 {
		buffers.Put(buffer)
	}
}
