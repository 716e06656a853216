package pages

import (
	"errors"
	"io"
	"net/http"
	"os"

	"larpledger/projections/problem"
)

// PassTo lets another site answer r.
func (r *Request) PassTo(site *Site) { site.ServeHTTP(r.w, r.Request) }

// LargeFile is [Request.Uploaded] with a limit of its own, past which it returns an [http.MaxBytesError].
func (r *Request) LargeFile(field string, limit int64) (content []byte, name string, err error) {
	if r.ContentLength > limit+maxForm {
		return nil, "", &http.MaxBytesError{Limit: limit}
	}
	done, err := r.Site.Uploads.Admit(r.w, r.Request, r.Login.token)
	if err != nil {
		return nil, "", err
	}
	r.endUpload = done
	r.Body = http.MaxBytesReader(r.w, r.Body, limit+maxForm)
	content, name, err = r.readPart(field)
	switch {
	case errors.Is(err, os.ErrDeadlineExceeded), errors.Is(err, io.ErrUnexpectedEOF):
		return nil, "", problem.New(http.StatusRequestTimeout, "timeout", "The file did not arrive whole.")
	case errors.Is(err, io.EOF), errors.Is(err, http.ErrNotMultipart), errors.Is(err, http.ErrMissingBoundary):
		return nil, "", problem.Missing(field, "choose one")
	}
	return content, name, err
}

func (r *Request) readPart(field string) (content []byte, name string, err error) {
	parts, err := r.MultipartReader()
	if err != nil {
		return nil, "", err
	}
	for {
		part, err := parts.NextPart()
		if err != nil {
			return nil, "", err
		}
		if part.FormName() == field && part.FileName() != "" {
			content, err = io.ReadAll(part)
			return content, part.FileName(), err
		}
	}
}
