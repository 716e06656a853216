// Package spreadsheet reads rosters and paper slips from files as people save
// them, and writes CSV. It knows nothing of a game's state.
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
			cells[i] = defuse(text)
		}
		_ = w.Write(cells) // a Buffer takes every write
	}
	w.Flush()
	return file.Bytes()
}

func defuse(text string) string {
	if looksLikeFormula(text) {
		return "'" + text
	}
	return text
}

// looksLikeFormula sees past apostrophes, so that text which had one of its
// own can be told from text that was given one.
func looksLikeFormula(text string) bool {
	return strings.IndexAny(strings.TrimLeft(text, "'"), "=+-@\t\r") == 0
}
