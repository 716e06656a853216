package spreadsheet

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"larpledger/rules"
	"larpledger/rules/plain"
)

// maxCellSize is far above any text that a game takes, and bounds the work on a cell.
const maxCellSize = 1 << 20

// A record is one row, read by the meaning of its columns. A method that meets
// a bad cell reports it and returns a zero value.
type record struct {
	table *table
	row   int
	texts map[Column]string
}

// formulaError is what spreadsheets show, in several languages, for a formula that failed.
var formulaError = regexp.MustCompile(`^(#(N/A|GETTING_DATA|NV|N/D|¡?(DIV/0|REF|VALUE|VALEUR|VALOR|NUM|NULL|SPILL|CALC|FIELD|BLOCKED|CONNECT|BUSY|UNKNOWN|EXTERNAL|PYTHON|ERROR|WERT|BEZUG|ZAHL)!|¿?(NAME|NOM|NOMBRE)\?)|Err:\d{3})$`)

func newRecord(t *table, from row) *record {
	r := &record{t, from.number, make(map[Column]string, len(from.cells))}
	for _, c := range from.cells {
		for _, column := range t.covered(c) {
			r.take(column, c)
		}
	}
	return r
}

// freeText are the columns in which a dash is kept as typed. In any other it says "nothing".
var freeText = []Column{Name, Player, ID, Notes, Cause, Reason, SideColumn(rules.Actor, "action"), SideColumn(rules.Opponent, "action")}

func isDash(text string) bool {
	const longest = len("———")
	return len(text) <= longest && (strings.Trim(plain.Key(text), "-") == "" || strings.EqualFold(text, "n/a"))
}

// take adds a cell to what the record has in a column.
func (r *record) take(column Column, c cell) {
	text := rearm(c.text)
	switch item := r.table.items[c.index]; {
	case len(r.texts[column])+len(text) > maxCellSize:
		r.fail(column, "the text is far too long: shorten it")
	case c.kind == uncomputedCell:
		r.fail(column, "the formula was saved without its result: open the workbook in a spreadsheet and save it again")
	case c.kind == errorCell, formulaError.MatchString(c.text):
		r.fail(column, "the cell shows the error %.30s: mend its formula, or type the value", c.text)
	case c.kind == dateCell && !slices.Contains([]Column{When, day, Notes, Cause, Reason}, column):
		r.fail(column, "the spreadsheet has turned this into the date %.30s: format the column as text, and type it again", c.text)
	case c.across > 0 && column == Name && len(r.table.covered(c)) > 1:
		r.fail(column, "the cell is merged with another column's, so it may not be the character's name: unmerge it")
	case isDash(text) && !slices.Contains(freeText, column):
	case item != "":
		r.texts[column] += "\n" + quote(item) + " " + text
	case r.texts[column] != "":
		r.texts[column] += "\n" + text
	default:
		r.texts[column] = text
	}
}

// rearm is the inverse of [defuse].
func rearm(text string) string {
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

func (r *record) filled(c Column) bool  { return r.texts[c] != "" }
func (r *record) line(c Column) string  { return oneLine(r.texts[c]) }
func (r *record) prose(c Column) string { return tidy(r.texts[c]) }

// parse returns what read makes of a cell, or the zero value for an empty one.
func parse[T any](r *record, c Column, read func(string) (T, error)) T {
	var value T
	if text := r.prose(c); text != "" {
		var err error
		if value, err = read(text); err != nil {
			r.fail(c, "%v", err)
		}
	}
	return value
}

// ifFilled is like [parse], but returns nil for an empty cell.
func ifFilled[T any](r *record, c Column, read func(string) (T, error)) *T {
	if !r.filled(c) {
		return nil
	}
	return new(parse(r, c, read))
}

// ifPresent returns nil unless the file has the column.
func ifPresent[T any](r *record, c Column, value T) *T {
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
	if labelled, notEither := parseWhole(plain.Numeral(text)); notEither == nil {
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

// oneOf returns a reader of v's words. Its error says that the text is not what.
func oneOf[T comparable](v vocabulary[T], what string) func(string) (T, error) {
	return func(text string) (T, error) {
		meaning, known := v[keyword(text)]
		if !known {
			return meaning, fmt.Errorf("%.60q is not %s", text, what)
		}
		return meaning, nil
	}
}
