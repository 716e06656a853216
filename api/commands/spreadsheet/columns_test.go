package spreadsheet

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"larpledger/events"
	"larpledger/rules/sop"
)

// readAs returns each column's field, with a question mark if the file is asked about there.
func readAs(t *testing.T, file string, choices ...Choice) string {
	t.Helper()
	roster, err := ReadRoster([]byte(file), events.SOP, sop.Rulebook, choices...)
	must(t, err)
	var fields []string
	for _, c := range roster.Columns {
		if fields = append(fields, string(c.Field)); c.Unclear {
			fields[len(fields)-1] = "?"
		}
	}
	if roster.Asks && len(roster.Characters) == 0 {
		fields = append(fields, "asks")
	} else if len(roster.Errors) > 0 {
		fields = append(fields, roster.Errors[0].Message)
	}
	return strings.Join(fields, " ")
}

func TestColumnsAreReadOrAskedAbout(t *testing.T) {
	const german, roles = "Besetzung\nRolle;Spieler;Stärke\nDer Graf;Uwe, der Große;1\n", "Name,Role,Str\nPat Lee,Lady Macbeth,3\n"
	for _, test := range []struct{ file, choices, want string }{
		{german, "", "- - - asks"},
		{german, "rolle:name|SPIELER:Player| Stärke : Strength", "Name Player Strength"},
		{german, "Rolle:Name|Rolle:Notes", "Notes - - asks"},
		{german, "Rolle:Name|Spieler:Name", "? ? - asks"},
		{german, "Rolle:Name|Spielerin:Player", `Name - - no column is headed "Spielerin": write the heading as the file has it`},
		{roles, "", "? ? Strength asks"},
		{roles, "Role:Name", "Player Name Strength"},
		{roles, "Role:Name|Name:-", "- Name Strength"},
		{roles, "Role:-", "Name - Strength"},
		{roles, "Name:Name", "Name - Strength"},
		{roles, "Name:Player", "Player - Strength asks"},
		{"Name,Rola postaci\nPat,Banquo\n", "", "? ? asks"},
		{"Name,Szerep\nPat Lee,Lady Macbeth\nSam Okafor,Banquo\n", "", "? ? asks"},
		{"Name,Szerep\nPat,Banquo\nSam,\nJo,\n", "", "? ? asks"},
		{"Name,Role,Player\nPat Lee,Banquo,\n", "", "? ? Player asks"},
		{"Name,Role,Player?\nPat Lee,Banquo,Yes\n", "", "? ? Player asks"},
		{"Player,,Role,Stats,\nName,Email,,STR,END\nPat Lee,P@example.org,Banquo,3,2\n", "", "? - ? Strength Endurance asks"},
		{"Name,,Str\nPat Lee,Banquo,3\n", "", "? ? Strength asks"},
		{"Name,,Str\nPat Lee,Banquo,3\n", "Column B:Name", "Player Name Strength"},
		{"Name,Assigned\nPat Lee,\"Banquo, a general in the king's army, who comes back as a ghost\"\n", "", "? ? asks"},
		{"Name,Player,Notes,Email,Paid,Timestamp\nOld Ben,,Owes Sal,Pat@example.org,Yes,1/2/2026 2:05 PM\n", "", "Name Player Notes - - -"},
		{"Name,Your name\nPat,Banquo\n", "", "? ? asks"},
		{"Name,Character\nPat,Banquo\n", "", "? ? asks"},
		{"Name,Player,Role\nBanquo,Pat Lee,Healer\n", "", "Name Player -"},
		{"Name,Faction,Shoe,Costume\nOld Ben,Red,44,a cloak\nLady Ada,Red,38,a hat\n", "", "Name - - -"},
		{"Character,Role\nPat Lee,Banquo\n", "Role:Name", "- Name"},
		{"Name,Name\nPat Lee,Banquo\n", "Name (B):Name", "- Name"},
		{"Wer: Figur\nBanquo\n", "Wer: Figur:Name", "Name"},
	} {
		choices := ParseChoices(strings.FieldsFunc(test.choices, func(r rune) bool { return r == '|' }))
		if got := readAs(t, test.file, choices...); got != test.want {
			t.Errorf("%q with %q is read as %q, want %q", test.file, test.choices, got, test.want)
		}
	}
	for _, bad := range []string{"Role", ":Name", "Role:", "Role:Traits", "Role:Nom"} {
		if _, err := ReadRoster([]byte(roles), events.SOP, sop.Rulebook, ParseChoices([]string{bad})...); !errors.Is(err, ErrChoice) {
			t.Errorf("%q: got %v", bad, err)
		}
	}
}

func TestRememberedChoicesAnswerNoQuestionAboutNames(t *testing.T) {
	for _, test := range []struct{ file, remembered, want string }{
		{"Role,Name\nBanquo,Pat\n", "Name:Player|Role:Name", "? ? asks"},
		{"Name,Player\nBanquo,Pat\n", "Name:Player|Role:Name", "Name Player"},
		{"Name,Player,Role\nBanquo,Pat,Soldier\n", "Name:Player|Role:Name", "Name Player -"},
		{"Character,Role\nBanquo,Healer\n", "Name:Player|Role:Name", "Name -"},
		{"Name,Str\nBanquo,1\n", "Name:Player|Role:Name", "? Strength asks"},
		{"Name,Part\nPat,Banquo\n", "Name:Name", "? ? asks"},
		{"Name,Role\nPat,Banquo\n", "Name:Name|Role:-", "? ? asks"},
		{"Name,Role\nPat,Banquo\n", "Name:Name|Role:Notes", "? ? asks"},
		{"Name,Role\nPat,Banquo\n", "Name:Name|Role:Player", "? ? asks"},
		{"Nom,Personnage\nPat,Banquo\n", "Nom:Name", "? ? asks"},
		{"Nom,Force\nBanquo,1\n", "Nom:Name|Force:Strength", "Name Strength"},
		{"Player,Str\nPat,1\n", "Player:Name", "Player Strength asks"},
		{"Character,,Str\nBanquo,2,1\n", "Column B:Badge", "Name - Strength"},
	} {
		choices := ParseChoices(strings.Split(test.remembered, "|"))
		for i := range choices {
			choices[i].Remembered = true
		}
		if got := readAs(t, test.file, choices...); got != test.want {
			t.Errorf("%q after %q is read as %q, want %q", test.file, test.remembered, got, test.want)
		}
	}
}

func TestAHeaderOfTwoRows(t *testing.T) {
	for _, file := range []string{
		"Badge,Character,Attributes,,,\n,,WAR,STR,END,PSY\n1,Ava,2,1,1,1\n",
		"Cast\nBadge,Character,Attributes,\n,,WAR,STR\n1,Ava,2,1\n",
	} {
		roster := goodRoster(t, file, events.SOP)
		if c := roster.Characters; len(c) != 1 || fmt.Sprint(c[0].Badge, c[0].Name, *c[0].Attributes.Warfare, *c[0].Attributes.Strength) != "1Ava2 1" || len(roster.Warnings) > 0 {
			t.Errorf("%q gives %+v, with %v", file, c, roster.Warnings)
		}
	}
	if got := readAs(t, "Character,Class\nSal,Power\n"); got != "Name -" {
		t.Errorf("a row of data was taken for headings: %s", got)
	}
}

func TestACharacterMergedDownSeveralRows(t *testing.T) {
	rows := textRows("Name|Badge|Power cards", "Juliet|1|Salve (white)", "||Bolt (red)", "|1|Cloak (white)", "Guard|2|", "|3|Pike (red)")
	var got []string
	for _, c := range goodRoster(t, rawBook{rows: rows, afterRows: mergesOf("A2:A4", "A5:A6")}.zip(t), events.SOP).Characters {
		got = append(got, fmt.Sprint(c.Name, " ", c.Badge, len(*c.Powers)))
	}
	if diff := cmp.Diff([]string{"Juliet 1 3", "Guard 2 0", "Guard 3 1"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestCardsOnOneLine(t *testing.T) {
	cast := goodRoster(t, "Character,Power cards\nJuliet,\"Salve (white, heals 2), Fireball (red, wins): Burns (a lot)\"\nRomeo,None\n", events.SOP).Characters
	want := []Power{{Name: "Salve", Color: "white", Heals: 2}, {Name: "Fireball", Color: "red", Wins: true, Text: "Burns (a lot)"}}
	if diff := cmp.Diff(want, *cast[0].Powers); diff != "" || len(*cast[1].Powers) > 0 {
		t.Error(diff, cast[1].Powers)
	}
	for _, unclear := range []string{
		"Salve (white) and Fireball (red)", "Salve (white): Heals, Fireball (red, wins): Burns", "Salve (white) / Bolt [red]",
		"Salve (white): mends, Fireball (wins)", "Salve (white): mends. Fireball (rde, wins)", "Salve (white): mends. Fireball (rde): burns",
		"Salve (white) Fireball", "Salve (white); Fireball", "Salve (white) x2", "2x Salve (white)", "Salve ×2 (white)",
	} {
		if got, err := parsePowers(unclear); err == nil {
			t.Errorf("%q was read as %v", unclear, got)
		}
	}
}

func TestCardsThatOnlyLookLikeSeveral(t *testing.T) {
	want := []Power{{Name: "2x Scope", Color: "white", Text: "Aims (once per scene)"}, {Name: "Hex 2", Color: "red", Text: "Foe (wins)"}}
	for _, cell := range []string{"\"2x Scope\" (white): Aims (once per scene)\nHex 2 (red): \"Foe (wins)\"", formatPowers(want)} {
		if got, err := parsePowers(cell); err != nil || !cmp.Equal(got, want) {
			t.Errorf("%q gives %v, %v", cell, got, err)
		}
	}
}

func TestATimeOfDayOffersEveryDay(t *testing.T) {
	_, err := newYork(t, "2026-10-23 09:00:00", "2026-10-25 16:00:00").Moment("14:40")
	if want := "could be Sun 25 Oct 2026 14:40 EDT or Sat 24 Oct 2026 14:40 EDT or Fri 23 Oct 2026 14:40 EDT:"; err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

func TestSamplesReachALateName(t *testing.T) {
	samples := Samples([]byte("Name\n" + strings.Repeat("Joey\n", 200_000) + "\xA3ucja\n"))
	if diff := cmp.Diff([]Sample{{Charsets[0], []string{"£ucja"}}, {Charsets[1], []string{"Łucja"}}}, samples[:2]); diff != "" {
		t.Error(diff)
	}
}
