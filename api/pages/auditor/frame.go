package auditor

import (
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"larpledger/api/pages"
	"larpledger/events"
	"larpledger/projections/problem"
	"larpledger/projections/view"
)

const pageLength = 50

// clockUse says which of the two clocks a page goes by.
type clockUse int

const (
	noClocks clockUse = iota
	asKnown
	bothClocks
)

// A frame is what surrounds every page of the audit: its clocks and its tabs.
type frame struct {
	view.Clocks
	ClockUse clockUse
	Path     string
	Query    url.Values
	Tabs     []tab
	Kept     reviewersFiles
	Signer   string // the fingerprint on a public copy
}

type tab struct {
	Label, Path string
	Current     bool
}

// A framed is a page's own data, It, in its frame.
type framed[T any] struct {
	frame
	It T
}

// frameOf reads the clocks, and has the page's links keep them.
func frameOf(r *pages.Request, use clockUse) frame {
	r.Still = true // evidence must not move while it is read
	f := frame{ClockUse: use, Path: r.Request.URL.Path, Query: r.Request.URL.Query()}
	maps.DeleteFunc(f.Query, func(name string, values []string) bool { return name == "as" || values[0] == "" })
	if seq := r.Fields.Number("as_of"); seq != nil {
		f.AsOf = new(events.Seq(*seq))
	}
	f.KnownAt = through(r, "known_at")
	if at := through(r, "at"); use == bothClocks {
		f.At = at
	}
	r.Carry = maps.Clone(f.Query)
	maps.DeleteFunc(r.Carry, func(name string, _ []string) bool { return !isClock(name) })
	if slices.Contains(pages.GMs, r.Login.Role) {
		for _, chapter := range chapters {
			path := r.URL() + chapter.Path
			within := f.Path == path || chapter.Path != "audit" && strings.HasPrefix(f.Path, path+"/")
			f.Tabs = append(f.Tabs, tab{string(chapter.Label), r.Carrying(path), within})
		}
	}
	return f
}

// frame is [frameOf] with what is known of a file under review.
func (a *auditing) frame(r *pages.Request, use clockUse) frame {
	f := frameOf(r, use)
	f.Kept, f.Signer = a.reviewersFiles(r), a.signer()
	return f
}

func isClock(name string) bool { return name == "as_of" || name == "known_at" || name == "at" }

// through reads the end of a span. Pages show times to the minute, so a minute counts whole.
func through(r *pages.Request, name string) events.Time {
	t := r.Fields.Time(name)
	if _, err := time.Parse(pages.InputTime, r.Fields.Text(name)); err == nil && t != 0 {
		return t.Add(events.Minute - 1)
	}
	return t
}

// read is [pages.Report] by f's clocks.
func read[T any](r *pages.Request, f frame, gather func(*pages.Request, view.Viewer) (T, error)) (T, error) {
	it, err := pages.Report(r, func(v view.Viewer) (it T, err error) {
		if f.ClockUse != noClocks {
			if v, err = v.Read(f.Clocks); err != nil {
				return it, err
			}
		}
		return gather(r, v)
	})
	if unread := r.Fields.Err(); unread != nil {
		return it, unread
	}
	if err != nil && f.HasKnownClock() && f.KnowsLess() && problem.From(err).Status == http.StatusNotFound {
		return it, problem.NotFound("%s The clock is turned back, so it may only have come later.", problem.From(err).Detail)
	}
	return it, err
}

// show returns the handler of the page in templates/name.html.
func show[T any](a *auditing, name string, use clockUse, gather func(*pages.Request, view.Viewer) (T, error)) pages.Handler {
	page := pages.NewPage[framed[T]](kit, name)
	return func(r *pages.Request) error {
		f := a.frame(r, use)
		it, err := read(r, f, gather)
		if err != nil {
			return err
		}
		return page.Render(r, framed[T]{f, it})
	}
}

// goTo redirects to a path, and keeps the clocks.
func goTo(r *pages.Request, path string) error {
	frameOf(r, noClocks)
	return r.Redirect(r.Carrying(path))
}

func newest(r *pages.Request) view.Paging {
	return view.Paging{Limit: pageLength, After: r.Fields.Seq("after"), Newest: true}
}

// HasKnownClock reports whether the page goes by what the ledger knew.
func (f frame) HasKnownClock() bool { return f.ClockUse != noClocks }

// HasMomentClock reports whether it also goes by the moment of the game.
func (f frame) HasMomentClock() bool { return f.ClockUse == bothClocks }

// Turned reports whether it shows anything but the present.
func (f frame) Turned() bool { return f.KnowsLess() || f.At != 0 }

// KnowsLess reports whether it leaves out what was recorded after some point.
func (f frame) KnowsLess() bool { return f.AsOf != nil || f.KnownAt != 0 }

// Here returns the page's own address, query and all.
func (f frame) Here() string { return f.Keeping(f.Path) }

// Keeping returns another path with the page's query.
func (f frame) Keeping(path string) string {
	path, _, _ = strings.Cut(path, "?")
	return path + "?" + f.Query.Encode()
}

type field struct{ Name, Value string }

// Hidden returns the query, for a form to keep, less the fields that the form has itself.
func (f frame) Hidden(own ...string) []field {
	var kept []field
	for _, name := range slices.Sorted(maps.Keys(f.Query)) {
		if name != "after" && !slices.Contains(own, name) {
			kept = append(kept, field{name, f.Query.Get(name)})
		}
	}
	return kept
}

// where returns a link with one field of its query set, or with "" taken out.
func where(name string, value any, link string) string {
	path, rest, _ := strings.Cut(link, "?")
	query, _ := url.ParseQuery(rest) // we wrote it
	if query.Set(name, fmt.Sprint(value)); query.Get(name) == "" {
		query.Del(name)
	}
	return strings.TrimSuffix(path+"?"+query.Encode(), "?")
}

// HiddenClocks returns the clocks, for a form to keep.
func (f frame) HiddenClocks() []field {
	return slices.DeleteFunc(f.Hidden(), func(kept field) bool { return !isClock(kept.Name) })
}
