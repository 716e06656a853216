package spreadsheet

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/xuri/excelize/v2"
)

const (
	maxXMLDepth = 64
	maxXMLToken = 1 << 20
)

// noResult is the value that a formula gets if it was saved without one. excelize would read an empty cell.
const noResult = "#NO_RESULT!"

// A partCopier copies one part of a workbook, and adds the part's cost to an estimate.
type partCopier struct {
	*estimate
	sharedStrings bool // the part is the list of shared strings
	copied        []byte
	open          []element // the outermost first

	underscores                           int64 // in all text so far
	rows, unnumbered, cells, merges, cols int64 // elements so far
}

// An element is an XML element that has started and not yet ended.
type element struct {
	name        string
	start       int   // its offset in the copy
	underscores int64 // in all text before it
	text        []byte

	number   int    // of a row, or of a cell's column
	cellType string // of the cell that it is, or is in

	// What is known of the element's children so far.
	last, lastFilled      int // the number of the last child, and of the last child that is not blank
	filledEnd             int // the offset in the copy after the last child that is not blank
	filled                bool
	hasFormula, hasResult bool
}

// copyPart returns a part's XML without the blank cells that end a row, and the blank rows that end a
// sheet. Spreadsheets save those as far as XFD1048576, only to hold a style. Its error is for XML
// that is broken, which excelize would take for the end of the sheet, or for a cost above maxCost.
func copyPart(name string, part []byte, e *estimate) ([]byte, error) {
	p := partCopier{estimate: e, copied: make([]byte, 0, len(part)), open: []element{{}}}
	if p.sharedStrings = strings.EqualFold(name, "xl/sharedStrings.xml"); p.sharedStrings {
		e.stringCosts = nil // of two parts with one name, excelize reads the last
	}
	input := &io.LimitedReader{R: bytes.NewReader(part)}
	decoder := xml.NewDecoder(input)
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	for {
		input.N = maxXMLToken
		from := decoder.InputOffset()
		token, err := decoder.Token()
		source := part[from:decoder.InputOffset()]
		p.cost += tokenCost
		switch token := token.(type) { // comments and declarations are not copied
		case xml.StartElement:
			err = p.startElement(token, source)
		case xml.CharData:
			p.addText(token, source)
		case xml.EndElement:
			err = p.endElement(source)
		}
		switch {
		case input.N == 0 || len(p.open) > maxXMLDepth || p.cost > maxCost:
			return nil, errWorkbookTooLarge
		case errors.Is(err, io.EOF):
			// excelize searches the merges and the columns for each cell, compares the merges with each
			// other until none overlap, and moves all later rows for each row that has no number.
			p.cost += p.cells*(p.merges+p.cols)/2 + p.merges*p.merges*p.merges/8 + p.unnumbered*p.rows*2
			return p.copied, nil
		case err != nil:
			return nil, err
		}
	}
}

func (p *partCopier) startElement(tag xml.StartElement, source []byte) (err error) {
	p.cost += int64(len(tag.Attr)) * tokenCost
	parent := &p.open[len(p.open)-1]
	e := element{name: tag.Name.Local, start: len(p.copied), underscores: p.underscores, cellType: parent.cellType}
	switch reference := attribute(tag, "r"); e.name {
	case "sheet":
		p.cost += sheetCost
	case "mergeCell":
		p.merges++
	case "col":
		p.cols++
	case "row":
		if e.number, _ = strconv.Atoi(reference); e.number == 0 {
			p.unnumbered++
		}
		p.rows++
		err = parent.place(&e)
	case "c":
		if p.rows == 0 {
			break // this part is no sheet
		}
		if reference != "" {
			var inRow int
			if e.number, inRow, err = excelize.CellNameToCoordinates(reference); inRow != parent.number {
				err = fmt.Errorf("cell %s is not in its row", reference)
			}
		}
		if e.cellType != "s" { // whatever lies within a shared string's cell counts as a use
			e.cellType = attribute(tag, "t")
		}
		err = cmp.Or(err, parent.place(&e))
	}
	p.copied = append(p.copied, source...)
	e.filledEnd = len(p.copied)
	p.open = append(p.open, e)
	return err
}

// attribute returns the value of an attribute. If a tag has it twice the last counts, as in excelize.
func attribute(tag xml.StartElement, name string) (value string) {
	for _, a := range tag.Attr {
		if a.Name.Local == name {
			value = a.Value
		}
	}
	return value
}

// place puts a row in its sheet, or a cell in its row. One without a number comes next.
func (e *element) place(child *element) error {
	if child.number = cmp.Or(child.number, e.last+1); child.number <= e.last || child.number > excelize.TotalRows {
		return errors.New("its rows or cells are out of order")
	}
	e.last = child.number
	return nil
}

// lostEscapes are the escapes that excelize drops or leaves in: those of a character in two units of UTF-16,
// and of a carriage return. The escape of an underscore is matched only so that what follows it is not.
var lostEscapes = regexp.MustCompile(`_x005F_|_x(000D)_|_x([Dd][89ABab][[:xdigit:]]{2})__x([Dd][C-Fc-f][[:xdigit:]]{2})_`)

func (p *partCopier) addText(text xml.CharData, source []byte) {
	underscores := int64(bytes.Count(text, []byte("_")))
	p.underscores += underscores
	if p.cost += underscores * tokenCost; underscores > 0 {
		source = lostEscapes.ReplaceAllFunc(source, func(escape []byte) []byte {
			if string(escape) == "_x005F_" {
				return escape
			}
			var units []uint16
			for digits := range strings.FieldsFuncSeq(string(escape), func(r rune) bool { return r == '_' || r == 'x' }) {
				unit, _ := strconv.ParseUint(digits, 16, 16) // the pattern admits only hex
				units = append(units, uint16(unit))
			}
			return []byte(string(utf16.Decode(units)))
		})
	}
	p.copied = append(p.copied, source...)
	if e := &p.open[len(p.open)-1]; e.name == "v" {
		e.text = append(e.text, text...)
	}
}

func (p *partCopier) endElement(source []byte) error {
	e, parent := p.open[len(p.open)-1], &p.open[len(p.open)-2]
	p.open = p.open[:len(p.open)-1]
	switch e.name {
	case "sheetData":
		p.copied = p.copied[:e.filledEnd]
	case "row":
		if parent.name == "sheetData" {
			p.copied = p.copied[:e.filledEnd]
		}
	case "c":
		if e.hasFormula && !e.hasResult && e.cellType != "s" {
			p.copied = append(p.copied, "<v>"+noResult+"</v>"...)
		}
	case "f":
		parent.hasFormula = true
	case "v":
		parent.hasResult = len(e.text) > 0 || e.cellType == "str"
		if e.cellType == "s" && len(e.text) > 0 {
			index, err := strconv.Atoi(string(bytes.TrimSpace(e.text)))
			if err != nil {
				return err
			}
			p.stringUses[index]++
		}
	case "is":
		parent.hasResult = true
		p.cost += p.stringCost(e)
	case "si":
		if p.sharedStrings && len(p.open) == 2 {
			p.stringCosts = append(p.stringCosts, p.stringCost(e))
		}
	}
	p.copied = append(p.copied, source...)
	if blank := !e.filled && (e.name == "c" || e.name == "row"); !blank {
		p.keep(e, parent)
	}
	return nil
}

// keep pays for an element that has just ended and is not blank, and for the blank rows or cells before it.
func (p *partCopier) keep(e element, parent *element) {
	switch e.name {
	case "row", "c", "v", "f", "is", "si", "t":
		p.cost += valueCost
	default:
		p.cost += elementCost
	}
	if slots := int64(parent.last - parent.lastFilled); parent.name == "row" {
		p.cells++
		p.cost += slots*cellSlotCost + int64(parent.last)/4 // excelize finds a cell by searching its row
	} else {
		p.cost += slots * rowSlotCost
	}
	parent.filled, parent.lastFilled, parent.filledEnd = true, parent.last, len(p.copied)
}

// stringCost returns the cost of one use of the string that has just ended. excelize copies the string,
// and copies it again for each escape in it, such as _x000A_.
func (p *partCopier) stringCost(e element) int64 {
	size, underscores := int64(len(p.copied)-e.start), p.underscores-e.underscores
	return size*2 + underscores*(100+size/32)
}
