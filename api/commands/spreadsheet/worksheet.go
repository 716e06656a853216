package spreadsheet

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// The days that a workbook counts from. The first is right from March 1900 on.
var (
	epoch1900 = time.Date(1899, time.December, 30, 0, 0, 0, 0, time.UTC)
	epoch1904 = time.Date(1904, time.January, 1, 0, 0, 0, 0, time.UTC)
)

// A sheetReader gathers the rows of one sheet.
type sheetReader struct {
	*workbook
	rows   []row
	hidden []columnRange

	row       row // so far
	lastRow   int
	nextIndex int

	// Of the cell so far.
	inline           richText
	value            string
	formula, hasText bool
}

func (s *sheetReader) visit(e *element) error {
	switch e.name {
	case "t":
		s.inline.visit(e)
	case "f":
		s.formula = true
	case "v":
		s.value, s.hasText = string(e.text), true
	case "c":
		return s.endCell(e)
	case "col":
		first, _ := strconv.Atoi(e.attr("min"))
		last, _ := strconv.Atoi(e.attr("max"))
		if isTrue(e.attr("hidden")) && len(s.hidden) < maxColumns {
			s.hidden = append(s.hidden, columnRange{first - 1, last - 1})
		}
	case "mergeCell": // these come after the rows
		return s.merge(e.attr("ref"))
	case "row":
		s.row.hidden = isTrue(e.attr("hidden"))
		number, _ := strconv.Atoi(e.attr("r")) // optional: the next one
		s.lastRow = max(number, s.lastRow+1)
		if s.row.number = s.lastRow; len(s.row.cells) > 0 {
			s.rows = append(s.rows, s.row)
		}
		s.row, s.nextIndex = row{}, 0
	}
	return nil
}

func (s *sheetReader) endCell(e *element) error {
	c, err := s.cell(e)
	if err != nil {
		return err
	}
	c.index = max(columnIndex(e.attr("r")), s.nextIndex)
	s.nextIndex, s.value, s.formula, s.hasText = c.index+1, "", false, false
	return s.left.add(&s.row, c)
}

func (s *sheetReader) cell(e *element) (cell, error) {
	inline := s.inline.take()
	switch kind := e.attr("t"); {
	case s.value == "" && inline == "" && s.formula && (kind != "str" || !s.hasText):
		return cell{text: "=", kind: uncomputedCell}, nil
	case s.value == "" || kind == "inlineStr":
		return cell{text: cmp.Or(inline, s.value)}, nil
	case kind == "s":
		i, err := strconv.Atoi(strings.TrimSpace(s.value))
		if err != nil || i < 0 || i >= len(s.strings) {
			return cell{}, fmt.Errorf("the text of cell %s is missing", e.attr("r"))
		}
		return cell{text: s.strings[i]}, nil
	case kind == "b":
		return cell{text: strconv.FormatBool(isTrue(s.value))}, nil
	case kind == "d":
		return cell{text: isoText(s.value), kind: dateCell}, nil
	case kind == "e":
		return cell{text: s.value, kind: errorCell}, nil
	case kind == "" || kind == "n":
		return s.number(e.attr("s")), nil
	}
	return cell{text: unescape(s.value)}, nil
}

func isTrue(boolean string) bool { return boolean == "1" || boolean == "true" }

// dayZero is the date that programs give to a time of day that has none.
var dayZero = regexp.MustCompile(`^(1899-12-3[01]|1900-01-0[01]|1904-01-01)?T`)

// isoText returns a date cell that is stored in ISO 8601. Excel knows no zones.
func isoText(value string) string {
	return dayZero.ReplaceAllString(strings.TrimSuffix(strings.TrimSpace(value), "Z"), "")
}

// number returns a numeric cell's value, not the rounding that its style shows.
func (s *sheetReader) number(style string) cell {
	n, err := strconv.ParseFloat(strings.TrimSpace(s.value), 64)
	if err != nil {
		return cell{text: s.value}
	}
	if i, err := strconv.Atoi(style); err == nil && i >= 0 && i < len(s.styles) && s.styles[i] != noDate && n >= 0 && n < 1e6 {
		return cell{text: serialText(n, s.epoch, s.styles[i]), kind: dateCell}
	}
	const digits = 15 // all that a spreadsheet shows; beyond them is binary noise
	return cell{text: strconv.FormatFloat(n, 'g', digits, 64)}
}

// columnIndex returns the column of a reference such as "AB12", or -1.
func columnIndex(reference string) int {
	const longest = len("XFD")
	number := 0
	for _, letter := range reference[:min(len(reference), longest)] {
		if letter >= 'A' && letter <= 'Z' {
			number = 26*number + int(letter-'A') + 1
		}
	}
	return number - 1
}

// A dateStyle says whether a number is shown as a date.
type dateStyle uint8

const (
	noDate dateStyle = iota
	dateOnly
	withClock
)

// serialText writes a count of days as the wall clock that it stands for.
func serialText(days float64, epoch time.Time, style dateStyle) string {
	const secondsADay = 24 * 60 * 60
	seconds := int64(math.Round(days * secondsADay))
	wall := time.Unix(epoch.Unix()+seconds, 0).UTC()
	switch {
	case seconds < secondsADay:
		return wall.Format(time.TimeOnly)
	case seconds%secondsADay == 0 && style == dateOnly:
		return wall.Format(time.DateOnly)
	}
	return wall.Format(time.DateTime)
}

func (w *workbook) readStyles(part string) error {
	custom := map[string]dateStyle{}
	return w.walk(part, func(e *element) error {
		switch id := e.attr("numFmtId"); {
		case len(custom) > maxParts:
			return errUnpacksTooFar
		case e.name == "numFmt" && e.parent == "numFmts":
			custom[id] = customStyle(e.attr("formatCode"))
		case e.name == "xf" && e.parent == "cellXfs":
			style, is := custom[id]
			if !is {
				style = builtInStyle(id)
			}
			w.styles = append(w.styles, style)
		}
		return nil
	})
}

// builtInStyle follows ECMA-376 part 1, 18.8.30, with its East Asian formats.
func builtInStyle(id string) dateStyle {
	switch n, _ := strconv.Atoi(id); {
	case n >= 18 && n <= 22, n >= 32 && n <= 35, n >= 45 && n <= 47:
		return withClock
	case n >= 14 && n <= 17, n >= 27 && n <= 36, n >= 50 && n <= 58:
		return dateOnly
	}
	return noDate
}

var formatLiterals = regexp.MustCompile(`"[^"]*"|\[[^\]]*\]|[\\_*].|general|standard`)

func customStyle(code string) dateStyle {
	switch code = formatLiterals.ReplaceAllString(strings.ToLower(code), ""); {
	case strings.ContainsAny(code, "hs"):
		return withClock
	case strings.ContainsAny(code, "ymd"):
		return dateOnly
	}
	return noDate
}
