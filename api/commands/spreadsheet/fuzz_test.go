package spreadsheet

import (
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"larpledger/events"
	"larpledger/rules/sop"
)

func checkRoster(t *testing.T, file string, ruleset events.Ruleset, choices ...Choice) {
	t.Helper()
	roster, err := ReadRoster([]byte(file), ruleset, sop.Rulebook, choices...)
	if err != nil {
		return
	}
	for _, c := range roster.Characters {
		if c.Row < 2 || c.Name == "" || !utf8.ValidString(c.Name) {
			t.Errorf("read %+v", c)
		}
	}
	for _, e := range roster.Errors {
		if e.Row < 1 || e.Message == "" {
			t.Errorf("reported %+v", e)
		}
	}
}

func FuzzRoster(f *testing.F) {
	for _, name := range []string{"roster.csv", "roster-excel-europe.csv", "roster-flip.csv"} {
		f.Add(sample(f, name))
	}
	f.Add("Name,What is your character's name?,Traits [Guns],Attributes [Strength]\nJo,Sal,3,-\nNPCs\n")
	f.Add("Rolle;Spieler;Werte;\n;;WAR;STR\nHaus;;;\n\"Der\" Graf;Uwe;2;1\n")
	f.Fuzz(func(t *testing.T, file string) {
		checkRoster(t, file, events.SOP, Choice{Heading: "Rolle", Field: Name}, Choice{"Name", Player, true})
		checkRoster(t, file, events.SOP)
		checkRoster(t, file, events.Flip)
	})
}

// FuzzWorkbook packs what it is given, because a changed archive fails its checksum.
func FuzzWorkbook(f *testing.F) {
	f.Add(`<row r="1"><c r="A1" t="s"><v>0</v></c></row><row><c s="1"><f>1</f><v>1.5</v></c></row>`, "",
		`<si><r><t>Name</t></r></si>`, `<numFmts><numFmt numFmtId="200" formatCode="h:mm"/></numFmts><cellXfs><xf/><xf numFmtId="200"/></cellXfs>`)
	f.Add(textRows("Name|Unlisted|Player", "Ann|yes", "Bob||_xD83D__xDE00_")+`<row hidden="1"><c t="e"><v>#N/A</v></c><c t="d"><v>T14:05</v></c></row>`,
		`<cols><col min="2" max="2" hidden="1"/></cols>`+mergesOf("B2:C3", "A3:A4"), "", "")
	f.Fuzz(func(t *testing.T, rows, afterRows, sharedStrings, styles string) {
		checkRoster(t, rawBook{rows: rows, afterRows: afterRows, sharedStrings: sharedStrings, styles: styles}.zip(t), events.Flip)
	})
}

func FuzzTime(f *testing.F) {
	for _, text := range []string{"Sat 14:05", "2:05 p.m. yesterday", "2026-10-31T14:05:00-04:00", "31/10/26 14.05", "Sun 1 Nov 01:30 EST", "46326.58"} {
		f.Add(text)
	}
	span := weekend(f)
	f.Fuzz(func(t *testing.T, text string) {
		if got, err := span.Moment(text); err == nil && (got.Before(span.From) || got.After(span.To)) {
			t.Errorf("read %v", got)
		}
	})
}

func FuzzSlips(f *testing.F) {
	f.Add(sample(f, "slips.csv"))
	f.Add("Slip,When,Actor,Difficulty,Coins\n1,31-Oct-26 2:05 pm,Mara,3,HT\n")
	f.Add("Slip,When,Actor,Dispute,Coins\n1,31-Oct-26 2:05 pm,Mara,Is it locked?,H\n")
	span := weekend(f)
	f.Fuzz(func(t *testing.T, file string) {
		for _, ruleset := range []events.Ruleset{events.SOP, events.Flip} {
			slips, err := ReadSlips([]byte(file), ruleset, sop.Rulebook, span)
			if err != nil {
				continue
			}
			for _, s := range slips.Slips {
				if s.Number < 1 || s.When.Before(span.From) || s.When.After(span.To) || (s.Contest == nil && s.Dispute == nil) == (s.Character == "") {
					t.Errorf("read %+v", s)
				}
			}
		}
	})
}

func FuzzNotation(f *testing.F) {
	f.Add(`Hacking 4; "Guns, big" (3)`)
	f.Add("Salve (white, heals 2): Closes; any wound\n“A (b)” [red]")
	f.Fuzz(func(t *testing.T, text string) {
		text = tidy(text)
		if traits, err := ParseTraits(text); err == nil {
			if again, err := ParseTraits(FormatTraits(traits)); err != nil || !cmp.Equal(traits, again) {
				t.Errorf("%v came back as %v, %v", traits, again, err)
			}
		}
		if powers, err := parsePowers(text); err == nil {
			if again, err := parsePowers(formatPowers(powers)); err != nil || !cmp.Equal(powers, again, cmpopts.EquateEmpty()) {
				t.Errorf("%v came back as %v, %v", powers, again, err)
			}
		}
	})
}
