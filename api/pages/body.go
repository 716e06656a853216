package pages

import (
	"errors"
	"io"
	"mime/multipart"
	"net/http"
	"os"
	"slices"
	"strings"
	"time"

	"larpledger/api/commands/spreadsheet"
	"larpledger/projections/problem"
)

// A body is held in memory, so its limit goes by who sends it, and to what.
const (
	maxForm      = 128 << 10 // percent-encoding makes a character up to 12 bytes
	maxStaffForm = 1 << 20
	maxUpload    = 14 << 20 // the largest file, also when its preview sends it back in base 64
	maxFiles     = 990      // package multipart takes 1,000 parts, and a form has a few fields

	formTimeout = 30 * time.Second
)

// readBody reads r's form into its Fields.
func (r *Request) readBody() error {
	limit := int64(maxForm)
	if slices.ContainsFunc(Staff, r.holds) {
		limit = maxStaffForm
	}
	tooLarge := problem.TooLarge("That is too large: this form may have %d KiB.", limit>>10)
	if uploader, ok := r.uploader(); ok {
		done, err := r.Site.Uploads.Admit(r.w, r.Request, uploader.token)
		if err != nil {
			return err
		}
		r.endUpload = done
		limit, tooLarge = maxUpload, problem.TooLarge("That is too large: a file may have %d MiB.", spreadsheet.MaxFileSize>>20)
	}
	r.Body = http.MaxBytesReader(r.w, r.Body, limit)
	control := http.NewResponseController(r.w)
	_ = control.SetReadDeadline(time.Now().Add(formTimeout)) // without one, a slow body only waits longer
	err := r.parseForm(limit)
	switch _, overLimit := errors.AsType[*http.MaxBytesError](err); {
	case overLimit:
		return tooLarge
	case errors.Is(err, multipart.ErrMessageTooLarge):
		return problem.TooLarge("That is too many files at once: send up to %d at a time.", maxFiles)
	case errors.Is(err, os.ErrDeadlineExceeded), errors.Is(err, io.ErrUnexpectedEOF):
		return problem.New(http.StatusRequestTimeout, "timeout", "The form did not arrive whole.")
	case err != nil:
		return problem.New(http.StatusBadRequest, "unreadable", "The form could not be read.").Because(err)
	}
	_ = control.SetReadDeadline(time.Time{})
	r.Fields.values = r.PostForm
	return nil
}

func (r *Request) parseForm(limit int64) error {
	if strings.HasPrefix(r.Header.Get("Content-Type"), "multipart/form-data") {
		return r.ParseMultipartForm(limit) // all in memory, so that no real name reaches a temporary file
	}
	return r.ParseForm()
}

// uploader returns the login, if the browser holds one, for which r's route takes a file.
func (r *Request) uploader() (Login, bool) {
	for _, login := range r.preferred() {
		takesFile := func(route route) bool { return route.body == fileBody && slices.Contains(route.roles, login.Role) }
		if slices.ContainsFunc(r.routes, takesFile) {
			return login, true
		}
	}
	return Login{}, false
}

// Uploaded returns the file that was chosen in a field, and its name.
func (r *Request) Uploaded(field string) (content []byte, name string, err error) {
	part, header, err := r.FormFile(field)
	if err != nil {
		return nil, "", problem.Missing(field, "choose one")
	}
	defer part.Close()
	content, err = io.ReadAll(part)
	return content, header.Filename, err
}
