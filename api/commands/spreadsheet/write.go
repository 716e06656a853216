package spreadsheet

import (
	"bytes"
	"encoding/csv"
	"strings"
)

// ByteOrderMark makes Excel read the CSV file after it as UTF-8. It suits a
// download for a person, and trips up many programs.
const ByteOrderMark = "\uFEFF"

// CSV returns rows as UTF-8 with commas. A cell that a spreadsheet would run
// as a formula gets a leading apostrophe.
func CSV(rows ...[]string) []byte {
	var file bytes.Buffer
	w := csv.NewWriter(&file)
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, text := range row {
			cells[i] = escapeFormula(text)
		}
		_ = w.Write(cells) // a Buffer takes every write
	}
	w.Flush()
	return file.Bytes()
}

func escapeFormula(text string) string {
	if looksLikeFormula(text) {
		return "'" + text
	}
	return text
}

// looksLikeFormula ignores leading apostrophes. So text such as '=x is escaped too,
// and keeps its own apostrophe when it is read back.
func looksLikeFormula(text string) bool {
	return strings.IndexAny(strings.TrimLeft(text, "'"), "=+-@\t\r") == 0
}
