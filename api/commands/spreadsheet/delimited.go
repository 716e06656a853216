package spreadsheet

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"strings"
)

// maxRowSize bounds what encoding/csv holds at once, which is 40 bytes for each cell, however empty.
const maxRowSize = 1 << 20

var (
	separatorLine = regexp.MustCompile(`^(?i)"?sep=([,;\t|])"?[,;\t ]*\n`)
	codeFence     = regexp.MustCompile("^\\s*```[a-zA-Z]*$")
	markup        = regexp.MustCompile(`^(?i)\s*<(\?xml|!doctype|html|table|meta)`)
)

// readDelimited reads CSV or TSV, with the separator that gives its header the most known columns.
// If no heading is known, it takes the separator that splits the most rows alike.
func readDelimited(text string, l *layout) (sheet, error) {
	if markup.MatchString(text) {
		return sheet{}, errOtherFormat("a web page or XML: download or open the spreadsheet itself, and " + saveAs)
	}
	// Ctrl-Z ends the files of some old programs.
	text = lineEnds.Replace(strings.TrimSuffix(text, "\x1A")) + "\n"
	if m := separatorLine.FindStringSubmatch(text); m != nil {
		return readCSV(text[len(m[0]):], rune(m[1][0]), math.MaxInt) // Excel shows no row for that line
	}
	best, mostKnown, mostAlike := ',', 0, 0
	for _, separator := range ",;\t|" {
		top, _ := readCSV(text[:min(len(text), maxRowSize)], separator, headerSearchRows) // a fault matters only with the right separator
		_, known := l.findHeader(top.rows)
		if alike := splitAlike(top.rows); known > mostKnown || mostKnown == 0 && alike > mostAlike {
			best, mostKnown, mostAlike = separator, known, alike
		}
	}
	return readCSV(text, best, math.MaxInt)
}

// splitAlike returns how many rows have the commonest number of cells, other than one.
func splitAlike(rows []row) (most int) {
	counts := map[int]int{}
	for _, r := range rows {
		if r.width > 1 {
			counts[r.width]++
			most = max(most, counts[r.width])
		}
	}
	return most
}

// readCSV returns up to limit rows. With an error, it returns the rows above the fault.
func readCSV(text string, separator rune, limit int) (s sheet, err error) {
	text = tidyQuotes(text, separator)
	input := &io.LimitedReader{R: strings.NewReader(text)}
	reader := csv.NewReader(input)
	reader.Comma, reader.FieldsPerRecord, reader.ReuseRecord = separator, -1, true
	reader.TrimLeadingSpace = separator != '\t' // it would trim the tab of an empty cell too

	var counter cellCounter
	breaksInCells := 0 // a cell of several lines is in one row
	for len(s.rows) < limit {
		start := reader.InputOffset()
		input.N = maxRowSize + int64(len(text[start:])-len(strings.TrimLeft(text[start:], "\n")))
		fields, err := reader.Read()
		if errors.Is(err, io.EOF) {
			break
		}
		if bad, is := errors.AsType[*csv.ParseError](err); is {
			return s, RowError{bad.StartLine - breaksInCells, columnLetters(len(fields)), `a quotation mark opens this cell and does not close it at its end: put " before and after the whole cell, and double each " inside it`}
		} else if err != nil {
			return s, err
		}
		line, _ := reader.FieldPos(0)
		r := row{number: line - breaksInCells, width: len(fields)}
		if !strings.HasSuffix(text[start:reader.InputOffset()], "\n") {
			return s, fmt.Errorf("%w: row %d has more than %d MiB; shorten it", ErrTooLarge, r.number, maxRowSize>>20)
		}
		for index, field := range fields {
			breaksInCells += strings.Count(field, "\n")
			if err := counter.add(&r, index, field); err != nil {
				return s, err
			}
		}
		if len(r.cells) > 1 || len(r.cells) == 1 && !codeFence.MatchString(r.cells[0].text) {
			s.rows = append(s.rows, r)
		}
	}
	return s, nil
}

// tidyQuotes rewrites, as a spreadsheet would write them, the cells in which people type quotation marks of their
// own: Max "Mad" Jones, "Mad" Max, or a space after a closing mark. It stops at a mark that is left open.
func tidyQuotes(text string, separator rune) string {
	if !strings.Contains(text, `"`) {
		return text
	}
	ends := string(separator) + "\n"
	var tidied strings.Builder
	for text != "" {
		cell, rest := cutAny(text, ends)
		if before, _, found := strings.Cut(cell, `"`); found && trim(before) == "" {
			inside, after, closed := cutQuoted(text[len(before):])
			if tail, next := cutAny(after, ends); closed && trim(tail) == "" {
				cell, rest = inside, next
			} else if !closed || strings.ContainsAny(inside, ends) { // the mark that seems to close it belongs to another cell
				break
			}
		}
		if strings.ContainsAny(cell, `"`+ends) {
			cell = quote(cell)
		}
		end := min(len(rest), 1)
		tidied.WriteString(cell + rest[:end])
		text = rest[end:]
	}
	return tidied.String() + text
}
