package spreadsheet

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
)

// excelize limits only the size of a workbook's XML. A file of 2 KB can still make it allocate
// gigabytes, because it fills in every empty cell to the left of a cell, and copies a shared string
// for each use. So it gets a copy of the workbook whose cost has been estimated first.
//
// A cost is about one byte of memory. Work that takes long, and little memory, is priced
// so that the whole of maxCost is a few seconds.
const (
	maxCost = 200 << 20

	byteCost     = 8       // a byte of XML, which is held in several copies
	linkCost     = 3000    // a byte in a list of links, which excelize searches for each link of each sheet
	partCost     = 100_000 // a part, however small
	sheetCost    = 1 << 20 // a sheet, however small
	tokenCost    = 16      // a tag, an attribute, or the text between two tags
	elementCost  = 500     // an element that is not a row, a cell or a value, such as a style
	valueCost    = 100     // an element that holds a cell's value
	rowSlotCost  = 120     // each row up to the last that is filled
	cellSlotCost = 300     // each cell up to the last that is filled in its row
)

var errWorkbookTooLarge = fmt.Errorf("%w: it holds far more than a roster or slips need; copy the filled cells into a new workbook, or save it as CSV UTF-8", ErrTooLarge)

// neededPart matches the names of the parts that hold cells, or lead to them. Pictures and charts are left out.
var neededPart = regexp.MustCompile(`(?i)^(_rels/\.rels|xl/(_rels/[^/]+\.rels|(worksheets/)?[^/]+\.xml))$`)

// formatsByPart are the other formats that are zip archives, by a part that each has.
var formatsByPart = map[string]string{
	"word/document.xml":    aDocument,
	"ppt/presentation.xml": aDocument,
	"xl/workbook.bin":      "a binary .xlsb workbook: open it and " + saveAs,
	"content.xml":          "an OpenDocument file, such as .ods: open it and " + saveAs,
	"index/document.iwa":   aNumbersFile,
	"index.zip":            aNumbersFile,
}

const aNumbersFile = "a Numbers document: in Numbers choose File, Export To, Excel"

// An estimate adds up what reading a workbook will cost.
type estimate struct {
	cost        int64
	stringCosts []int64       // of one use of each shared string
	stringUses  map[int]int64 // by the string's index
}

// repack returns a copy of a workbook that excelize can read within maxCost. The copy has
// only the parts that are needed, each as [copyPart] leaves it.
func repack(file []byte) ([]byte, error) {
	archive, err := zip.NewReader(bytes.NewReader(file), int64(len(file)))
	if err != nil {
		return nil, errDamaged(err)
	}
	var needed []*zip.File
	for _, part := range archive.File {
		part.Name = strings.ReplaceAll(part.Name, `\`, "/")
		if format := formatsByPart[strings.ToLower(part.Name)]; format != "" {
			return nil, errOtherFormat(format)
		}
		if neededPart.MatchString(part.Name) {
			needed = append(needed, part)
		}
	}
	if len(needed) == 0 {
		return nil, errOtherFormat(anArchive)
	}
	repacked, err := repackParts(needed)
	if err != nil && !errors.Is(err, ErrTooLarge) {
		return nil, errDamaged(err)
	}
	return repacked, err
}

func repackParts(parts []*zip.File) ([]byte, error) {
	var repacked bytes.Buffer
	archive, e := zip.NewWriter(&repacked), &estimate{stringUses: map[int]int64{}}
	for _, part := range parts {
		original, err := e.unpack(part)
		if err != nil {
			return nil, err
		}
		copied, err := copyPart(part.Name, original, e)
		if err != nil {
			return nil, err
		}
		w, err := archive.CreateHeader(&zip.FileHeader{Name: part.Name, Method: zip.Store})
		if err != nil {
			return nil, err
		}
		_, _ = w.Write(copied) // a Buffer takes every write
	}
	for index, uses := range e.stringUses {
		if index < 0 || index >= len(e.stringCosts) { // excelize would read an empty cell
			return nil, errors.New("the text of a cell is missing")
		}
		e.cost += uses * e.stringCosts[index]
	}
	if e.cost > maxCost {
		return nil, errWorkbookTooLarge
	}
	err := archive.Close()
	return repacked.Bytes(), err
}

// unpack returns a part's XML in UTF-8.
func (e *estimate) unpack(part *zip.File) ([]byte, error) {
	size := int64(min(part.UncompressedSize64, maxCost)) // archive/zip unpacks no more than a part declares
	if e.cost += partCost + size*byteCost; strings.HasSuffix(strings.ToLower(part.Name), ".rels") {
		e.cost += size * linkCost
	}
	if e.cost > maxCost {
		return nil, errWorkbookTooLarge
	}
	content, err := part.Open()
	if err != nil {
		return nil, err
	}
	defer content.Close()
	unpacked, err := io.ReadAll(content)
	if err != nil {
		return nil, err
	}
	return decode(unpacked, utf8Only)
}
