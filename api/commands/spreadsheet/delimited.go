package spreadsheet

import (
	"math"
	"regexp"
	"strings"
)

var (
	lineEnds  = strings.NewReplacer("\r\n", "\n", "\r", "\n")
	sepLine   = regexp.MustCompile(`^(?i)"?sep=([,;\t|])"?[,;\t ]*\n`)
	codeFence = regexp.MustCompile("^\\s*```[a-zA-Z]*$")
	markup    = regexp.MustCompile(`^(?i)\s*<(\?xml|!doctype|html|table|meta)`)
)

// readDelimited reads CSV or TSV. encoding/csv will not do: it drops the empty
// lines that row numbers count, and is either strict about spaces around quotes
// or lets an unclosed one swallow the rows below.
func readDelimited(text string, l *layout) (grid, error) {
	if markup.MatchString(text) {
		return grid{}, errForeign("a web page or XML: download or open the spreadsheet itself, and " + saveAs)
	}
	// Ctrl-Z ends the files of some old programs.
	text = lineEnds.Replace(strings.TrimSuffix(text, "\x1A"))
	if m := sepLine.FindStringSubmatch(text); m != nil {
		return split(text[len(m[0]):], m[1], math.MaxInt) // Excel shows no row for that line
	}
	best, most := ",", 0
	for _, separator := range []string{",", ";", "\t", "|"} {
		top, _ := split(text, separator, headerSearchRows) // a fault matters only with the right separator
		if _, known := l.findHeader(top.rows); known > most {
			best, most = separator, known
		}
	}
	return split(text, best, math.MaxInt)
}

// split returns up to limit rows, and with an error those before it.
func split(text, separator string, limit int) (grid, error) {
	g, left := grid{epoch: epoch1900}, newAllowance()
	s := splitter{rest: text, separator: separator, ends: separator + "\n"}
	for number := 1; s.rest != "" && len(g.rows) < limit; number++ {
		r := row{number: number}
		for more := true; more; r.width++ {
			if s.atEnd() { // spreadsheets save empty cells by the million
				more = s.skipEnd()
				continue
			}
			field, closed := s.field()
			if !closed {
				return g, RowError{Row: number, Column: letters(r.width), Message: `a quotation mark opens this cell and does not close it: end the cell with ", and double each " inside it`}
			}
			if err := left.add(&r, cell{index: r.width, text: field}); err != nil {
				return g, err
			}
			more = s.skipEnd()
		}
		if len(r.cells) > 1 || len(r.cells) == 1 && !codeFence.MatchString(r.cells[0].text) {
			g.rows = append(g.rows, r)
		}
	}
	return g, nil
}

// A splitter takes fields off the front of a text.
type splitter struct {
	rest      string
	separator string
	ends      string // what ends a field
}

func (s *splitter) atEnd() bool {
	return s.rest == "" || s.rest[0] == '\n' || s.rest[0] == s.separator[0]
}

func (s *splitter) field() (text string, closed bool) {
	if start := s.skipPadding(s.rest); strings.HasPrefix(start, `"`) {
		inside, after, closed := cutQuoted(start)
		after = s.skipPadding(after)
		if closed && (after == "" || strings.Contains(s.ends, after[:1])) {
			s.rest = after
			return inside, true
		}
		if !closed || strings.Contains(inside, s.separator) || strings.Contains(inside, "\n") {
			return "", false
		}
		// The marks are part of the text, as in: "Mad" Max.
	}
	text, s.rest = cutAny(s.rest, s.ends)
	return text, true
}

func (s *splitter) skipPadding(text string) string {
	return strings.TrimLeftFunc(text, func(r rune) bool { return isBlank(r) && !strings.ContainsRune(s.ends, r) })
}

// skipEnd passes what ended a field, and reports whether the row goes on.
func (s *splitter) skipEnd() (more bool) {
	if s.rest, more = strings.CutPrefix(s.rest, s.separator); !more {
		s.rest = strings.TrimPrefix(s.rest, "\n")
	}
	return more
}
