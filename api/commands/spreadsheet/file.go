// Package spreadsheet reads rosters and paper slips from files as people save
// them, and writes CSV. It knows nothing of a game's state.
package spreadsheet

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"larpledger/projections/filekind"
)

// The limits on an import.
const (
	MaxFileSize   = 10 << 20
	MaxCharacters = 5000
	MaxSlips      = 1000

	maxCards  = 20_000 // in all of a roster's rows
	maxTraits = 50_000

	maxUnpacked = 40 << 20 // bytes of a workbook's parts, and of the text in its cells
	maxCells    = 300_000  // that have something in them
)

// ErrTooLarge is wrapped by the error for a file that is past a limit.
var ErrTooLarge = errors.New("the file is too large")

// ErrFileSize is the error for a file of more than [MaxFileSize] bytes.
var ErrFileSize = fmt.Errorf("%w: the limit is %d MiB; remove pictures and other sheets, or save it as CSV UTF-8", ErrTooLarge, MaxFileSize>>20)

const saveAs = "save it as .xlsx or as CSV UTF-8"

// readSheets returns the visible sheets of a workbook, or a text file as one
// sheet. The layout tells which separator a text file uses.
func readSheets(file []byte, l *layout) ([]sheet, error) {
	if len(file) > MaxFileSize {
		return nil, ErrFileSize
	}
	if isZip(file) {
		return readWorkbook(file)
	}
	if format := otherFormat(file); format != "" {
		return nil, errOtherFormat(format)
	}
	if kind := filekind.Of(file); kind.Ours() {
		return nil, kind.InsteadOf("a spreadsheet")
	}
	text, err := decode(file, utf8Only)
	if err != nil {
		return nil, err
	}
	s, err := readDelimited(string(text), l)
	return []sheet{s}, err
}

func isZip(file []byte) bool { return bytes.HasPrefix(file, []byte("PK\x03\x04")) }

// Formats that are sent by mistake, each with what to do about it.
const (
	aPicture  = "a picture: type its rows into the template, and " + saveAs
	aDocument = "a text document: paste its table into a spreadsheet, and " + saveAs
	anArchive = "an archive: unpack it, and send the .xlsx or CSV file inside"
)

var formatsByPrefix = map[string]string{
	"\xD0\xCF\x11\xE0": "an old .xls workbook, or one with a password: open it, remove any password, and " + saveAs,
	"%PDF-":            "a PDF: open the spreadsheet that it was printed from, and " + saveAs,
	"\x89PNG":          aPicture,
	"\xFF\xD8\xFF":     aPicture,
	"GIF8":             aPicture,
	"\x1F\x8B":         anArchive,
	"7z\xBC\xAF":       anArchive,
	"Rar!":             anArchive,
	`{\rtf`:            aDocument,
}

// otherFormat describes a file whose first bytes show that it is no spreadsheet, or returns "".
func otherFormat(file []byte) string {
	for prefix, format := range formatsByPrefix {
		if bytes.HasPrefix(file, []byte(prefix)) {
			return format
		}
	}
	return ""
}

func errOtherFormat(format string) error { return errors.New("the file is " + format) }

// A sheet is one sheet of a workbook, or a whole text file. It holds only the
// rows and cells that have something in them.
type sheet struct {
	name          string // empty for a text file
	rows          []row
	hiddenColumns map[int]bool
	date1904      bool // its dates count days from 1904, and not from 1900
}

type row struct {
	number int // as a spreadsheet shows it
	width  int // the number of cells, empty ones included; known only for a text file
	cells  []cell
	hidden bool

	continued []cell // more cells of its lists, from the rows that its name is merged down into
}

type cell struct {
	index int // of its column, from 0
	text  string
	kind  cellKind

	mergedRight int  // the number of columns to its right that the cell covers
	mergedDown  bool // the cell is a copy of a merged cell in a row above
}

type cellKind uint8

const (
	plainCell cellKind = iota
	dateCell           // its text is the date, the time or both, as in ISO 8601
	errorCell          // a formula that failed
)

// A cellCounter holds one file to the limits on its cells.
type cellCounter struct{ cells, bytes int }

// colourCode is what text that was copied from a terminal may carry.
var colourCode = regexp.MustCompile(`\x1B\[[0-9;]*m`)

// add appends a cell to r, unless the text is blank.
func (n *cellCounter) add(r *row, index int, text string) error {
	if strings.Contains(text, "\x1B") {
		text = colourCode.ReplaceAllString(text, "")
	}
	if text = trim(text); text == "" {
		return nil
	}
	r.cells = append(r.cells, cell{index: index, text: text})
	return n.count(text)
}

// count counts one filled cell.
func (n *cellCounter) count(text string) error {
	if n.bytes += len(text); n.bytes > maxUnpacked {
		return errWorkbookTooLarge
	}
	if n.cells++; n.cells > maxCells {
		return fmt.Errorf("%w: it has more than %d filled cells; copy the columns to import into a new file", ErrTooLarge, maxCells)
	}
	return nil
}
