package spreadsheet

import (
	"archive/zip"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/xuri/excelize/v2"

	"larpledger/events"
	"larpledger/rules/sop"
)

func must(tb testing.TB, errs ...error) {
	tb.Helper()
	if err := errors.Join(errs...); err != nil {
		tb.Fatal(err)
	}
}

// zipOf takes each part's name and then its content.
func zipOf(tb testing.TB, parts ...string) string {
	tb.Helper()
	var file strings.Builder
	archive := zip.NewWriter(&file)
	for i := 0; i < len(parts); i += 2 {
		w, err := archive.Create(parts[i])
		must(tb, err)
		_, err = io.WriteString(w, parts[i+1])
		must(tb, err)
	}
	must(tb, archive.Close())
	return file.String()
}

const (
	mainNamespace  = ` xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"`
	linksNamespace = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
)

// A rawBook is a workbook with one sheet, written as XML. Each field is the content of an element.
type rawBook struct {
	rows, afterRows, sharedStrings, styles string
	moreSheets, moreLinks                  string
}

// parts returns each part's name and then its content.
func (b rawBook) parts() []string {
	links := func(kind, target, more string) string {
		return `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">` +
			`<Relationship Id="1" Type="` + linksNamespace + "/" + kind + `" Target="` + target + `"/>` + more + `</Relationships>`
	}
	return []string{
		"_rels/.rels", links("officeDocument", "xl/workbook22.xml", b.moreLinks),
		"xl/workbook22.xml", `<workbook` + mainNamespace + ` xmlns:r="` + linksNamespace + `"><sheets><sheet name="A" r:id="1"/>` + b.moreSheets + `</sheets></workbook>`,
		"xl/_rels/workbook22.xml.rels", links("worksheet", "/xl/A.xml", b.moreLinks),
		"xl/A.xml", "<worksheet" + mainNamespace + "><sheetData>" + b.rows + "</sheetData>" + b.afterRows + "</worksheet>",
		"xl/sharedStrings.xml", "<sst" + mainNamespace + ">" + b.sharedStrings + "</sst>",
		"xl/styles.xml", "<styleSheet" + mainNamespace + ">" + b.styles + "</styleSheet>",
	}
}

func (b rawBook) zip(tb testing.TB) string {
	tb.Helper()
	return zipOf(tb, b.parts()...)
}

func rawWorkbook(tb testing.TB, rows, sharedStrings string) string {
	tb.Helper()
	return rawBook{rows: rows, sharedStrings: sharedStrings}.zip(tb)
}

func mergesOf(ranges ...string) string {
	return `<mergeCells><mergeCell ref="` + strings.Join(ranges, `"/><mergeCell ref="`) + `"/></mergeCells>`
}

func saved(t *testing.T, book *excelize.File) string {
	t.Helper()
	file, err := book.WriteToBuffer()
	must(t, err, book.Close())
	return file.String()
}

func TestWorkbookGivesTheSameRoster(t *testing.T) {
	book := excelize.NewFile()
	_, err := book.NewSheet("Cast")
	must(t, err,
		book.SetSheetRow("Sheet1", "A1", &[]string{"Name", "Email"}),
		book.SetCellStr("Cast", "A1", "Harbour Con"),
		book.SetSheetRow("Cast", "B3", &[]string{"Name", "Player", "Badge", "War", "Str", "End", "Psy", "Human", "Notes"}),
		book.SetSheetCol("Cast", "B4", &[]string{"Joey", "Sal", "", "The Golem"}),
		book.SetCellRichText("Cast", "B6", []excelize.RichTextRun{{Text: "Zoë "}, {Text: "d'Arc", Font: &excelize.Font{Bold: true}}}),
		book.SetSheetRow("Cast", "D4", &[]float64{11, 0, 3.0000000000000004, 2, 0}),
		book.SetSheetRow("Cast", "D5", &[]int{12, 2, 1, 2, 0}),
		book.SetSheetRow("Cast", "D6", &[]string{"13", "1", "", "1", "3", "yes", "Owes Sal, and knows it"}),
		book.SetSheetRow("Cast", "D7", &[]int{90, 1, 12, 21, 0}),
		book.SetCellBool("Cast", "I7", false),
	)
	roster := goodRoster(t, saved(t, book), events.SOP)
	if diff := cmp.Diff(sampleCast(), roster.Characters, anyRow); diff != "" {
		t.Error(diff)
	}
	wantRemarks(t, roster.Warnings, `only the sheet "Cast" was read, not "Sheet1"`, "row 6, column Str:")
}

func TestTwoRostersInOneWorkbook(t *testing.T) {
	build := func(showOld bool) string {
		book := excelize.NewFile()
		_, err := book.NewSheet("Old")
		must(t, err,
			book.SetSheetCol("Sheet1", "A1", &[]string{"Name", "Sal"}),
			book.SetSheetCol("Old", "A1", &[]string{"Name", "Sally"}),
			book.SetSheetVisible("Old", showOld))
		return saved(t, book)
	}
	if _, err := ReadRoster([]byte(build(true)), events.SOP, sop.Rulebook); err == nil || !strings.Contains(err.Error(), `"Sheet1" and "Old"`) {
		t.Errorf("got %v, want both sheets named", err)
	}
	if got := goodRoster(t, build(false), events.SOP).Characters; len(got) != 1 || got[0].Name != "Sal" {
		t.Errorf("with the other sheet hidden, got %+v", got)
	}
}

func TestCellsThatAreNotWhatWasTyped(t *testing.T) {
	book := excelize.NewFile()
	must(t,
		book.SetSheetCol("Sheet1", "A1", &[]string{"Name", "Joey", "Sal"}),
		book.SetCellStr("Sheet1", "B1", "Badge"),
		book.SetCellValue("Sheet1", "B2", time.Date(2026, 1, 2, 0, 0, 0, 0, time.UTC)),
		book.SetCellFormula("Sheet1", "B3", "1+1"))
	roster, err := ReadRoster([]byte(saved(t, book)), events.SOP, sop.Rulebook)
	must(t, err)
	wantRemarks(t, roster.Errors,
		"row 2, column Badge: the spreadsheet has turned this into the date 2026-01-02",
		"row 3, column Badge: the formula was saved without its result")
}

func TestDateCells(t *testing.T) {
	for _, in1904 := range []bool{false, true} {
		book := excelize.NewFile()
		must(t, book.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: &in1904}))
		clock, err := book.NewStyle(&excelize.Style{CustomNumFmt: new(`[$-409]h:mm\ AM/PM`)})
		must(t, err,
			book.SetSheetRow("Sheet1", "A1", &[]string{"Slip", "Character", "Damage", "Date", "Time"}),
			book.SetSheetRow("Sheet1", "A2", &[]int{1, 12, 1}),
			book.SetCellValue("Sheet1", "E2", time.Date(2026, 10, 31, 14, 5, 0, 0, time.UTC)),
			book.SetSheetRow("Sheet1", "A3", &[]int{2, 12, 1}),
			book.SetCellValue("Sheet1", "D3", time.Date(2026, 10, 31, 0, 0, 0, 0, time.UTC)),
			book.SetCellValue("Sheet1", "E3", (14*60+5)/1440.0),
			book.SetCellStyle("Sheet1", "E3", "E3", clock))
		slips := goodSlips(t, saved(t, book), events.SOP)
		for _, slip := range slips {
			if got := weekend(t).format(slip.When); got != "Sat 31 Oct 2026 14:05 EDT" || len(slips) != 2 {
				t.Errorf("1904 %t: slip %d of %d is at %s", in1904, slip.Number, len(slips), got)
			}
		}
	}
}

func TestWorkbookAsOtherProgramsWriteIt(t *testing.T) {
	file := rawWorkbook(t,
		`<row><c t="inlineStr"><is><t>Name</t></is></c><c t="str"><f>"Notes"</f><v>Notes</v></c></row>
		 <row r="1048576"><c t="s"><v>0</v></c><c t="s"><v>1</v></c><c r="XFD1048576"><v>1</v></c></row>`,
		`<si><t>山田</t><rPh><t>ヤマダ</t></rPh></si><si><t>a_x000D_
b _x005F_x000D_</t></si>`)
	want := []Character{{Row: 1048576, Name: "山田", Notes: new("a\nb _x000D_")}}
	roster := goodRoster(t, file, events.SOP)
	if diff := cmp.Diff(want, roster.Characters); diff != "" {
		t.Error(diff)
	}
	wantRemarks(t, roster.Warnings, "row 1048576, column XFD: cells with no heading")
}

func TestBlankCellsThatOnlyHoldAStyle(t *testing.T) {
	rows := textRows("Name")
	for number := 2; number <= 1000; number++ {
		rows += fmt.Sprintf(`<row r="%[1]d"><c r="A%[1]d" t="s"><v>0</v></c><c r="XFD%[1]d" s="1"/></row>`, number)
	}
	rows += `<row r="1048575"><c r="XFD1048575" s="1"></c></row><row r="1048576" ht="12"/>`
	if got := goodRoster(t, rawWorkbook(t, rows, `<si><t>Guard</t></si>`), events.SOP).Characters; len(got) != 999 {
		t.Errorf("got %d characters", len(got))
	}
}

func TestASheetThatIsAChartIsPassedOver(t *testing.T) {
	book := excelize.NewFile()
	must(t,
		book.SetSheetCol("Sheet1", "A1", &[]string{"Name", "Sal"}),
		book.AddChartSheet("Chart", &excelize.Chart{Type: excelize.Col, Series: []excelize.ChartSeries{{Values: "Sheet1!$A$1:$A$2"}}}))
	if got := goodRoster(t, saved(t, book), events.SOP).Characters; len(got) != 1 {
		t.Errorf("got %+v", got)
	}
}

func TestBrokenWorkbookIsNotHalfRead(t *testing.T) {
	const header, name = `<row><c t="s"><v>0</v></c></row>`, `<si><t>Name</t></si>`
	whole := rawBook{rows: header, sharedStrings: name}.parts()
	for fault, file := range map[string]string{
		"an open tag":          rawWorkbook(t, header+`<row><c></row>`, name),
		"a missing string":     rawWorkbook(t, header+`<row><c t="s"><v>7</v></c></row>`, name),
		"rows out of order":    rawWorkbook(t, header+`<row r="1"/>`, name),
		"a cell in no row":     rawWorkbook(t, header+`<c r="XFD2"><v>1</v></c>`, name),
		"a cell of other rows": rawWorkbook(t, header+`<row><c r="XFD9"><v>1</v></c></row>`, name),
		"a row past the last":  rawWorkbook(t, header+`<row r="2000000000"><c><v>1</v></c></row>`, name),
		"a wrong checksum":     strings.ReplaceAll(zipOf(t, whole...), checksumOf(whole[7]), "1234"),
		"no list of sheets":    zipOf(t, whole[6:]...),
	} {
		if _, err := ReadRoster([]byte(file), events.SOP, sop.Rulebook); err == nil || !strings.Contains(err.Error(), "damaged") {
			t.Errorf("%s: got %v", fault, err)
		}
	}
}

func checksumOf(part string) string {
	return string(binary.LittleEndian.AppendUint32(nil, crc32.ChecksumIEEE([]byte(part))))
}

func TestAWorkbookWithAPasswordIsNotOpened(t *testing.T) {
	var file strings.Builder
	must(t, excelize.NewFile().Write(&file, excelize.Options{Password: "secret"}))
	if _, err := ReadRoster([]byte(file.String()), events.SOP, sop.Rulebook); err == nil || !strings.Contains(err.Error(), "remove any password") {
		t.Errorf("got %v", err)
	}
}
