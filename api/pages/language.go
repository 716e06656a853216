package pages

import (
	"cmp"
	"net/http"
	"net/url"

	"github.com/labstack/echo/v4"

	"larpledger/projections/text"
)

const (
	languagePath = "/language/" // followed by a language's code
	// languageCookie holds no secret. So it has one name for plain HTTP and HTTPS, and outlives a logout.
	languageCookie = "larp-language"
)

// settleLanguage sets the language that r is answered in. Call it whenever r's login changes.
// Staff read English. Anyone else reads the language that they chose, or else their browser's, or else their game's.
func (r *Request) settleLanguage() {
	r.Catalogue = text.Catalogue{}
	if r.IsStaff() {
		return
	}
	languages, found := r.Site.Languages, false
	if chosen, err := r.Cookie(languageCookie); err == nil {
		r.Catalogue, found = languages.Find(chosen.Value)
	}
	if !found {
		r.Catalogue, found = languages.Match(r.Header.Get("Accept-Language"))
	}
	if !found {
		r.Catalogue, _ = languages.Find(r.Login.language) // English, if the login has no game
	}
}

// OnPaper returns a copy of r that writes in the game's language, for what staff print for players.
func (r *Request) OnPaper() *Request {
	paper := *r
	paper.Catalogue, _ = r.Site.Languages.Find(r.Game.Language) // English, if this program lacks that language
	return &paper
}

// chooseLanguage keeps a language in the browser, and leads back to the page where it was chosen.
// It reads no login, so it also works before the browser's warning, and on a shared phone.
func (s *Site) chooseLanguage(c echo.Context) error {
	r := newRequest(s, c, nil)
	if chosen, found := s.Languages.Find(r.Param("*")); found {
		http.SetCookie(r.w, r.newCookie(languageCookie, chosen.Code(), cookieLife))
	}
	from, _ := url.Parse(r.Referer()) // nil if it is malformed
	from = cmp.Or(from, new(url.URL))
	back := url.URL{Path: tidyPath(from.Path), RawQuery: from.RawQuery}
	return r.Redirect(back.String())
}
