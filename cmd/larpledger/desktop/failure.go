package desktop

import (
	"errors"
	"fmt"
	"html"
	"net/url"
	"os"
	"path/filepath"
	"strings"
)

const failurePage = `<!doctype html><html lang="en"><meta charset="utf-8"><title>larpledger cannot run</title>
<body style="max-width: 40rem; margin: 3rem auto; font: 1.1rem/1.5 system-ui, sans-serif">
<h1>larpledger cannot run</h1><p style="white-space: pre-wrap">%s</p>`

// ShowFailure opens a web page that says why the program could not start.
// It is for desktops that run the program without a terminal.
func ShowFailure(failure error) error {
	file, err := os.CreateTemp("", "larpledger-*.html")
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(file, failurePage, html.EscapeString(failure.Error()))
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	page := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(file.Name()), "/")}
	return Browse(page.String())
}
