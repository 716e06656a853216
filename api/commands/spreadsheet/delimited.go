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
func readDelimited(text string, l *layout) (sheet, error) {
	if markup.MatchString(text) {
		return sheet{}, errOtherFormat("a web page or XML: download or open the spreadsheet itself, and " + saveAs)
	}
	// Ctrl-Z ends the files of some old programs.
	text = lineEnds.Replace(strings.TrimSuffix(text, "\x1A")) + "\n"
	if m := separatorLine.FindStringSubmatch(text); m != nil {
		return readCSV(text[len(m[0]):], rune(m[1][0]), math.MaxInt) // Excel shows no row for that line
	}
	best, most := ',', 0
	for _, separator := range ",;\t|" {
		top, _ := readCSV(text[:min(len(text), maxRowSize)], separator, headerSearchRows) // a fault matters only with the right separator
		if _, known := l.findHeader(top.rows); known > most {
			best, most = separator, known
		}
	}
	return readCSV(text, best, math.MaxInt)
}

// readCSV returns up to limit rows. With an error, it returns the rows above the fault.
func readCSV(text string, separator rune, limit int) (s sheet, err error) {
	text = tidyQuotes(text, separator)
	input := &io.LimitedReader{R: strings.NewReader(text)}
	reader := csv.NewReader(input)
	reader.Comma, reader.FieldsPerRecord, reader.ReuseRecord = separator, -1, true
	reader.LazyQuotes = true                    // for a name such as Max "Mad" Jones
	reader.TrimLeadingSpace = separator != '\t' // it would trim the tab of an empty cell too

	var counter cellCounter
	breaksInCells := 0 // a cell of several lines is in one row
	for len(s.rows) < limit {
		start := reader.InputOffset()
		input.N = maxRowSize + int64(len(text[start:])-len(strings.TrimLeft(text[start:], "\n")))
		fields, err := reader.Read()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return s, err
		}
		line, _ := reader.FieldPos(0)
		r := row{number: line - breaksInCells, width: len(fields)}
		source := text[start:reader.InputOffset()]
		if index := badlyQuoted(fields, source, separator); index >= 0 {
			return s, RowError{r.number, columnLetters(index), `a quotation mark opens this cell and does not close it at its end: put " before and after the whole cell, and double each " inside it`}
		}
		if !strings.HasSuffix(source, "\n") {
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

// tidyQuotes rewrites, as a spreadsheet would write them, the cells that people type with something after
// a closing quotation mark: a stray space, or the rest of a name such as "Mad" Max.
func tidyQuotes(text string, separator rune) string {
	if !strings.Contains(text, `" `) { // most files need no search
		return text
	}
	ends := regexp.QuoteMeta(string(separator)) + `\n`
	quotedCell := regexp.MustCompile(`(^|[` + ends + `]) *("(?:[^"]|"")*")([^` + ends + `]*)`)
	return quotedCell.ReplaceAllStringFunc(text, func(cell string) string {
		parts := quotedCell.FindStringSubmatch(cell)
		switch before, quoted, after := parts[1], parts[2], parts[3]; {
		case strings.TrimSpace(after) == "":
			return before + quoted
		case strings.ContainsAny(quoted, string(separator)+"\n"): // a mark was left open, and this closes another cell
			return cell
		default:
			return before + quote(quoted+after)
		}
	})
}

// badlyQuoted returns the index of a field that has swallowed the cells after it, or -1. With
// LazyQuotes, a quotation mark that is left open does so. Only a field that the source has in
// proper quotation marks can hold a separator or a line break.
func badlyQuoted(fields []string, source string, separator rune) int {
	for index, field := range fields {
		if strings.ContainsRune(field, separator) || strings.Contains(field, "\n") {
			var found bool
			if _, source, found = strings.Cut(source, quote(field)); !found {
				return index
			}
		}
	}
	return -1
}
