// Package filekind tells what a file is from its first bytes, so that someone who has chosen the wrong file can be told which one they chose.
package filekind

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A Kind is a kind of file, named as a sentence would name it.
type Kind string

// The kinds.
const (
	Unknown  Kind = ""
	Empty    Kind = "empty"
	Ledger   Kind = "a ledger" // or its public copy
	History  Kind = "a character's history"
	Findings Kind = "a findings file"
	Zip      Kind = "a workbook or a zip archive"
	PDF      Kind = "a PDF"
	Picture  Kind = "a picture"
	WebPage  Kind = "a saved web page"
)

// FindingsFormat is the "format" of a findings file.
const FindingsFormat = "larpledger findings"

// Start is how many of a file's first bytes are looked at.
const Start = 64 << 10

var byPrefix = map[string]Kind{"PK\x03\x04": Zip, "%PDF-": PDF, "\x89PNG": Picture, "\xFF\xD8\xFF": Picture, "GIF8": Picture}

// advice says what to do with a file of each kind.
var advice = map[Kind]string{
	Ledger:   "A ledger is opened from the first page, with “Open a ledger file”",
	History:  "A history is checked against its game's ledger, on the audit's Verify page",
	Findings: "Findings are added to their game's ledger, on the audit's Findings page",
	Zip:      "If the right file is inside it, unpack it first",
}

// Of returns a file's kind. The file may be cut off, or damaged after its start.
func Of(file []byte) Kind {
	file = file[:min(len(file), Start)]
	for prefix, kind := range byPrefix {
		if bytes.HasPrefix(file, []byte(prefix)) {
			return kind
		}
	}
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), file) // the part before an error is enough
	switch text = bytes.TrimSpace(text); {
	case len(text) == 0 && len(file) < Start:
		return Empty
	case bytes.HasPrefix(bytes.ToLower(text), []byte("<!doctype html")):
		return WebPage
	}
	return ofJSON(text)
}

// ofJSON goes by the first member of a JSON object that only one of our kinds has.
func ofJSON(text []byte) Kind {
	decoder := jsontext.NewDecoder(bytes.NewReader(text))
	if token, err := decoder.ReadToken(); err != nil || token.Kind() != '{' {
		return Unknown
	}
	for decoder.PeekKind() == '"' {
		name, err := decoder.ReadToken()
		if err != nil {
			break
		}
		switch name.String() {
		case "seq", "copy":
			return Ledger
		case "sheet", "history":
			return History
		case "game":
			if decoder.PeekKind() == '{' { // the other kinds have only the game's id
				return History
			}
		case "format":
			if format, err := decoder.ReadToken(); err == nil && format.String() == FindingsFormat {
				return Findings
			}
			return Unknown
		}
		if decoder.SkipValue() != nil {
			break
		}
	}
	return Unknown
}

// Ours reports whether k is one of the JSON files that larpledger writes.
func (k Kind) Ours() bool { return k == Ledger || k == History || k == Findings }

// InsteadOf returns the error for a file of kind k that was given in place of another kind. Its text has no full stop.
func (k Kind) InsteadOf(wanted Kind) error {
	switch {
	case k == Empty:
		return errors.New("the file is empty")
	case k == Unknown:
		return fmt.Errorf("this is not %s from larpledger", wanted)
	case advice[k] == "":
		return fmt.Errorf("this is %s, not %s", k, wanted)
	}
	return fmt.Errorf("this is %s, not %s. %s", k, wanted, advice[k])
}

// Mistaken returns an error if a file is plainly of another kind than the one wanted.
func Mistaken(file []byte, wanted Kind) error {
	if kind := Of(file); kind != wanted && kind != Unknown {
		return kind.InsteadOf(wanted)
	}
	return nil
}
