package spreadsheet

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/xuri/excelize/v2"
)

// oneWorkbook is held while a workbook is read, so that the limit on memory is for the whole program.
var oneWorkbook sync.Mutex

func errDamaged(cause error) error {
	return fmt.Errorf("the workbook is damaged or was cut short (%.100s): open it and save it again", cause.Error())
}

// readWorkbook returns the visible sheets of an .xlsx file.
func readWorkbook(file []byte) ([]sheet, error) {
	oneWorkbook.Lock()
	defer oneWorkbook.Unlock()
	checked, err := repack(file)
	if err != nil {
		return nil, err
	}
	sheets, err := readRepacked(checked)
	if err != nil && !errors.Is(err, ErrTooLarge) {
		return nil, errDamaged(err)
	}
	return sheets, err
}

// A workbook is an .xlsx file that is being read.
type workbook struct {
	file       *excelize.File
	date1904   bool
	dateStyles []dateStyle // by the number of a cell's style
	counter    cellCounter
}

func readRepacked(repacked []byte) (sheets []sheet, err error) {
	defer func() {
		if cause := recover(); cause != nil { // excelize panics at some malformed workbooks
			err = fmt.Errorf("%v", cause)
		}
	}()
	// With a lower UnzipXMLSizeLimit, excelize would put real names in temporary files.
	file, err := excelize.OpenReader(bytes.NewReader(repacked), excelize.Options{
		UnzipSizeLimit: maxUnpacked, UnzipXMLSizeLimit: maxUnpacked, RawCellValue: true,
	})
	if err != nil {
		return nil, err
	}
	defer file.Close()
	properties, err := file.GetWorkbookProps()
	if err != nil {
		return nil, err
	}
	w := &workbook{file: file, date1904: properties.Date1904 != nil && *properties.Date1904, dateStyles: dateStyles(file)}
	for _, name := range file.GetSheetList() {
		s, err := w.readSheet(name)
		if _, isChart := errors.AsType[excelize.ErrSheetNotExist](err); isChart { // repack keeps no sheet that is a chart
			continue
		} else if err != nil {
			return nil, err
		}
		sheets = append(sheets, s)
	}
	return sheets, nil
}

// readSheet returns a sheet as it is displayed. A hidden sheet has no rows.
func (w *workbook) readSheet(name string) (s sheet, err error) {
	s = sheet{name: name, date1904: w.date1904, hiddenColumns: map[int]bool{}}
	if visible, err := w.file.GetSheetVisible(name); err != nil || !visible {
		return s, err
	}
	defer w.forgetSheet()
	if s.rows, err = w.readRows(name); err != nil {
		return s, err
	}
	merges, err := w.file.GetMergeCells(name, true)
	if err != nil {
		return s, err
	}
	for i := range s.rows {
		if err := w.describeRow(&s, &s.rows[i]); err != nil {
			return s, err
		}
	}
	for _, merged := range merges {
		if err := s.merge(merged, &w.counter); err != nil {
			return s, err
		}
	}
	s.rows = slices.DeleteFunc(s.rows, row.hasOnlyCopies)
	return s, nil
}

// forgetSheet frees the sheet that was just read. A crafted workbook may list one sheet under many
// names, and it is then read only once.
func (w *workbook) forgetSheet() {
	for part := range w.file.Sheet.Range {
		w.file.Sheet.Delete(part)
		w.file.Pkg.Delete(part)
	}
}

// readRows returns the filled cells of a sheet, with their values as stored.
func (w *workbook) readRows(name string) (filled []row, err error) {
	rows, err := w.file.Rows(name)
	if err != nil {
		return nil, err
	}
	for number := 1; rows.Next(); number++ {
		values, err := rows.Columns()
		if err != nil {
			return nil, err
		}
		r := row{number: number}
		for index, value := range values {
			if err := w.counter.add(&r, index, value); err != nil {
				return nil, err
			}
		}
		if len(r.cells) > 0 {
			filled = append(filled, r)
		}
	}
	return filled, rows.Close()
}

// describeRow adds what the stored values do not tell: what is hidden, and what kind each cell is.
func (w *workbook) describeRow(s *sheet, r *row) error {
	visible, err := w.file.GetRowVisible(s.name, r.number)
	if err != nil {
		return err
	}
	r.hidden = !visible
	for i, c := range r.cells {
		column := columnLetters(c.index)
		visible, err := w.file.GetColVisible(s.name, column)
		if err != nil {
			return err
		}
		s.hiddenColumns[c.index] = !visible
		if r.cells[i].text, r.cells[i].kind, err = w.interpret(s.name, fmt.Sprint(column, r.number), c.text); err != nil {
			return err
		}
	}
	return nil
}
