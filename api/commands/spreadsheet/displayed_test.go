package spreadsheet

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/unicode"

	"larpledger/events"
	"larpledger/rules/flip"
	"larpledger/rules/sop"
)

// textRows writes rows of formulas' results, from cells with | between them.
func textRows(rows ...string) (xml string) {
	for _, r := range rows {
		xml += `<row><c t="str"><v>` + strings.ReplaceAll(r, "|", `</v></c><c t="str"><v>`) + `</v></c></row>`
	}
	return xml
}

func TestMergedAndHiddenCells(t *testing.T) {
	const sheet = "Sheet1"
	book := excelize.NewFile()
	must(t,
		book.SetSheetRow(sheet, "A1", &[]string{"Name", "Attributes", "", "Unlisted", "Notes"}),
		book.SetSheetRow(sheet, "B2", &[]string{"Strength", "Endurance"}),
		book.SetCellStr(sheet, "A3", "The harbour gang"),
		book.SetSheetRow(sheet, "A4", &[]string{"Spy", "2", "", "yes"}),
		book.SetSheetRow(sheet, "A5", &[]string{"Mole", "1", "3"}),
		book.SetSheetRow(sheet, "A6", &[]string{"Cut", "1", "1"}),
		book.SetRowVisible(sheet, 6, false), book.SetColVisible(sheet, "E", false),
	)
	for _, cells := range []string{"A1:A2", "B1:C1", "D1:D2", "E1:E2", "A3:E3", "B4:C4", "D4:D5", "A6:A7"} {
		from, to, _ := strings.Cut(cells, ":")
		must(t, book.MergeCell(sheet, from, to))
	}
	roster := goodRoster(t, saved(t, book), events.SOP)
	var got []string
	for _, c := range roster.Characters {
		got = append(got, fmt.Sprint(c.Name, " ", *c.Attributes.Strength, *c.Attributes.Endurance, *c.Unlisted))
	}
	if diff := cmp.Diff([]string{"Spy 2 2 true", "Mole 1 3 true", "Cut 1 1 false"}, got); diff != "" {
		t.Error(diff)
	}
	wantRemarks(t, roster.Warnings, "row 2, column Notes: the column is hidden", `row 3: the row says only "The harbour gang"`, "row 6: the row is hidden")
}

func TestAMergeCoversWhatLiesUnderIt(t *testing.T) {
	rows := textRows("Player|Name|Unlisted", "Al|Spy|yes", "Bo|Mole|no", "Jane Doe||no")
	roster, err := ReadRoster([]byte(rawBook{rows: rows, afterRows: mergesOf("C2:C3", "A4:B4")}.zip(t)), events.Flip, sop.Rulebook)
	must(t, err)
	wantRemarks(t, roster.Errors, "row 4, column Name: the cell is merged")
	if !*roster.Characters[1].Unlisted {
		t.Error("the Mole is listed")
	}
}

func TestErrorCellsAndEscapes(t *testing.T) {
	rows := textRows("Name|Notes", "Sal _xD83D__xDE00_|a_x000D_\nb") + `<row><c t="e"><v>#FELD!</v></c></row>` + textRows("#FIELD!")
	roster, err := ReadRoster([]byte(rawWorkbook(t, rows, "")), events.Flip, sop.Rulebook)
	must(t, err)
	wantRemarks(t, roster.Errors, "row 3, column Name: the cell shows the error #FELD!", "row 4, column Name: the cell shows the error #FIELD!")
	if diff := cmp.Diff([]Character{{Row: 2, Name: "Sal 😀", Notes: new("a\nb")}}, roster.Characters); diff != "" {
		t.Error(diff)
	}
}

func TestISODayBesideATime(t *testing.T) {
	for _, clock := range []string{"14:05:00", "T14:05:00", "1899-12-30T14:05:00.000Z"} {
		row := `<row><c><v>1</v></c><c><v>12</v></c><c><v>1</v></c><c t="d"><v>2026-10-31T00:00:00</v></c><c t="d"><v>` + clock + `</v></c></row>`
		slips := goodSlips(t, rawWorkbook(t, textRows("Slip|Character|Damage|Day|Time")+row, ""), events.SOP)
		if got := weekend(t).format(slips[0].When); got != "Sat 31 Oct 2026 14:05 EDT" {
			t.Errorf("%s was read as %s", clock, got)
		}
	}
}

func TestWorkbookInUTF16UnderAnotherName(t *testing.T) {
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		parts := rawBook{rows: textRows("Name", "Zoë 😀")}.parts()
		for i := 1; i < len(parts); i += 2 {
			parts[i] = encode(t, unicode.UTF16(order, unicode.UseBOM), `<?xml version="1.0" encoding="UTF-16"?>`+parts[i])
		}
		file := zipOf(t, parts...)
		if got := goodRoster(t, file, events.Flip).Characters; len(got) != 1 || got[0].Name != "Zoë 😀" {
			t.Errorf("got %+v", got)
		}
	}
}

func TestAFormsExport(t *testing.T) {
	for _, header := range []string{
		"Name,What is your character’s name?", "Name,Character name", "What's your full name?,Name of your character", "Your name,What is your character called?",
	} {
		file := "Timestamp," + header + ",Attributes [Strength],Attributes: Psyche (0-5)\n1/2/2026,Jane Doe,Sal,3,-\n"
		want := []Character{{Row: 2, Name: "Sal", Player: new("Jane Doe"), Attributes: events.SomeAttributes{Strength: new(3), Psyche: new(0)}}}
		if diff := cmp.Diff(want, goodRoster(t, file+file, events.SOP).Characters[:1]); diff != "" {
			t.Error(header, diff)
		}
	}
	roster, err := ReadRoster([]byte("Name,Which name will your character go by?\nJane Doe,Sal\n"), events.SOP, sop.Rulebook)
	must(t, err)
	wantRemarks(t, roster.Errors, `row 1, column Name: either this or "Which name will your character go by?"`)

	got := goodRoster(t, "Character,Your Traits [Hacking],\"Traits [Guns, big]\",Traits [Stealth]\nMara,4,1,-\n", events.Flip).Characters[0]
	if diff := cmp.Diff(&flip.Traits{"Hacking": 4, "Guns, big": 1}, got.Traits); diff != "" {
		t.Error(diff)
	}
}

func TestDashesAndSubheadings(t *testing.T) {
	roster := goodRoster(t, "Badge,Name,Str,Unlisted,Power cards,Notes\n–,Sal,-,n/a,-,-\n,NPCs,,FALSE,,\n-- Extras --,,,,,\n7,Crew,1,,,\n,A bystander,1,,,\n", events.SOP)
	if c := roster.Characters; len(c) != 4 || c[0].Badge != 0 || *c[0].Attributes.Strength != 0 || *c[0].Notes != "-" || c[0].MayBeHeading || !c[1].MayBeHeading || c[2].MayBeHeading {
		t.Errorf("got %+v", c)
	}
	wantRemarks(t, roster.Warnings, "row 4: the row says only", "row 2, column Str:", "row 3, column Str:")

	slips := goodSlips(t, "Slip,When,Actor,Actor weapon,Opponent,Opponent weapon,Character,Damage,Healing\nNo. 1,Sat 14:05,Joey,Unarmed,Sal,-,-,-,-\n2,Sat 14:05,-,-,-,-,Sal,2,-\n", events.SOP)
	want := &Contest{Actor: Side{Character: "Joey", Weapon: sop.Fists}, Opponent: Side{Character: "Sal"}}
	if diff := cmp.Diff(want, slips[0].Contest); diff != "" || *slips[1].Damage != 2 {
		t.Error(diff, slips[1])
	}
}
