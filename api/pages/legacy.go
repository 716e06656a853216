package pages

import (
	"bytes"
	"context"
	"embed"
	"fmt"
	"html"
	"io"

	"html/template"
	"io/fs"
	"reflect"
	"sync"

	"github.com/a-h/templ"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/projections/gate"
	"larpledger/projections/problem"
	"larpledger/projections/text"
	"larpledger/projections/view"
	"larpledger/rules/sop"
)

//go:embed templates
var legacyFiles embed.FS

// A Kit holds a section's embedded files:
//
//	templates/NAME.html     a page, which defines "title" and "main"
//	templates/parts/*.html  partials for all of the section's pages
//	static/site.css         loaded by those pages, as is static/site.js; both are optional
type Kit struct {
	files fs.FS
	funcs template.FuncMap
}

// NewKit returns a kit whose templates can also call funcs. Nothing is read
// until it is needed, so that other subcommands start at once.
func NewKit(files fs.FS, funcs template.FuncMap) *Kit {
	return &Kit{files, funcs}
}

const mostIdleRenderers = 32

// A Page is a template that shows a T.
type Page[T any] struct {
	kit *Kit
	// idle is no sync.Pool: a renderer costs as much as fifty pages to make, and a collection would drop it.
	idle        chan *renderer
	newRenderer func() *renderer
}

// A renderer is a copy of a page's templates, whose functions answer for one
// request at a time. That lets a partial write a link or a time from a bare value.
type renderer struct {
	kit       *Kit
	templates *template.Template

	r *Request
}

// NewPage returns the page in kit's templates/name.html.
func NewPage[T any](kit *Kit, name string) *Page[T] {
	parsed := sync.OnceValue(func() *template.Template {
		t := template.New(name).Funcs(new(renderer).funcs()).Funcs(kit.funcs)
		template.Must(t.ParseFS(legacyFiles, "templates/parts/*.html"))
		if parts, _ := fs.Glob(kit.files, "templates/parts/*.html"); len(parts) > 0 {
			template.Must(t.ParseFS(kit.files, parts...))
		}
		return isolateAll(template.Must(t.ParseFS(kit.files, "templates/"+name+".html")))
	})
	return &Page[T]{kit, make(chan *renderer, mostIdleRenderers), func() *renderer {
		own := &renderer{kit: kit}
		own.templates = template.Must(parsed().Clone()).Funcs(own.funcs()).Funcs(kit.funcs)
		return own
	}}
}

// Show returns a handler that gathers p's data from the caller's view, and then renders it.
func (p *Page[T]) Show(gather func(r *Request, v view.Viewer) (T, error)) Handler {
	return p.Make(func(r *Request) (T, error) {
		return Read(r, func(v view.Viewer) (T, error) { return gather(r, v) })
	})
}

// Make is [Page.Show] for a gather that does its own reading.
func (p *Page[T]) Make(gather func(*Request) (T, error)) Handler {
	return func(r *Request) error {
		data, err := gather(r)
		if err != nil {
			return err
		}
		return p.answer(r, data)
	}
}

// Render answers with the page. The answer to a POST is shown once, and never refreshed.
func (p *Page[T]) Render(r *Request, data T) error { return p.answer(r, data) }

func (p *Page[T]) answer(r *Request, data T) error {
	var title, class string
	_ = p.execute(r, "page-class", data, func(h []byte) { class = string(h) })
	if err := p.execute(r, "title", data, func(h []byte) { title = html.UnescapeString(string(h)) }); err != nil {
		return err
	}
	main, err := p.Fragment(r, data)
	if err != nil {
		return err
	}
	return r.Render(templ.ComponentFunc(func(ctx context.Context, w io.Writer) error {
		return StyledLayout(r, title, class).Render(templ.WithChildren(ctx, main), w)
	}))
}

// Fragment returns the page's "main" alone, without the layout.
func (p *Page[T]) Fragment(r *Request, data T) (fragment templ.Component, err error) {
	err = p.execute(r, "main", data, func(html []byte) { fragment = templ.Raw(string(bytes.TrimSpace(html))) })
	return fragment, err
}

// LegacyQR draws a code.
func LegacyQR(link, label string) (template.HTML, error) {
	code, err := DrawQR(link)
	if err != nil {
		return "", err
	}
	return templ.ToGoHTML(context.Background(), QR(code, label))
}

// execute runs a template, and lends take the result.
func (p *Page[T]) execute(r *Request, name string, data any, take func(html []byte)) error {
	var own *renderer
	select {
	case own = <-p.idle:
	default:
		own = p.newRenderer()
	}
	own.r = r
	defer func() {
		own.r = nil
		select {
		case p.idle <- own:
		default:
		}
	}()
	html := buffers.Get().(*bytes.Buffer)
	defer release(html)
	if err := own.templates.ExecuteTemplate(html, name, data); err != nil {
		return err
	}
	take(html.Bytes())
	return nil
}

// funcs are what every template can call. The package comment lists them.
func (own *renderer) funcs() template.FuncMap {
	return template.FuncMap{
		"game":       func() *view.Game { return &own.r.Game },
		"login":      func() *Login { return &own.r.Login },
		"holdsAdmin": func() bool { return own.r.HoldsAdmin() },
		"onLaptop":   func() bool { return own.r.OnLaptop() },
		"can":        func() decide.Options { return own.r.Can() },
		"adminCan":   func() decide.Options { return own.r.AdminCan() },
		"why":        func(offer decide.Offer) text.Text { return own.r.Why(offer) },
		"isStaff":    func() bool { return gate.IsStaff(own.r.Login.Role) },
		"readOnly":   func() bool { return own.r.ReadOnly() },
		"url":        func(parts ...any) string { return own.r.Carrying(own.r.URL(parts...)) },
		"absolute":   func(path string) string { return own.r.Absolute(path) },
		"when":       func(t events.Time) string { return text.When(t, own.r.Zone) },
		"clock":      func(t events.Time) string { return own.r.format(t, "Mon 15:04") },
		"inputTime":  func(t events.Time) string { return own.r.format(t, InputTime) },
		"qr":         LegacyQR,
		"reuse":      own.reuse,
		"kept":       own.reuse,
		"text":       printed,
		"declared":   func(s *view.Side) text.Text { return new(s.Words()).Declared() },
		"verdict":    func(c *view.Contest) text.Text { return c.Words().Verdict() },

		"isolated":     isolated,
		"sprite":       func(id ...any) string { return Sprite(fmt.Sprint(id...)) },
		"cardFace":     func(card string) cardFace { return faceOf(sop.Card(card)) },
		"vitals":       vitalsOf,
		"problemParts": func(p *problem.Problem) []problemPart { return own.r.problemParts(p) },
		"agreedDamage": AgreedDamage,
		"table":        tableOf,
		"remedies":     Remedies,
		"improperIn":   ImproperIn,
		"kindIcon":     view.Kind.Icon,
		"tone":         view.Kind.Tone,
	}
}

// printed looks through a pointer, as templates do when they print one.
func printed(value any) string {
	if s, plain := value.(string); plain {
		return s
	}
	if v := reflect.Indirect(reflect.ValueOf(value)); v.IsValid() {
		return fmt.Sprint(v)
	}
	return ""
}
