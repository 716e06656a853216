package imports

import (
	"errors"
	"net/http"

	"larpledger/api/commands/spreadsheet"
	"larpledger/projections/problem"
)

// UnknownEncoding is the code of the refusal of a file whose text cannot be decoded.
const UnknownEncoding = "unknown_encoding"

func errEncoding(format string, args ...any) *problem.Problem {
	return problem.New(http.StatusUnprocessableEntity, UnknownEncoding, format, args...)
}

// FromCharset converts a roster or a file of slips from the encoding that its sender named, if any.
// An import's fingerprint is of the converted file, so two requests with one idempotency key
// differ if their charsets give different text.
func FromCharset(file []byte, charset string) ([]byte, error) {
	if charset == "" {
		return file, nil
	}
	converted, err := spreadsheet.ToUTF8(file, charset)
	switch {
	case errors.Is(err, spreadsheet.ErrCharset):
		return nil, errEncoding("Nothing was imported, because no encoding that can be read is called %.60q. "+
			"Use a name such as windows-1252, windows-1250, windows-1251, macintosh, IBM850 or Shift_JIS.", charset).In("charset")
	case err != nil:
		return nil, errEncoding("Nothing was imported, because the file is not in %.60q. "+
			"Name another encoding, or save the file as .xlsx or as CSV UTF-8.", charset).In("charset")
	}
	return converted, nil
}
