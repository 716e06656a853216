package pages

import (
	"context"
	"html"
	"io"

	"github.com/a-h/templ"
)

// A page has some fifty icons, so these components are written by hand. As templ's, they cost a fifth of the page.

var sprites = static.URL("icons.svg") + "#"

// Sprite returns the address of a symbol in static/icons.svg.
func Sprite(id string) string { return sprites + id }

// An Icon is the id of a symbol in static/icons.svg, and the component that shows the symbol. The empty Icon shows nothing.
type Icon string

// Render implements [templ.Component].
func (id Icon) Render(_ context.Context, w io.Writer) error {
	if id == "" {
		return nil
	}
	return write(w, `<svg class="icon" aria-hidden="true"><use href="`, sprites, html.EscapeString(string(id)), `"/></svg>`)
}

// Labelled is an icon and then its words, as in a link or a button.
func Labelled(icon, words string) templ.ComponentFunc {
	return func(ctx context.Context, w io.Writer) error {
		if err := Icon(icon).Render(ctx, w); err != nil {
			return err
		}
		return write(w, " ", html.EscapeString(words))
	}
}

// A Pip is one heart: true for a full heart, and false for a lost one.
type Pip bool

// Render implements [templ.Component].
func (full Pip) Render(_ context.Context, w io.Writer) error {
	return write(w, `<svg class="pip`, If(!bool(full), " lost"), `"><use href="`, sprites, `suit-H"/></svg>`)
}

func write(w io.Writer, pieces ...string) error {
	for _, piece := range pieces {
		if _, err := io.WriteString(w, piece); err != nil {
			return err
		}
	}
	return nil
}
