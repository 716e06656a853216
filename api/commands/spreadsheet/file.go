package spreadsheet

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"time"
)

// The limits on an import.
const (
	MaxFileSize   = 10 << 20
	MaxCharacters = 5000
	MaxSlips      = 1000
)

// The limits on what a file may unpack to, far above any that keeps to the others.
const (
	maxUnpacked = 40 << 20
	maxCells    = 300_000
)

// ErrTooLarge is wrapped by the error for a file past a limit.
var ErrTooLarge = errors.New("the file is too large")

// ErrFileSize is the error for a file of more than [MaxFileSize] bytes.
var ErrFileSize = fmt.Errorf("%w: the limit is %d MiB; remove pictures and other sheets, or save it as CSV UTF-8", ErrTooLarge, MaxFileSize>>20)

const saveAs = "save it as .xlsx or as CSV UTF-8"

// A grid is one sheet of a workbook, or a text file. It holds only the rows
// and cells that have something in them, so a sparse one costs little.
type grid struct {
	name   string // of the sheet; empty for a text file
	rows   []row
	epoch  time.Time // day 0 of the numbers that stand for dates
	hidden []columnRange
}

type columnRange struct{ first, last int }

type row struct {
	number int // as a spreadsheet shows it
	width  int // in a text file, counting empty cells
	cells  []cell
	hidden bool
}

type cell struct {
	index int // of its column, from 0
	text  string
	kind  cellKind

	// Of a merged cell.
	across    int // how many columns to its right it covers too
	fromAbove bool
}

type cellKind uint8

const (
	plainCell      cellKind = iota
	dateCell                // text is the date, the time or both, as in ISO 8601
	uncomputedCell          // a formula saved without its result
	errorCell               // a formula that failed
)

// An allowance is what is left of the limits while one file is read.
type allowance struct{ cells, bytes int }

func newAllowance() *allowance { return &allowance{maxCells, maxUnpacked} }

// add puts c in r unless it is blank.
func (a *allowance) add(r *row, c cell) error {
	size := len(c.text)
	if strings.Contains(c.text, "\x1B") {
		c.text = colourCode.ReplaceAllString(c.text, "")
	}
	c.text = trim(c.text)
	if a.bytes -= size - len(c.text); a.bytes < 0 {
		return errUnpacksTooFar
	}
	if c.text == "" {
		return nil
	}
	r.cells = append(r.cells, c)
	return a.spend(c)
}

// spend counts a filled cell against the limits.
func (a *allowance) spend(c cell) error {
	if a.bytes -= len(c.text); a.bytes < 0 {
		return errUnpacksTooFar
	}
	if a.cells--; a.cells < 0 {
		return fmt.Errorf("%w: it has more than %d filled cells; copy the columns to import into a new file", ErrTooLarge, maxCells)
	}
	return nil
}

// foreignFormats are told by how they start.
var foreignFormats = []struct{ magic, what string }{
	{"\xD0\xCF\x11\xE0", "an old .xls workbook, or one with a password: open it, remove any password, and " + saveAs},
	{"%PDF-", "a PDF: open the spreadsheet that it was printed from, and " + saveAs},
	{"\x89PNG", aPicture},
	{"\xFF\xD8\xFF", aPicture},
	{"GIF8", aPicture},
	{"\x1F\x8B", anArchive},
	{"7z\xBC\xAF", anArchive},
	{"Rar!", anArchive},
	{`{\rtf`, aDocument},
}

const (
	aPicture  = "a picture: type its rows into the template, and " + saveAs
	aDocument = "a text document: paste its table into a spreadsheet, and " + saveAs
	anArchive = "an archive: unpack it, and send the .xlsx or CSV file inside"
)

func errForeign(what string) error { return errors.New("the file is " + what) }

// readGrids tells a file's format by its content. l decides between separators.
func readGrids(file []byte, l *layout) ([]grid, error) {
	if len(file) > MaxFileSize {
		return nil, ErrFileSize
	}
	if bytes.HasPrefix(file, []byte("PK\x03\x04")) {
		return readWorkbook(file)
	}
	for _, format := range foreignFormats {
		if bytes.HasPrefix(file, []byte(format.magic)) {
			return nil, errForeign(format.what)
		}
	}
	text, err := decode(file)
	if err != nil {
		return nil, err
	}
	g, err := readDelimited(text, l)
	return []grid{g}, err
}
