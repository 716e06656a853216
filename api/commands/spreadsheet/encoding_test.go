package spreadsheet

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"

	"larpledger/events"
	"larpledger/rules/sop"
)

func converted(t *testing.T, file, charset string) string {
	t.Helper()
	text, err := ToUTF8([]byte(file), charset)
	must(t, err)
	return string(text)
}

func TestNoEncodingIsGuessed(t *testing.T) {
	for name, file := range map[string]string{
		"Windows-1252":           encode(t, charmap.Windows1252, "Name\nZoë\n"),
		"Windows-1251":           encode(t, charmap.Windows1251, "Name\nИван\n"),
		"Shift JIS":              encode(t, japanese.ShiftJIS, "Name\n山田太郎\n"),
		"UTF-16 with no mark":    encode(t, unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), "Name\nAl\n"),
		"UTF-16 that is cut off": encode(t, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "Name\nAl") + "a",
		"UTF-32":                 "\xFF\xFE\x00\x00N\x00\x00\x00",
		"two encodings":          "Name\nZoë\nZo\xEB\n",
		"a mark that is wrong":   ByteOrderMark + "Name\nZo\xEB\n",
	} {
		if _, err := ReadRoster([]byte(file), events.SOP, sop.Rulebook); !errors.Is(err, ErrEncoding) {
			t.Errorf("%s: got %v", name, err)
		}
	}
	// A name that was mangled before it reached the game must still come back from the downloaded roster.
	if got := goodRoster(t, "Name\nZo\uFFFD\n", events.SOP).Characters[0].Name; got != "Zo\uFFFD" {
		t.Errorf("got %q", got)
	}
}

func TestANamedEncoding(t *testing.T) {
	workbook := sample(t, "roster-libreoffice.xlsx")
	for _, test := range []struct{ file, charset, want string }{
		{"\xA3ucja", "Windows-1250", "Łucja"},
		{"\xA3ucja", "latin1", "£ucja"},
		{"A\x00l\x00", "UTF-16LE", "Al"},
		{ByteOrderMark + "Łucja", "windows-1250", "Łucja"},
		{workbook, "windows-1250", workbook},
	} {
		if got := converted(t, test.file, test.charset); got != test.want {
			t.Errorf("%.20q in %s: got %.20q, want %.20q", test.file, test.charset, got, test.want)
		}
	}
	for charset, want := range map[string]error{"Polish": ErrCharset, "UTF-7": ErrCharset, "Shift_JIS": ErrEncoding, "UTF-8": ErrEncoding} {
		if _, err := ToUTF8([]byte("Zo\xEB\n"), charset); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", charset, err, want)
		}
	}
	for _, charset := range Charsets {
		if got := converted(t, "Name,a", charset.Name); got != "Name,a" {
			t.Errorf("%s reads ASCII as %q", charset.Name, got)
		}
	}
}

func TestSamples(t *testing.T) {
	for file, want := range map[string][2][]string{
		"Name;Notes;Player\nJoey;\xB3;\n\xA3ucja;;\x8Acepan\n\xA3ucja;;\n": {{"£ucja", "Šcepan"}, {"Łucja", "Šcepan"}},
		"Slip,Actor,Reason\n1,\xA3ucja,\xB3\n":                             {{"£ucja"}, {"Łucja"}},
		"Name,Notes\nJoey,ma\xB3y\n":                                       {{"ma³y"}, {"mały"}},
	} {
		samples := Samples([]byte(file))
		if diff := cmp.Diff([]Sample{{Charsets[0], want[0]}, {Charsets[1], want[1]}}, samples[:2]); diff != "" {
			t.Error(diff)
		}
	}
	if got := Samples([]byte("Name\n" + strings.Repeat("Zo\xEB\n", 200_000)))[0].Names; !slices.Equal(got, []string{"Zoë"}) {
		t.Errorf("a long file gives %q", got)
	}
	if got := Samples([]byte("Name\nZo\xEB\n")); got[0].Names[0] != "Zoë" || slices.ContainsFunc(got[1:], func(s Sample) bool { return s.Names[0] == "Zoë" }) {
		t.Errorf("one spelling is offered twice: %v", got)
	}
	if slices.ContainsFunc(Samples([]byte("Name\nZo\xEB\n")), func(s Sample) bool { return s.Name == "Shift_JIS" }) {
		t.Error("a charset is offered in which the file cannot be read")
	}
}
