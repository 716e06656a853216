package pages

import (
	"bytes"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

// makeNextPage writes the page that the browser would ask for once its form is done, so that the form's answer can carry
// that page and save a round trip. It writes nothing unless the address gives a plain page of this game: the browser then asks for itself.
func (r *Request) makeNextPage(address string, html *bytes.Buffer) {
	target, err := url.ParseRequestURI(address)
	if err != nil || r.Game.ID == "" || !strings.HasPrefix(address, r.URL()) {
		return
	}
	visit := r.Clone(r.Context())
	visit.Method, visit.URL, visit.RequestURI = http.MethodGet, target, address
	visit.Body, visit.ContentLength, visit.Form, visit.PostForm, visit.MultipartForm = http.NoBody, 0, nil, nil, nil
	visit.Header.Del("Accept-Encoding")
	visit.Header.Set("Larp-As", r.Fields.Text("_as"))
	visit.Header.Set("Cookie", r.cookiesAfterAnswer())

	page := keptAnswer{header: http.Header{}, body: html}
	r.Site.echo.ServeHTTP(&page, visit)
	if page.status != http.StatusOK || !strings.HasPrefix(page.header.Get("Content-Type"), "text/html") {
		html.Reset()
		return
	}
	for _, cookie := range page.header.Values("Set-Cookie") {
		r.w.Header().Add("Set-Cookie", cookie)
	}
}

// cookiesAfterAnswer returns the Cookie header that the browser will send once it has r's answer.
func (r *Request) cookiesAfterAnswer() string {
	cookies := r.Cookies()
	for _, set := range (&http.Response{Header: r.w.Header()}).Cookies() {
		cookies = slices.DeleteFunc(cookies, func(old *http.Cookie) bool { return old.Name == set.Name })
		if set.MaxAge >= 0 {
			cookies = append(cookies, &http.Cookie{Name: set.Name, Value: set.Value})
		}
	}
	pairs := make([]string, len(cookies))
	for i, cookie := range cookies {
		pairs[i] = cookie.String()
	}
	return strings.Join(pairs, "; ")
}

// A keptAnswer is an [http.ResponseWriter] that sends nothing.
type keptAnswer struct {
	header http.Header
	status int
	body   *bytes.Buffer
}

func (a *keptAnswer) Header() http.Header         { return a.header }
func (a *keptAnswer) WriteHeader(status int)      { a.status = status }
func (a *keptAnswer) Write(b []byte) (int, error) { return a.body.Write(b) }
