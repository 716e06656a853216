package spreadsheet

import (
	"cmp"
	"slices"

	"github.com/xuri/excelize/v2"
)

// merge makes a merged range read as it is displayed: its first cell covers
// the others, whatever they still hold. It adds no rows.
func (s *sheet) merge(merged excelize.MergeCell, counter *cellCounter) error {
	left, top, startErr := excelize.CellNameToCoordinates(merged.GetStartAxis())
	right, bottom, endErr := excelize.CellNameToCoordinates(merged.GetEndAxis())
	if err := cmp.Or(startErr, endErr); err != nil || right < left {
		return err
	}
	var shown cell
	first, _ := slices.BinarySearchFunc(s.rows, top, func(r row, number int) int { return cmp.Compare(r.number, number) })
	for i := first; i < len(s.rows) && s.rows[i].number <= bottom; i++ {
		r := &s.rows[i]
		start, found := r.find(left - 1) // excelize counts columns from 1
		end, _ := r.find(right)
		if r.number == top && found {
			shown = r.cells[start]
			shown.mergedRight = min(right-left, maxColumns)
		}
		r.cells = slices.Delete(r.cells, start, end)
		if shown.text != "" {
			if err := counter.count(shown.text); err != nil {
				return err
			}
			shown.mergedDown = r.number != top
			r.cells = slices.Insert(r.cells, start, shown)
		}
	}
	return nil
}

// find returns where in r.cells the cell of a column is, or would be.
func (r *row) find(index int) (at int, found bool) {
	return slices.BinarySearchFunc(r.cells, index, func(c cell, index int) int { return cmp.Compare(c.index, index) })
}

// hasOnlyCopies reports whether all that r shows belongs to merged cells in the rows above.
func (r row) hasOnlyCopies() bool {
	return !slices.ContainsFunc(r.cells, func(c cell) bool { return !c.mergedDown })
}
