package spreadsheet

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf16"
)

// Workbooks are streamed here because excelize cannot be held to a budget: it
// pads each row to its last cell, copies a shared string for each use, and
// takes broken XML for the end of the sheet.

const (
	maxParts       = 10_000
	maxSheets      = 200
	maxXMLElements = 1_500_000
	maxXMLDepth    = 64
	maxXMLToken    = 1 << 20
)

var errUnpacksTooFar = fmt.Errorf("%w: it unpacks to far more than a roster or slips need; copy the filled rows into a new workbook, or save it as CSV UTF-8", ErrTooLarge)

// A workbook is an .xlsx file being read.
type workbook struct {
	parts     map[string]*zip.File // by path, in lower case
	main      string               // the path of the part that lists the sheets
	unpacked  uint64
	mergeWork int
	elements  int
	left      *allowance
	epoch     time.Time
	strings   []string
	styles    []dateStyle
}

// A link leads from one part of a workbook to another.
type link struct{ kind, part string }

type sheetLink struct{ name, id string }

func readWorkbook(file []byte) ([]grid, error) {
	w, err := openWorkbook(file)
	if err != nil {
		return nil, err
	}
	grids, err := w.read()
	if err != nil && !errors.Is(err, ErrTooLarge) {
		return nil, errDamaged(err)
	}
	return grids, err
}

func errDamaged(cause error) error {
	return fmt.Errorf("the workbook is damaged or was cut short (%.100s): open it and save it again", cause.Error())
}

// mainPart is where the main part is, unless the archive says otherwise.
const mainPart = "xl/workbook.xml"

func openWorkbook(file []byte) (*workbook, error) {
	archive, err := zip.NewReader(bytes.NewReader(file), int64(len(file)))
	if err != nil {
		return nil, errDamaged(err)
	}
	if len(archive.File) > maxParts {
		return nil, errUnpacksTooFar
	}
	w := &workbook{parts: map[string]*zip.File{}, left: newAllowance(), epoch: epoch1900}
	var size uint64 // archive/zip refuses to unpack more than a part declares
	for _, part := range archive.File {
		w.parts[strings.ToLower(strings.ReplaceAll(part.Name, `\`, "/"))] = part
		size += min(part.UncompressedSize64, maxUnpacked+1)
	}
	switch {
	case size > maxUnpacked:
		return nil, errUnpacksTooFar
	case w.parts["ppt/presentation.xml"] != nil:
		return nil, errForeign(aDocument)
	case w.parts["xl/workbook.bin"] != nil:
		return nil, errForeign("a binary .xlsb workbook: open it and " + saveAs)
	case w.parts["content.xml"] != nil:
		return nil, errForeign("an OpenDocument file, such as .ods: open it and " + saveAs)
	case w.parts["index/document.iwa"] != nil, w.parts["index.zip"] != nil:
		return nil, errForeign("a Numbers document: in Numbers choose File, Export To, Excel")
	case w.parts["word/document.xml"] != nil:
		return nil, errForeign(aDocument)
	}
	if w.main = w.findMainPart(); w.parts[w.main] == nil {
		return nil, errForeign(anArchive)
	}
	return w, nil
}

func (w *workbook) findMainPart() string {
	links, _ := w.readLinks("") // without them it may still be in its usual place
	for _, id := range slices.Sorted(maps.Keys(links)) {
		if l := links[id]; l.kind == "officeDocument" && w.parts[l.part] != nil {
			return l.part
		}
	}
	return mainPart
}

// read returns the sheets that are not hidden.
func (w *workbook) read() ([]grid, error) {
	sheets, err := w.readMainPart()
	if err != nil {
		return nil, err
	}
	links, err := w.readLinks(w.main)
	if err != nil {
		return nil, err
	}
	for _, l := range links {
		switch l.kind {
		case "sharedStrings":
			err = w.readStrings(l.part)
		case "styles":
			err = w.readStyles(l.part)
		}
		if err != nil {
			return nil, err
		}
	}
	var grids []grid
	for _, sheet := range sheets {
		if l := links[sheet.id]; l.kind == "worksheet" {
			s := sheetReader{workbook: w}
			if err := w.walk(l.part, s.visit); err != nil {
				return nil, err
			}
			grids = append(grids, grid{sheet.name, slices.DeleteFunc(s.rows, row.isCovered), w.epoch, s.hidden})
		}
	}
	return grids, nil
}

func (w *workbook) readMainPart() (sheets []sheetLink, err error) {
	err = w.walk(w.main, func(e *element) error {
		switch {
		case isTrue(e.attr("date1904")):
			w.epoch = epoch1904
		case e.name == "sheet" && (e.attr("state") == "" || e.attr("state") == "visible"):
			sheets = append(sheets, sheetLink{e.attr("name"), e.attr("id")})
		}
		if len(sheets) > maxSheets {
			return errUnpacksTooFar
		}
		return nil
	})
	return sheets, err
}

// readLinks returns a part's links by id, or for "" those of the archive.
func (w *workbook) readLinks(from string) (map[string]link, error) {
	links := map[string]link{}
	folder, name := path.Split(from)
	return links, w.walk(folder+"_rels/"+name+".rels", func(e *element) error {
		target, absolute := strings.CutPrefix(e.attr("Target"), "/")
		if !absolute {
			target = path.Join(folder, target)
		}
		links[e.attr("Id")] = link{path.Base(e.attr("Type")), strings.ToLower(target)}
		if len(links) > maxParts {
			return errUnpacksTooFar
		}
		return nil
	})
}

func (w *workbook) readStrings(part string) error {
	var text richText
	return w.walk(part, func(e *element) error {
		if text.visit(e); e.name == "si" {
			w.strings = append(w.strings, text.take())
		}
		if len(w.strings) > maxCells {
			return errUnpacksTooFar
		}
		return nil
	})
}

// richText gathers the runs of one string, without their phonetic guides.
type richText struct{ runs strings.Builder }

func (t *richText) visit(e *element) {
	if e.name == "t" && e.parent != "rPh" {
		t.runs.Write(e.text)
	}
}

func (t *richText) take() string {
	defer t.runs.Reset()
	return unescape(t.runs.String())
}

// escapes are how a workbook holds what XML cannot, in units of UTF-16: _x000D_.
var escapes = regexp.MustCompile(`(_x[0-9A-Fa-f]{4}_)+`)

func unescape(text string) string {
	if !strings.Contains(text, "_x") {
		return text
	}
	return escapes.ReplaceAllStringFunc(text, func(run string) string {
		var units []uint16
		for ; run != ""; run = run[len("_x000D_"):] {
			unit, _ := strconv.ParseUint(run[2:6], 16, 16) // the pattern admits only hex
			units = append(units, uint16(unit))
		}
		return string(utf16.Decode(units))
	})
}

// An element is an XML element that has just ended.
type element struct {
	name, parent string
	attrs        []xml.Attr
	text         []byte // since the last tag; valid only during the visit
}

func (e *element) attr(name string) string {
	for _, a := range e.attrs {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// walk visits each element of a part, children before their parent.
func (w *workbook) walk(name string, visit func(*element) error) error {
	part := w.parts[name]
	if part == nil {
		return fmt.Errorf("it lacks %s", name)
	}
	// Counted again, because many links can lead to one part.
	if w.unpacked += part.UncompressedSize64; w.unpacked > maxUnpacked {
		return errUnpacksTooFar
	}
	content, err := part.Open()
	if err != nil {
		return err
	}
	defer content.Close()

	limited := &io.LimitedReader{R: inUTF8(content)}
	decoder := xml.NewDecoder(limited)
	decoder.CharsetReader = func(charset string, decoded io.Reader) (io.Reader, error) {
		if !strings.HasPrefix(strings.ToLower(charset), "utf-16") {
			return nil, errors.New("a workbook is in UTF-8 or UTF-16")
		}
		return decoded, nil
	}
	open := []element{{}}
	var text []byte
	for {
		limited.N = maxXMLToken
		token, err := decoder.Token()
		switch {
		case limited.N == 0 || len(open) > maxXMLDepth || w.elements > maxXMLElements:
			return errUnpacksTooFar
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		}
		switch last := len(open) - 1; token := token.(type) {
		case xml.StartElement:
			w.elements++
			open, text = append(open, element{name: token.Name.Local, parent: open[last].name, attrs: token.Attr}), text[:0]
		case xml.CharData:
			text = append(text, token...)
		case xml.EndElement:
			open[last].text = text
			if err := visit(&open[last]); err != nil {
				return err
			}
			open, text = open[:last], text[:0]
		}
	}
}
