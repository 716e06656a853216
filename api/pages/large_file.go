package pages

import (
	"errors"
	"io"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"

	"larpledger/projections/problem"
)

// PassTo lets another site answer r.
func (r *Request) PassTo(site *Site) { site.ServeHTTP(r.w, r.Request) }

// LargeFile is [Request.Uploaded] with a limit of its own, past which it returns an [http.MaxBytesError].
func (r *Request) LargeFile(field string, limit int64) (content []byte, name string, err error) {
	err = r.EachFile(field, limit, func(fileName string, file io.Reader) (err error) {
		name = fileName
		content, err = io.ReadAll(file)
		return err
	})
	if err == nil && name == "" {
		err = problem.Missing(field, "choose one")
	}
	return content, name, err
}

// EachFile reads a form whose files need not fit in memory together. It passes each file of a field to take as
// it arrives, and puts the other fields in r.Fields. Past limit bytes of files it returns an [http.MaxBytesError].
func (r *Request) EachFile(field string, limit int64, take func(name string, file io.Reader) error) error {
	if r.ContentLength > limit+maxStaffForm {
		return &http.MaxBytesError{Limit: limit}
	}
	if !strings.HasPrefix(r.Header.Get("Content-Type"), "multipart/form-data") {
		return r.readBody()
	}
	done, err := r.Site.Uploads.Admit(r.w, r.Request, r.Login.token)
	if err != nil {
		return err
	}
	r.endUpload = done
	r.Body = http.MaxBytesReader(r.w, r.Body, limit+maxStaffForm)
	err = r.readParts(field, take)
	_, overLimit := errors.AsType[*http.MaxBytesError](err)
	_, refused := errors.AsType[*problem.Problem](err)
	switch {
	case errors.Is(err, os.ErrDeadlineExceeded), errors.Is(err, io.ErrUnexpectedEOF):
		return problem.New(http.StatusRequestTimeout, "timeout", "The file did not arrive whole.")
	case err != nil && !overLimit && !refused:
		return problem.New(http.StatusBadRequest, "unreadable", "The form could not be read.").Because(err)
	}
	// The answer may take longer to make than a sender may stall for.
	_ = http.NewResponseController(r.w).SetReadDeadline(time.Time{})
	return err
}

func (r *Request) readParts(field string, take func(name string, file io.Reader) error) error {
	parts, err := r.MultipartReader()
	if err != nil {
		return err
	}
	r.Fields.values = url.Values{}
	for room := int64(maxStaffForm); room > 0; {
		part, err := parts.NextPart()
		switch {
		case err == io.EOF: //nolint:errorlint // a body that ends too soon gives an error that wraps io.EOF
			return nil
		case err != nil:
		case part.FileName() == "":
			var value []byte
			value, err = io.ReadAll(io.LimitReader(part, room))
			room -= int64(len(part.FormName()) + len(value) + 1)
			r.Fields.values.Add(part.FormName(), string(value))
		case part.FormName() == field:
			err = take(part.FileName(), part)
		}
		if err != nil {
			return err
		}
	}
	return problem.TooLarge("That is too large: beside its files, this form may have %d KiB.", maxStaffForm>>10)
}
