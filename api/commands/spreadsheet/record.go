package spreadsheet

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"larpledger/rules"
	"larpledger/rules/plain"
)

// maxCellSize is far above any text that a game takes, and bounds the work on a cell.
const maxCellSize = 1 << 20

// maxLineLength is above any name that a game takes, and bounds the work of looking a name up.
const maxLineLength = 300

// A record is one row, with its cells looked up by column. A function that meets
// a bad cell adds an error to the table, and returns a zero value.
type record struct {
	table *table
	row   int
	texts map[Column]string
}

// formulaError is what spreadsheets show, in several languages, for a formula that failed.
var formulaError = regexp.MustCompile(`^(#(N/A|GETTING_DATA|NV|N/D|¡?(DIV/0|REF|VALUE|VALEUR|VALOR|NUM|NULL|SPILL|CALC|FIELD|BLOCKED|CONNECT|BUSY|UNKNOWN|EXTERNAL|PYTHON|ERROR|WERT|BEZUG|ZAHL)!|¿?(NAME|NOM|NOMBRE)\?)|Err:\d{3})$`)

func newRecord(t *table, from row) *record {
	r := &record{t, from.number, make(map[Column]string, len(from.cells))}
	for _, c := range slices.Concat(from.cells, from.continued) {
		for _, column := range t.covered(c) {
			r.addCell(column, c)
		}
	}
	return r
}

// freeText are the columns in which a dash is kept as typed. In any other column a dash is an empty cell.
var freeText = []Column{Name, Player, ID, Notes, Briefing, Cause, Reason, SideColumn(rules.Actor, "action"), SideColumn(rules.Opponent, "action")}

func isDash(text string) bool {
	const longest = len("———")
	return len(text) <= longest && (strings.Trim(plain.Key(text), "-") == "" || strings.EqualFold(text, "n/a"))
}

// isNone reports whether a cell says that a list is empty.
func isNone(text string) bool { return strings.EqualFold(strings.TrimSuffix(text, "."), "none") }

// addCell adds a cell's text to a column of the record. A list can have several cells.
func (r *record) addCell(column Column, c cell) {
	text := unescapeFormula(c.text)
	switch trait := r.table.traitNames[c.index]; {
	case len(r.texts[column])+len(text) > maxCellSize:
		r.fail(column, "the text is far too long: shorten it")
	case c.text == noResult:
		r.fail(column, "the formula was saved without its result: open the workbook in a spreadsheet and save it again")
	case c.kind == errorCell, formulaError.MatchString(c.text):
		r.fail(column, "the cell shows the error %.30s: mend its formula, or type the value", c.text)
	case c.kind == dateCell && !slices.Contains([]Column{When, day, Notes, Briefing, Cause, Reason}, column):
		r.fail(column, "the spreadsheet has turned this into the date %.30s: format the column as text, and type it again", c.text)
	case c.mergedRight > 0 && column == Name && len(r.table.covered(c)) > 1:
		r.fail(column, "the cell is merged with another column's, so it may not be the character's name: unmerge it")
	case isDash(text) && !slices.Contains(freeText, column):
	case slices.Contains(r.table.layout.lists, column) && isNone(text):
	case trait != "":
		r.texts[column] += "\n" + quote(trait) + " " + text
	case r.texts[column] != "":
		r.texts[column] += "\n" + text
	default:
		r.texts[column] = text
	}
}

// unescapeFormula is the inverse of [escapeFormula].
func unescapeFormula(text string) string {
	if looksLikeFormula(text) {
		return strings.TrimPrefix(text, "'")
	}
	return text
}

func (r *record) fail(c Column, format string, args ...any) {
	r.table.fail(r.row, r.table.Heading(c), format, args...)
}

func (r *record) warn(c Column, format string, args ...any) {
	r.table.warn(r.row, r.table.Heading(c), format, args...)
}

func (r *record) filled(c Column) bool      { return r.texts[c] != "" }
func (r *record) multiline(c Column) string { return tidy(r.texts[c]) }

// line reads a cell that holds a name or a few words.
func (r *record) line(c Column) string {
	text := oneLine(r.texts[c])
	if utf8.RuneCountInString(text) > maxLineLength {
		r.fail(c, "the text is far too long: shorten it")
		text = shorten(text, maxLineLength)
		r.texts[c] = text // so that it is reported once
	}
	return text
}

// parse reads a cell with read. An empty cell gives the zero value.
func parse[T any](r *record, c Column, read func(string) (T, error)) T {
	var value T
	if text := r.multiline(c); text != "" {
		var err error
		if value, err = read(text); err != nil {
			r.fail(c, "%v", err)
		}
	}
	return value
}

// parseIfFilled is like [parse], but returns nil for an empty cell.
func parseIfFilled[T any](r *record, c Column, read func(string) (T, error)) *T {
	if !r.filled(c) {
		return nil
	}
	return new(parse(r, c, read))
}

// ifHasColumn returns value, or nil if the file lacks the column.
func ifHasColumn[T any](r *record, c Column, value T) *T {
	if !r.table.has(c) {
		return nil
	}
	return &value
}

var (
	decimal   = regexp.MustCompile(`^[+-]?\d+([.,]\d*)?(e[+-]?\d{1,2})?$`)
	thousands = regexp.MustCompile(`^[1-9]\d{0,2}[.,]\d{3}$`)
)

// parseWhole reads a whole number from 0 up, however a spreadsheet wrote it.
func parseWhole(text string) (int, error) {
	numeral := plain.Digits(plain.Key(text))
	if thousands.MatchString(numeral) {
		return 0, fmt.Errorf("%q could have decimals or thousands: write a whole number with digits only", text)
	}
	n, err := strconv.ParseFloat(strings.Replace(numeral, ",", ".", 1), 64)
	switch {
	case err != nil || !decimal.MatchString(numeral):
		return 0, fmt.Errorf("%.60q is not a number: write a whole number with digits only", text)
	case n < 0 || n != math.Trunc(n):
		return 0, fmt.Errorf("%.60q is not a whole number from 0 up: write one that is", text)
	case n > math.MaxInt32:
		return 0, fmt.Errorf("%.60q is too large: write a smaller number", text)
	}
	return int(n), nil
}

// ParseSerial reads the number of a badge or a slip: 12, 012, 12.0, #12 or no. 12.
func ParseSerial(text string) (int, error) {
	n, err := parseWhole(text)
	if labelled, labelErr := parseWhole(plain.Numeral(text)); labelErr == nil {
		n, err = labelled, nil
	}
	if err == nil && n == 0 {
		return 0, fmt.Errorf("%.60q is too small: these numbers start at 1", text)
	}
	return n, err
}

var yesOrNo = newVocabulary(map[bool]string{
	true:  "yes y true t x ja j wahr waar oui vrai si sí sì verdadero vero sim",
	false: "no n false f nein nee falsch onwaar non faux falso não",
})

func parseYesNo(text string) (bool, error) {
	if yes, known := yesOrNo[keyword(text)]; known {
		return yes, nil
	}
	if n, err := parseWhole(text); err == nil && n <= 1 {
		return n == 1, nil
	}
	switch strings.TrimSuffix(text, "\uFE0F") {
	case "✓", "✔", "☑", "✅", "☒", "×":
		return true, nil
	case "☐":
		return false, nil
	}
	return false, fmt.Errorf("%.60q is neither yes nor no: write one of them", text)
}

// oneOf returns a function that reads one of v's words. expected completes its error: "… is not an attribute".
func oneOf[T comparable](v vocabulary[T], expected string) func(string) (T, error) {
	return func(text string) (T, error) {
		meaning, known := v[keyword(text)]
		if !known {
			return meaning, fmt.Errorf("%.60q is not %s", text, expected)
		}
		return meaning, nil
	}
}
