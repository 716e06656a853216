package pages

import (
	"encoding/base64"
	"html/template"
	"net/http"
	"reflect"
	"strings"
)

// kept is reuse for a partial that the script keeps from one page to the next. The script names
// those that it has in the header Larp-Kept, and gets only their places: see static/site.js/03-kept.js.
func (own *renderer) kept(partial string, data reflect.Value) (template.HTML, error) {
	r := own.r
	if r == own.anonymous || r.Method != http.MethodGet { // marks do not nest, and a form's answer is not kept
		return own.reuse(partial, data)
	}
	key, err := own.keyOf(partial, data)
	if err != nil {
		return "", err
	}
	// It need only differ from the few that one phone has.
	name := base64.RawURLEncoding.EncodeToString(key.digest[:6])
	var html template.HTML
	if !strings.Contains(r.Header.Get("Larp-Kept"), name) {
		html, err = own.reuseBy(key, partial, data)
	}
	return "<!--kept " + template.HTML(name) + "-->" + html + "<!--/kept-->", err
}
