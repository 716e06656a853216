package auditor

import (
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/a-h/templ"

	"larpledger/api/pages"
	"larpledger/events"
	"larpledger/projections/problem"
	"larpledger/projections/view"
)

const pageLength = 50

// clockUse says which of the two clocks a page lets its reader turn back.
type clockUse int

const (
	noClocks   clockUse = iota
	asKnown             // what the ledger knew at some point
	bothClocks          // that, and also the moment of the game
)

// clockFields are the fields of a query that set the clocks.
var clockFields = []string{"as_of", "known_at", "at"}

// A page is a request for one of the audit's pages. The components that need the request are its methods.
type page struct {
	*pages.Request
	view.Clocks
	uses  clockUse
	audit *auditing
	path  string
	query url.Values // without its empty fields, or the login that it names
}

func (a *auditing) pageOf(r *pages.Request, uses clockUse) page {
	carryClocks(r)
	p := page{Request: r, uses: uses, audit: a, path: r.Request.URL.Path, query: r.Request.URL.Query()}
	maps.DeleteFunc(p.query, func(name string, values []string) bool { return name == "as" || values[0] == "" })
	if seq := r.Fields.Number("as_of"); seq != nil {
		p.AsOf = new(events.Seq(*seq))
	}
	p.KnownAt = endTime(r, "known_at")
	if at := endTime(r, "at"); uses == bothClocks {
		p.At = at
	}
	return p
}

// carryClocks makes r's links keep the clocks that its query sets.
func carryClocks(r *pages.Request) {
	r.Carry = r.Request.URL.Query()
	maps.DeleteFunc(r.Carry, func(name string, values []string) bool { return !slices.Contains(clockFields, name) || values[0] == "" })
}

// endTime reads the end of a span of time. Pages show times to the minute, so the span includes its whole last minute.
func endTime(r *pages.Request, name string) events.Time {
	t := r.Fields.Time(name)
	if _, err := time.Parse(pages.InputTime, r.Fields.Text(name)); err == nil && t != 0 {
		return t.Add(events.Minute - 1)
	}
	return t
}

// read is [pages.Report] with the view turned back to p's clocks.
func read[T any](p page, gather func(page, view.Viewer) (T, error)) (T, error) {
	data, err := pages.Report(p.Request, func(v view.Viewer) (none T, err error) {
		if p.uses != noClocks {
			if v, err = v.Read(p.Clocks); err != nil {
				return none, err
			}
		}
		return gather(p, v)
	})
	if badField := p.Fields.Err(); badField != nil {
		return data, badField
	}
	if err != nil && p.uses != noClocks && p.knowsLess() && problem.From(err).Status == http.StatusNotFound {
		return data, problem.NotFound("%s The clock is turned back, so it may only have come later.", problem.From(err).Detail)
	}
	return data, err
}

// show is [pages.Show] for a page of the audit.
func show[T any](a *auditing, uses clockUse, gather func(page, view.Viewer) (T, error), write func(page, T) templ.Component) pages.Handler {
	return func(r *pages.Request) error {
		p := a.pageOf(r, uses)
		data, err := read(p, gather)
		if err != nil {
			return err
		}
		return r.Render(write(p, data))
	}
}

// redirectToCase leads to an entry's case file, and keeps the clocks.
func redirectToCase(r *pages.Request, id string) error {
	carryClocks(r)
	return r.Redirect(r.Link("audit", "entries", id))
}

func (p page) newestFirst() view.Paging {
	return view.Paging{Limit: pageLength, After: p.Fields.Seq("after"), Newest: true}
}

// turnedBack reports whether the page shows anything but the present.
func (p page) turnedBack() bool { return p.knowsLess() || p.At != 0 }

// knowsLess reports whether the page leaves out what was recorded after some point.
func (p page) knowsLess() bool { return p.AsOf != nil || p.KnownAt != 0 }

// A link is one of our own addresses.
type link string

// with returns the link with a field of its query set, or taken out if value is "".
func (l link) with(name, value string) link { return link(pages.WithQuery(string(l), name, value)) }

// to returns the link to a page below /audit, with the clocks.
func (p page) to(path string) link { return link(p.Carrying(p.URL("audit") + "/" + path)) }

func (p page) toCase(id events.Seq) link { return p.to(fmt.Sprint("entries/", id)) }

func (p page) toCharacter(id string) string { return p.Link("audit", "characters", id) }

// withQuery returns a path with the page's whole query.
func (p page) withQuery(path string) link { return link(path + "?" + p.query.Encode()) }

func (p page) here() link { return p.withQuery(p.path) }

// pageAfter returns the page that a form asks to go on to, or "" unless that is a page of the audit.
func pageAfter(r *pages.Request) string {
	if next := r.Fields.Text("next"); strings.HasPrefix(next, r.URL("audit")+"/") && !strings.Contains(next, "..") {
		return next
	}
	return ""
}
