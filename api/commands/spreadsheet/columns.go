package spreadsheet

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
)

// This file settles which column of a file is read as what. Where that is unclear, it asks.

// A FileColumn is a column of a file, and what it is read as.
type FileColumn struct {
	Heading  string   // cut short if it is long, and with its column's letters if an earlier column has it too; "Column B" if there is none
	Field    Column   // or [PassOver]
	Examples []string // its first few cells
	Chosen   bool     // a [Choice] gave it its field
	Unclear  bool     // the file is not read until the GM has chosen its field

	Remembered Column // what was chosen for its heading in an earlier file, or ""
	Recalled   bool   // that earlier choice gave it its field

	cell cell // of its heading; with no text if it has none
}

// isSettled reports whether the column's field was chosen for this very file.
func (c *FileColumn) isSettled() bool { return c.Chosen && !c.Recalled }

// readHeader gives each column its field. rows are those below the header.
func (t *table) readHeader(rows []row) {
	t.listColumns(rows)
	t.applyChoices()
	if t.layout.fromForms {
		t.settleBareName(rows)
	}
	var otherHeading string
	for i := range t.Columns {
		c := &t.Columns[i]
		if !c.Chosen && t.layout.isSingle(c.Field) && t.findColumn(func(other FileColumn) bool { return other.Chosen && other.Field == c.Field }) != nil {
			c.Field = PassOver
		}
		if c.Field != PassOver {
			t.useColumn(c)
			continue
		}
		if c.cell.text == "" && !c.Chosen {
			continue // [table.readBody] warns of cells with no heading
		}
		if t.columns[c.cell.index] = ""; c.Chosen || c.Unclear {
			continue
		}
		t.warn(t.header.number, c.Heading, "the column %q is not one that this game reads, and was passed over", c.Heading)
		if t.layout.otherRuleset[headingKey(c.cell.text)] != "" {
			otherHeading = c.Heading
		}
	}
	t.checkRequired()
	if otherHeading != "" && !slices.ContainsFunc(t.layout.thisRuleset, t.has) {
		t.fail(t.header.number, otherHeading, "%q belongs to the other rule set, and there is no column %s: check the game, or start from its template", otherHeading, t.layout.thisRuleset[0])
	}
}

// isSingle reports whether only one column of a file can be read as a field.
func (l *layout) isSingle(field Column) bool {
	return field != PassOver && !slices.Contains(l.lists, field)
}

// listColumns lists the columns, each with the field that its heading means by itself.
func (t *table) listColumns(rows []row) {
	const examples = 3
	listed := map[string]bool{}
	for _, heading := range t.headingCells(rows) {
		c := FileColumn{Heading: cmp.Or(shorten(heading.text, 60), "Column "+columnLetters(heading.index)), Field: t.layout.column(heading.text), cell: heading}
		if listed[choiceKey(c.Heading)] {
			c.Heading += " (" + columnLetters(heading.index) + ")"
		}
		if listed[choiceKey(c.Heading)] = true; c.Field == "" {
			c.Field = PassOver
		}
		texts := c.textsIn(rows)
		for _, text := range texts[:min(len(texts), examples)] {
			c.Examples = append(c.Examples, shorten(text, 30))
		}
		t.Columns = append(t.Columns, c)
	}
}

// headingCells returns the header's cells, and an empty cell for each column that has no heading but is filled in the first few of rows.
func (t *table) headingCells(rows []row) []cell {
	cells, headed := slices.Clone(t.header.cells), map[int]bool{}
	for _, c := range cells {
		headed[c.index] = true
		for n := 1; n <= c.mergedRight && slices.Contains(t.layout.lists, t.layout.field(c.text)); n++ {
			headed[c.index+n] = true
		}
	}
	for _, r := range topRows(rows) {
		for _, c := range r.firstCells() {
			if !headed[c.index] && len(cells) < maxColumns && (r.width == 0 || c.index < t.header.width) {
				cells, headed[c.index] = append(cells, cell{index: c.index}), true
			}
		}
	}
	slices.SortFunc(cells, func(a, b cell) int { return cmp.Compare(a.index, b.index) })
	return cells
}

// shorten returns the start of a text, on one line.
func shorten(text string, length int) string { return oneLine(fmt.Sprintf("%.*s", length, text)) }

// textsIn returns what c holds in the first few of rows.
func (c *FileColumn) textsIn(rows []row) (texts []string) {
	for _, r := range topRows(rows) {
		if at, filled := r.find(c.cell.index); filled {
			texts = append(texts, r.cells[at].text)
		}
	}
	return texts
}

func (t *table) findColumn(wanted func(FileColumn) bool) *FileColumn {
	if at := slices.IndexFunc(t.Columns, wanted); at >= 0 {
		return &t.Columns[at]
	}
	return nil
}

func (t *table) applyChoices() {
	unused := maps.Clone(t.layout.chosen)
	choices := map[*FileColumn]Choice{}
	unchosen := map[Column]bool{} // the fields of the columns that have no choice
	for i := range t.Columns {
		c := &t.Columns[i]
		for _, key := range []string{choiceKey(c.cell.text), choiceKey(c.Heading)} {
			if choice, made := t.layout.chosen[key]; made {
				choices[c] = choice
				delete(unused, key)
			}
		}
		if choice := choices[c]; choice.Remembered {
			// Do not reuse the choice for a column of names, since a heading can mean characters in one file and players in the next.
			// Nor reuse it for a column with no heading, which can hold anything.
			if c.Remembered = choice.Field; c.Field == Name || c.Field == Player || c.cell.text == "" {
				delete(choices, c)
			}
		}
		if _, made := choices[c]; !made {
			unchosen[c.Field] = true
		}
	}
	for c, choice := range choices {
		if !choice.Remembered || !t.layout.isSingle(choice.Field) || !unchosen[choice.Field] {
			c.Field, c.Chosen, c.Recalled = choice.Field, true, choice.Remembered
		}
	}
	for _, key := range slices.Sorted(maps.Keys(unused)) {
		if choice := unused[key]; !choice.Remembered {
			t.fail(t.header.number, "", "no column is headed %.60q: write the heading as the file has it", choice.Heading)
		}
	}
}

// useColumn has c read as its field, or asks if an earlier column has that field.
func (t *table) useColumn(c *FileColumn) {
	t.columns[c.cell.index] = c.Field
	if _, trait := cutGridHeading(c.cell.text); c.Field == Traits {
		t.traitNames[c.cell.index] = trait
	}
	for n := 1; n <= c.cell.mergedRight && !t.layout.isSingle(c.Field); n++ {
		t.columns[c.cell.index+n] = c.Field
	}
	if !t.has(c.Field) {
		t.headings[c.Field] = c.Heading
	} else if t.layout.isSingle(c.Field) {
		first := t.findColumn(func(other FileColumn) bool { return other.Field == c.Field })
		first.Unclear, c.Unclear = true, true
		t.ask(c.Heading, "%q and %q both stand for %s: say which column is which", first.Heading, c.Heading, c.Field)
	}
}

func (t *table) checkRequired() {
	if len(t.headings) == 0 {
		t.ask("", "there is no header that this game knows: above the %s put a row that names the columns as the template does, such as %s; or, if this row has the headings, say which column is which",
			t.layout.rows, t.layout.required[0][0])
		return
	}
	for _, fields := range t.layout.required {
		if !slices.ContainsFunc(fields, t.has) {
			t.ask(string(fields[0]), "the header has no column %s: add it; or, if it has another heading, say which column is which", fields[0])
		}
	}
}

// ask adds an error that a [Choice] can mend.
func (t *table) ask(column, format string, args ...any) {
	t.Asks = true
	t.fail(t.header.number, column, format, args...)
}
