package gm

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"larpledger/api/commands/imports"
	"larpledger/api/commands/spreadsheet"
	"larpledger/api/pages"
	"larpledger/events/secrets"
	"larpledger/projections/problem"
)

// The fields in which the pages about a file carry the GM's choices. Hidden fields have the choices
// that the page was made with. A list sends a new choice, and nothing while it is left as it was.
const (
	columnField    = "column" // HEADING:FIELD
	newColumnField = "new_column"
	rowField       = "row" // ROW:WHO, as in [imports.RowChoices]; with no WHO, the row is matched as usual
	newRowField    = "new_row"

	previewedField = "previewed" // the hidden fields have all the choices, so that none is recalled
	endLoginField  = "end_login"
)

// filledIn returns the values of some repeated fields, other than empty ones.
func filledIn(r *pages.Request, fields ...string) (values []string) {
	for _, field := range fields {
		values = append(values, r.Fields.List(field)...)
	}
	return slices.DeleteFunc(values, func(value string) bool { return value == "" })
}

func hasNewChoices(r *pages.Request) bool { return len(filledIn(r, newColumnField, newRowField)) > 0 }

func rowChoice(row int, who string) string { return fmt.Sprint(row, ":", who) }

func readRowChoices(r *pages.Request) imports.RowChoices {
	choices := imports.RowChoices{}
	for _, choice := range filledIn(r, rowField, newRowField) {
		number, who, _ := strings.Cut(choice, ":")
		row, _ := strconv.Atoi(number) // no row has the number 0
		if choices[row] = who; who == "" {
			delete(choices, row)
		}
	}
	return choices
}

// readColumnChoices returns the choices that a page sent or, for a file that has had no preview, those of the game's earlier imports.
func readColumnChoices(r *pages.Request, kind string) ([]spreadsheet.Choice, error) {
	sent := spreadsheet.ParseChoices(filledIn(r, columnField, newColumnField))
	if r.Fields.Has(previewedField) {
		return sent, nil
	}
	remembered, err := storedColumns(r).Load(r.Context())
	return append(remembered[kind], sent...), problem.OfStore(err)
}

// rememberedColumns are the choices of a game's imports, oldest first, by the kind of file.
type rememberedColumns map[string][]spreadsheet.Choice

// mostRemembered is how many headings are remembered for each kind of file.
const mostRemembered = 500

func storedColumns(r *pages.Request) secrets.Value[rememberedColumns] {
	return secrets.Value[rememberedColumns]{Store: r.Site.Engine.Store, Key: secrets.ColumnsKey(r.Game.ID)}
}

// rememberColumns keeps the choices with which a file was imported, for the game's next file of that kind.
func rememberColumns(r *pages.Request, kind string, choices []spreadsheet.Choice) error {
	if len(choices) == 0 {
		return nil
	}
	return secrets.ReviseMap(r.Context(), storedColumns(r), func(remembered rememberedColumns) {
		kept := remembered[kind]
		for _, choice := range choices {
			choice.Remembered = true
			kept = append(slices.DeleteFunc(kept, func(old spreadsheet.Choice) bool { return old.Heading == choice.Heading }), choice)
		}
		remembered[kind] = kept[max(len(kept)-mostRemembered, 0):]
	})
}

// choicesIn returns the choices that gave columns their fields.
func choicesIn(columns []spreadsheet.FileColumn) (choices []spreadsheet.Choice) {
	for _, c := range columns {
		if c.Chosen && !c.Unclear {
			choices = append(choices, spreadsheet.Choice{Heading: c.Heading, Field: c.Field})
		}
	}
	return choices
}
