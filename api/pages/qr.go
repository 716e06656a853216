package pages

import (
	"fmt"
	"html/template"

	"larpledger/api/qr"
)

// QR returns a QR code of text as inline SVG, which a screen reader calls label.
// It is black on white in either theme, because not every camera reads the reverse.
func QR(text, label string) (template.HTML, error) {
	code, err := qr.New(text, qr.ForPaper)
	if err != nil {
		return "", err
	}
	return template.HTML(fmt.Sprintf(
		`<svg class="qr" role="img" aria-label="%s" viewBox="0 0 %[2]d %[2]d" shape-rendering="crispEdges">`+
			`<rect width="%[2]d" height="%[2]d" fill="#fff"/><path fill="#000" d="%s"/></svg>`,
		template.HTMLEscapeString(label), code.Size(), code.Path())), nil
}
