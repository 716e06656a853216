package spreadsheet

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
)

// dayZero is the date that programs give to a time of day that has none.
var dayZero = regexp.MustCompile(`^(1899-12-3[01]|1900-01-0[01]|1904-01-01)?T`)

// interpret returns the text and the kind of the cell at an address, such as B2, from its stored value.
func (w *workbook) interpret(sheetName, address, value string) (string, cellKind, error) {
	cellType, err := w.file.GetCellType(sheetName, address)
	switch cellType {
	case excelize.CellTypeError:
		return value, errorCell, err
	case excelize.CellTypeBool:
		return strconv.FormatBool(value == "1" || value == "true"), plainCell, err
	case excelize.CellTypeDate: // in ISO 8601. A workbook knows no time zones, so a final Z means nothing.
		return dayZero.ReplaceAllString(strings.TrimSuffix(value, "Z"), ""), dateCell, err
	}
	number, notNumber := strconv.ParseFloat(value, 64)
	if err != nil || notNumber != nil || cellType != excelize.CellTypeNumber && cellType != excelize.CellTypeUnset {
		return value, plainCell, err
	}
	style, err := w.file.GetCellStyle(sheetName, address)
	if style >= 0 && style < len(w.dateStyles) && w.dateStyles[style] != noDate && number >= 0 && number < 1e6 {
		return dateText(number, w.date1904, w.dateStyles[style]), dateCell, err
	}
	// A number is its value, and not the rounding that its style shows. Past 15 digits it is binary noise.
	return strconv.FormatFloat(number, 'g', 15, 64), plainCell, err
}

// A dateStyle says whether a number is shown as a date.
type dateStyle uint8

const (
	noDate dateStyle = iota
	dateOnly
	withClock
)

// dateText writes the date and the time that a spreadsheet stores as a number of days.
func dateText(days float64, date1904 bool, style dateStyle) string {
	t, _ := excelize.ExcelDateToTime(days, date1904) // it refuses only a negative number
	switch t = t.Round(time.Second); {
	case days < 1:
		return t.Format(time.TimeOnly)
	case days == math.Trunc(days) && style == dateOnly:
		return t.Format(time.DateOnly)
	}
	return t.Format(time.DateTime)
}

// dateStyles returns how each of a workbook's cell styles shows a number.
func dateStyles(file *excelize.File) (styles []dateStyle) {
	custom := map[int]dateStyle{}
	if formats := file.Styles.NumFmts; formats != nil {
		for _, format := range formats.NumFmt {
			custom[format.NumFmtID] = customDateStyle(format.FormatCode)
		}
	}
	if file.Styles.CellXfs == nil {
		return nil
	}
	for _, cellStyle := range file.Styles.CellXfs.Xf {
		id := 0
		if cellStyle.NumFmtID != nil {
			id = *cellStyle.NumFmtID
		}
		style, isCustom := custom[id]
		if !isCustom {
			style = builtInDateStyle(id)
		}
		styles = append(styles, style)
	}
	return styles
}

// builtInDateStyle follows ECMA-376 part 1, 18.8.30, with its East Asian formats.
func builtInDateStyle(id int) dateStyle {
	switch {
	case id >= 18 && id <= 22, id >= 32 && id <= 35, id >= 45 && id <= 47:
		return withClock
	case id >= 14 && id <= 17, id >= 27 && id <= 36, id >= 50 && id <= 58:
		return dateOnly
	}
	return noDate
}

// formatLiterals are the parts of a number format whose letters do not stand for parts of a date.
var formatLiterals = regexp.MustCompile(`"[^"]*"|\[[^\]]*\]|[\\_*].|general|standard`)

func customDateStyle(code string) dateStyle {
	code = strings.ToLower(code[:min(len(code), excelize.MaxFieldLength)])
	switch code = formatLiterals.ReplaceAllString(code, ""); {
	case strings.ContainsAny(code, "hs"):
		return withClock
	case strings.ContainsAny(code, "ymd"):
		return dateOnly
	}
	return noDate
}
