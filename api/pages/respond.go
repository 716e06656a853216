package pages

import (
	"bytes"
	"cmp"
	"net/http"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"larpledger/api/download"
	"larpledger/projections/problem"
	"larpledger/projections/text"
	"larpledger/projections/view"
)

var headings = map[int]text.Message{
	http.StatusForbidden:           "Not for this login",
	http.StatusNotFound:            "Nothing here",
	http.StatusTooManyRequests:     "Not so fast",
	http.StatusInternalServerError: "Something broke",
	http.StatusServiceUnavailable:  "Try again in a moment",
}

// Done answers a form that has done its work. The browser goes on to the path
// next or, if that is empty, clears the form and refreshes its page. notice, if
// there is one, shows for a few seconds.
func (r *Request) Done(next string, notice text.Text) error {
	if r.Header.Get("Larp-Script") == "" {
		return r.Redirect(cmp.Or(next, r.Referer(), r.URL()))
	}
	page := buffers.Get().(*bytes.Buffer)
	defer release(page)
	if at := r.Header.Get("Larp-At"); at != "" { // the script sends its address if it is waiting to show the result
		r.makeNextPage(cmp.Or(next, at), page)
	}
	body := buffers.Get().(*bytes.Buffer)
	defer release(body)
	err := json.MarshalWrite(body, struct {
		Next   string `json:"next"`
		Notice string `json:"notice"`
		Page   string `json:"page,omitzero"`
	}{next, r.Tell(notice), page.String()}, jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return err
	}
	r.w.Header().Set("Content-Type", "application/json")
	r.send(http.StatusOK, body.Bytes())
	return nil
}

// Redirect sends the browser to another path. If the link named a login, so does the new address in that login's game.
func (r *Request) Redirect(path string) error {
	if r.Method == http.MethodGet && r.asked != "" && r.Game.ID != "" && strings.HasPrefix(path, r.URL()) {
		path = WithQuery(path, "as", r.asked)
	}
	http.Redirect(r.w, r.Request, path, http.StatusSeeOther)
	return nil
}

// Download answers with a file to be saved.
func (r *Request) Download(name, contentType string, content []byte) error {
	r.Attach(name, contentType)
	r.send(http.StatusOK, content)
	return nil
}

// DownloadRecord answers with a character's whole history and its receipts. The
// latest comes first, written as it is pasted into a check. With ?for=CHARACTER, staff get the player's copy.
func (r *Request) DownloadRecord(character string) error {
	history, err := Report(r, func(v view.Viewer) (download.History, error) {
		return download.HistoryOf(v, character, r.Fields.Text("for"))
	})
	if err != nil {
		return err
	}
	file, err := json.Marshal(history.Record, json.Deterministic(true), jsontext.WithIndent("  "))
	if err != nil {
		return err
	}
	return r.Download(history.Name, "application/json", file)
}

// Attach is [Request.Download] for a file that is written as it is made.
func (r *Request) Attach(name, contentType string) http.ResponseWriter {
	r.w.Header().Set("Content-Type", contentType)
	download.Attach(r.w.Header(), name)
	return r.w
}

// fail shows a problem as a page. The script takes it from there into the form.
func (r *Request) fail(err error) {
	p := problem.From(err)
	if p.Status == http.StatusInternalServerError && r.Context().Err() == nil {
		r.Site.Log.Error("a page failed", "route", r.call.Path(), "error", err)
	}
	if r.w.Header().Get("Content-Disposition") != "" {
		panic(http.ErrAbortHandler) // half a file must not pass for a whole one
	}
	r.assets = nil
	if p.Status == http.StatusUnauthorized && r.Method != http.MethodPost {
		err = r.renderLogin(p.Status, r.RequestURI, r.expired)
	} else {
		err = r.render(p.Status, problemPage(r, cmp.Or(headings[p.Status], "That did not work"), p))
	}
	if err != nil {
		r.Site.Log.Error("a problem could not be shown", "error", err)
		http.Error(r.w, p.Detail, p.Status)
	}
}
