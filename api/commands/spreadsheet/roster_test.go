package spreadsheet

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"larpledger/events"
	"larpledger/rules/flip"
	"larpledger/rules/sop"
)

var anyRow = cmpopts.IgnoreFields(Character{}, "Row")

func sample(tb testing.TB, name string) string {
	tb.Helper()
	file, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		tb.Fatal(err)
	}
	return string(file)
}

func goodRoster(t *testing.T, file string, ruleset events.Ruleset) *Roster {
	t.Helper()
	roster, err := ReadRoster([]byte(file), ruleset, sop.Rulebook)
	if err != nil {
		t.Fatal(err)
	}
	if len(roster.Errors) > 0 {
		t.Fatal(roster.Errors)
	}
	return roster
}

// wantRemarks checks that each remark starts as wanted, and that there are no others.
func wantRemarks(t *testing.T, got []Remark, want ...string) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("got %q\nwant %q", got, want)
	}
	for i, remark := range got {
		if !strings.HasPrefix(remark.String(), want[i]) {
			t.Errorf("got %q\nwant %q…", remark, want[i])
		}
	}
}

func encode(t *testing.T, to encoding.Encoding, text string) string {
	t.Helper()
	encoded, err := to.NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	return encoded
}

func sampleCast() []Character {
	cast := func(row int, name string, badge, w, s, e, p int, human *bool, notes string) Character {
		return Character{
			Row: row, Name: name, Badge: badge, Player: new(""), Notes: &notes, Human: human,
			Attributes: events.SomeAttributes{Warfare: &w, Strength: &s, Endurance: &e, Psyche: &p},
		}
	}
	return []Character{
		cast(2, "Joey", 11, 0, 3, 2, 0, nil, ""),
		cast(3, "Sal", 12, 2, 1, 2, 0, nil, ""),
		cast(4, "Zoë d'Arc", 13, 1, 0, 1, 3, new(true), "Owes Sal, and knows it"),
		cast(5, "The Golem", 90, 1, 12, 21, 0, new(false), ""),
	}
}

func TestSampleRosters(t *testing.T) {
	plain := goodRoster(t, sample(t, "roster.csv"), events.SOP)
	if diff := cmp.Diff(sampleCast(), plain.Characters); diff != "" {
		t.Error(diff)
	}
	wantRemarks(t, plain.Warnings, `row 4, column Strength: the Strength of "Zoë d'Arc" is empty`)

	europe := goodRoster(t, converted(t, sample(t, "roster-excel-europe.csv"), "windows-1252"), events.SOP)
	if diff := cmp.Diff(sampleCast(), europe.Characters, anyRow); diff != "" {
		t.Error(diff)
	}
	wantRemarks(t, europe.Warnings, "row 7, column STR:")

	want := []Character{
		{Row: 2, Name: "Mara", Traits: &flip.Traits{"Hacking": 4, "Fortune telling": 3}},
		{Row: 3, Name: "Inspector Voss", Traits: &flip.Traits{"Investigator": 5, "Clumsy": 1}},
		{Row: 4, Name: "A bystander", Traits: new(flip.Traits)},
	}
	if diff := cmp.Diff(want, goodRoster(t, sample(t, "roster-flip.csv"), events.Flip).Characters); diff != "" {
		t.Error(diff)
	}
}

func TestEveryWayOfSavingGivesTheSameRoster(t *testing.T) {
	clean := sample(t, "roster.csv")
	header, _, _ := strings.Cut(clean, "\n")
	swap := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }
	tabs := swap(", and", ", and", ",", "\t")
	for name, file := range map[string]string{
		"LibreOffice":        sample(t, "roster-libreoffice.xlsx"),
		"byte-order mark":    ByteOrderMark + clean,
		"UTF-16":             encode(t, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), tabs),
		"UTF-16, big-endian": encode(t, unicode.UTF16(unicode.BigEndian, unicode.UseBOM), clean),
		"CR":                 swap("\n", "\r"),
		"CRLF":               swap("\n", "\r\n"),
		"tabs":               tabs,
		"sep line":           "sep=;\r\n" + swap(", and", ", and", ",12,2,", ";12,0;2,0;", ",", ";"),
		"titles":             "Cast; final\nName,Harbour Con\n\n,,,\n" + clean,
		"repeated header":    swap("Sal,,", "\n"+strings.ToUpper(header)+"\nSal,,"),
		"spaces":             swap(", and", ",\u00A0and", ",", " \u200B,\u00A0", "The Golem", "The\u2009 Golem"),
		"decomposed accent":  swap("ë", "e\u0308"),
		"numbers":            swap("11,0,3", "#011,0.0,3E+00", "90", "９０"),
		"true and false":     swap("yes", "TRUE", ",no,", ",False,"),
		"x and 0":            swap("yes", "x", ",no,", ",0,"),
		"hints in headings":  swap("Strength", "Str (0-5)", "Human", "Human? (y/n)", "Badge", "Badge No."),
		"unticked boxes":     clean + ",,,,,,,FALSE,\n",
		"sum":                clean + "Total,,126,4,16,26,3,,\n",
		"many empty lines":   strings.Repeat("\n", 2*maxRowSize) + clean,
		"padded with NULs":   swap("Joey", "Joey\x00\x00"),
		"colour codes":       swap("Joey", "\x1B[1;32mJoey\x1B[0m"),
		"code fence":         "```csv\n" + clean + "```\n",
	} {
		t.Run(name, func(t *testing.T) {
			if diff := cmp.Diff(sampleCast(), goodRoster(t, file, events.SOP).Characters, anyRow); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestAbsentColumnIsNotAnEmptyCell(t *testing.T) {
	got := goodRoster(t, "Character,Notes,Unlisted,Psyche,Power cards,Costume\nMax \"Mad\" Jones,,,,,red\n", events.SOP)
	want := []Character{{Row: 2, Name: `Max "Mad" Jones`, Notes: new(""), Unlisted: new(false), Attributes: events.SomeAttributes{Psyche: new(0)}, Powers: new([]Power)}}
	if diff := cmp.Diff(want, got.Characters); diff != "" {
		t.Error(diff)
	}
	wantRemarks(t, got.Warnings, `row 1, column Costume: the column "Costume"`, "row 2, column Psyche:")
}

func TestEveryBadCellIsNamed(t *testing.T) {
	roster, err := ReadRoster([]byte(`Cast

Name,Player,Badge,STR,Human,Notes
Ann,,1,1,,"two
lines"
,Jane Doe,2,1,,

Bob,,1.000,1.5,maybe,
Cy,,0,-1,,
Di,,#REF!,1,,
Ed,,NaN,1,,
Flo,,9,1,,owes Sal, and knows it
Player,Name,Badge,STR,Human,Notes
`), events.SOP, sop.Rulebook)
	if err != nil {
		t.Fatal(err)
	}
	wantRemarks(t, roster.Errors,
		"row 11, column G: the row has more cells",
		"row 12: this header has other columns than that in row 3",
		"row 5, column Name: the character has no name",
		`row 7, column Badge: "1.000" could have decimals or thousands`,
		`row 7, column STR: "1.5" is not a whole number`,
		`row 7, column Human: "maybe" is neither`,
		`row 8, column Badge: "0" is too small`,
		`row 8, column STR: "-1" is not a whole number from 0`,
		"row 9, column Badge: the cell shows the error #REF!",
		`row 10, column Badge: "NaN" is not a number`,
	)
	if len(roster.Characters) != 1 || roster.Characters[0].Name != "Ann" {
		t.Errorf("the good rows are %+v, want Ann alone", roster.Characters)
	}
}

func TestBadHeaders(t *testing.T) {
	for file, want := range map[string]string{
		"Name,Character\nJane Doe,Sal\n": `row 1, column Character: "Name" and "Character" both stand for Name`,
		"Joey,11\nSal,12\n":              "row 1: there is no header",
		"Player,Badge\nJane Doe,1\n":     "row 1, column Name: the header has no column Name",
		sample(t, "roster-flip.csv"):     `row 1, column Traits: "Traits" belongs to the other rule set`,
	} {
		roster, err := ReadRoster([]byte(file), events.SOP, sop.Rulebook)
		if err != nil {
			t.Fatal(err)
		}
		wantRemarks(t, roster.Errors, want)
	}
}

func TestUnreadableFilesAreRefusedWithTheCure(t *testing.T) {
	for _, test := range []struct {
		file, want string
		tooLarge   bool
	}{
		{file: "", want: "the file is empty"},
		{file: "Name,Notes\nJoey,\"open\nSal,\"shut\"\n", want: "row 2, column B: a quotation mark opens"},
		{file: "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1", want: "old .xls"},
		{file: "%PDF-1.7", want: "a PDF"},
		{file: "\n<!DOCTYPE html><table>", want: "a web page"},
		{file: "Name,Notes\nJoey,\"open\nSal,shut", want: "row 2, column B: a quotation mark opens"},
		{file: "Name\n\nJoey\n\"Sal", want: "row 4, column A: a quotation mark opens"},
		{file: "Name,Notes\n\"Mad Max,\" a, b\"\n", want: "row 2, column A: a quotation mark opens"},
		{file: zipOf(t, "content.xml", ""), want: ".ods"},
		{file: zipOf(t, "Index/Document.iwa", ""), want: "Numbers"},
		{file: zipOf(t, "roster.csv", ""), want: "unpack it"},
		{file: zipOf(t, "roster.csv", "")[:40], want: "cut short"},
		{file: "Name\n" + strings.Repeat("Guard\n", MaxCharacters+1), want: "5001 characters", tooLarge: true},
		{file: "Name\n" + strings.Repeat("a,", maxCells), want: "filled cells", tooLarge: true},
		{file: "Name\n" + strings.Repeat(",", MaxFileSize-5), want: "row 2 has more than 1 MiB", tooLarge: true},
		{file: "Name" + strings.Repeat(",Power", maxColumns), want: "500 columns", tooLarge: true},
		{file: strings.Repeat("\n", MaxFileSize+1), want: "10 MiB", tooLarge: true},
	} {
		_, err := ReadRoster([]byte(test.file), events.SOP, sop.Rulebook)
		if err == nil || !strings.Contains(err.Error(), test.want) || errors.Is(err, ErrTooLarge) != test.tooLarge {
			t.Errorf("%.40q: got %v, want %q", test.file, err, test.want)
		}
	}
}

func TestTraitNotation(t *testing.T) {
	got, err := ParseTraits("Hacking=4\nSelf-control - 2, “Guns, big”: 3; Area 51 (5); R2-D2 1.0;")
	want := flip.Traits{"Hacking": 4, "Self-control": 2, "Guns, big": 3, "Area 51": 5, "R2-D2": 1}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Error(err, diff)
	}
	for _, bad := range []string{"Hacking", "Hacking, Clumsy 1", "Hacking 4 Clumsy 1", "Area 51", "Hacking -1", "Hacking 2.5", "Hacking 4; hacking 3", "4"} {
		if got, err := ParseTraits(bad); err == nil {
			t.Errorf("%q was read as %v", bad, got)
		}
	}
}

func TestPowerNotation(t *testing.T) {
	got, err := parsePowers("Fireball (Red, wins): Burns; hurts a lot; Salve [heals 2 white]\nCloak (white, conceals) - \"Gone\" in a blink")
	want := []Power{
		{Name: "Fireball", Color: sop.Red, Wins: true, Text: "Burns; hurts a lot"},
		{Name: "Salve", Color: sop.White, Heals: 2},
		{Name: "Cloak", Color: sop.White, Conceals: true, Text: `"Gone" in a blink`},
	}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Error(err, diff)
	}
	for _, bad := range []string{"Fireball", "Fireball (blue)", "Fireball (wins)", "Salve (white, heals)", "Both (red, white)", "A (red): x; B (whte): y", "A (red): x; B: y"} {
		if got, err := parsePowers(bad); err == nil {
			t.Errorf("%q was read as %v", bad, got)
		}
	}
}

func TestWrittenRosterReadsBackUnchanged(t *testing.T) {
	awkward := rapid.StringOfN(rapid.RuneFrom([]rune("ab李ë 14=+-@'\"“”,;:()[]\n\t.")), 0, 12, -1)
	prose := rapid.Map(awkward, tidy)
	name := rapid.Map(awkward, oneLine).Filter(func(s string) bool { return s != "" })
	power := rapid.Custom(func(t *rapid.T) Power {
		return Power{
			name.Draw(t, "name"), rapid.SampledFrom([]sop.Color{sop.Red, sop.White}).Draw(t, "colour"), prose.Draw(t, "text"),
			rapid.Bool().Draw(t, "wins"), rapid.IntRange(0, 9).Draw(t, "heals"), rapid.Bool().Draw(t, "conceals"),
			rapid.IntRange(0, 3).Draw(t, "uses"), rapid.IntRange(-20, 20).Draw(t, "bonus"), rapid.IntRange(0, 3).Draw(t, "absorbs"), rapid.Bool().Draw(t, "item"),
		}
	})
	rapid.Check(t, func(t *rapid.T) {
		want := Character{
			Row: 2, Name: name.Draw(t, "name"), ID: "-x", Badge: 7,
			Player: new(name.Draw(t, "player")), Notes: new(prose.Draw(t, "notes")),
			Briefing: new(prose.Draw(t, "briefing")), Groups: new(rapid.SliceOfN(name, 1, 3).Draw(t, "groups")),
			Unlisted: new(rapid.Bool().Draw(t, "unlisted")), Cut: rapid.Bool().Draw(t, "cut"),
		}
		ruleset := rapid.SampledFrom([]events.Ruleset{events.SOP, events.Flip}).Draw(t, "ruleset")
		if ruleset == events.Flip {
			want.Traits = new(flip.Traits(rapid.MapOfN(name, rapid.IntRange(1, 5), 0, 4).Draw(t, "traits")))
		} else {
			want.Attributes, want.Human = *events.SomeAttributesOf(sop.Attributes{Strength: 1, Endurance: 2, Psyche: 30}.All()), new(false)
			want.Powers = new(rapid.SliceOfN(power, 0, 3).Draw(t, "powers"))
		}
		file := WriteRoster(ruleset, sop.Rulebook, []Character{want})
		got, err := ReadRoster(file, ruleset, sop.Rulebook)
		if err != nil {
			t.Fatalf("%v in\n%s", err, file)
		}
		if diff := cmp.Diff([]Character{want}, got.Characters, cmpopts.EquateEmpty()); diff != "" || len(got.Warnings) > 0 {
			t.Fatalf("%v %v in\n%s\n%s", got.Errors, got.Warnings, file, diff)
		}
	})
}

func TestQuotationMarksAreReadAsPeopleTypeThem(t *testing.T) {
	for file, want := range map[string][2]string{
		"Name,Notes\n\"Cy\" ,a\n":                           {"Cy", "a"},
		"\"Name\" ;\"Notes\" \n\"Cy\";\"a;b\" \n":           {"Cy", "a;b"},
		"Name,Notes\n\"Mad\" Max,\"a, b\"\n":                {`"Mad" Max`, "a, b"},
		"Name\tNotes\n\"Big\" Joe \"Smith\"\t5\" tall\n":    {`"Big" Joe "Smith"`, `5" tall`},
		"Name,Notes\nCy,\"say \"\"hi\"\" , \"\"x\"\" y\"\n": {"Cy", `say "hi" , "x" y`},
	} {
		if got := goodRoster(t, file, events.SOP); len(got.Characters) != 1 || [2]string{got.Characters[0].Name, *got.Characters[0].Notes} != want {
			t.Errorf("%q gives %+v, want %q", file, got, want)
		}
	}
}
