package spreadsheet

import (
	"slices"
	"testing"

	"larpledger/events"
	"larpledger/rules/sop"
)

func withMagic() sop.House {
	house := sop.Rulebook
	house.Attributes = append(slices.Clip(house.Attributes), sop.Named{ID: "mojo", Name: "Sorcery", Own: true})
	return house
}

func TestARememberedChoiceOfARenamedAttributeIsForgotten(t *testing.T) {
	roster, err := ReadRoster([]byte("Name,Zauber\nMira,2\n"), events.SOP, withMagic(), Choice{Heading: "Zauber", Field: "Magic", Remembered: true})
	if err != nil {
		t.Fatal(err)
	}
	wantRemarks(t, roster.Warnings, `row 1, column Zauber: the column "Zauber" is not one`)
}

func TestACellNamesAnAttributeByItsNameOrID(t *testing.T) {
	parse := attributeParser(withMagic())
	for cell, want := range map[string]sop.Attribute{"sorcery": "mojo", "Mojo": "mojo", "WF": sop.Warfare, "str.": sop.Strength, "magic": ""} {
		if got, err := parse(cell); got != want || (err == nil) != (want != "") {
			t.Errorf("%q is read as %q, %v; want %q", cell, got, err, want)
		}
	}
}
