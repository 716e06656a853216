package text_test

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"

	"larpledger/events"
	"larpledger/projections/text"
)

const moreMadeUp = madeUp + `
msgid "“{words}”"
msgstr "« {words} »"

msgctxt "weekday"
msgid "Sat"
msgstr "émdi"

msgctxt "date"
msgid "{weekday} {time}, {day} {month}"
msgstr "{weekday} {day}. {month} {time}"

msgctxt "a number with a decimal point"
msgid "{whole}.{fraction}"
msgstr "{whole},{fraction}"

#, go-format
msgid "%s takes %d, not %.3q."
msgstr "%[3]q nix, %[2]d pro %[1]s."
`

func TestOneTextCanBeReadInAnyLanguage(t *testing.T) {
	other := text.ReadCatalogue([]byte(moreMadeUp))
	at := events.At(time.Date(2026, 10, 31, 2, 0, 0, 0, time.UTC))
	cards := text.Count(3, "{name} has a card", "{name} has {count} cards", text.With("name", text.Quote("{name}=%s|")))
	for _, c := range []struct {
		told           text.Text
		english, other string
	}{
		{text.Tell("{name} challenges {opponent}", text.With("name", "Joey"), text.With("opponent", cards)), "Joey challenges “{name}=%s|” has 3 cards", "« {name}=%s| » 3 ki zorp Joey"},
		{text.Capital(text.Time(at, time.UTC)), "Sat 02:00, 31 Oct", "Émdi 31. Oct 02:00"},
		{text.Capital(text.Name("sal")) + " " + text.Decimal(1.46, 1) + " " + text.Decimal(2, 0), "sal 1.5 2", "sal 1,5 2"},
		{text.Format("%s takes %d, not %.3q.", text.Field("pin"), 4, "100%d").WithFieldsUnder("actor."), `actor.pin takes 4, not "100".`, `"100" nix, 4 pro actor.pin.`},
		{text.FormatOfField("a%d", "{field} is not %s.", "{field}"), "a%d is not {field}.", "a%d is not {field}."},
		{text.Format("100%% of a|b"), "100% of a|b", "100% of a|b"},
		{text.Tell("{name} challenges {opponent}", text.With("name", "weekday|Sat"), text.With("opponent", "")), "weekday|Sat challenges ", " zorp weekday|Sat"},
	} {
		if got := c.told.String(); got != c.english {
			t.Errorf("got %q, want %q", got, c.english)
		}
		if got := other.Translate(c.told).String(); got != c.other {
			t.Errorf("got %q, want %q", got, c.other)
		}
		for catalogue, want := range map[text.Catalogue]string{{}: c.english, other: c.other} {
			var got []string
			written, err := json.Marshal([]text.Text{c.told}, catalogue.JSON())
			if err != nil || json.Unmarshal(written, &got) != nil || got[0] != want {
				t.Errorf("the JSON is %s (%v), want %q", written, err, want)
			}
		}
	}
}

func TestEachLanguageHasItsOwnPlurals(t *testing.T) {
	const counted = "\nmsgid \"a\"\nmsgid_plural \"b\"\nmsgstr[0] \"0\"\nmsgstr[1] \"1\"\nmsgstr[2] \"2\"\n"
	for code, want := range map[string]string{"de": "10111111", "es": "10111111", "fr": "00111111", "it": "10111111", "pl": "20122212"} {
		file, err := os.ReadFile("languages/" + code + ".po")
		if err != nil {
			t.Fatal(err)
		}
		c := text.ReadCatalogue(append(file, counted...))
		var got strings.Builder
		for _, count := range []int{0, 1, 2, 5, 12, 21, 22, 112} {
			got.WriteString(c.Count(count, "a", "b").String())
		}
		if got.String() != want || c.Code() != code || c.Name() == "" {
			t.Errorf("%s (%s) has the forms %s, want %s for %s", c.Code(), c.Name(), &got, want, code)
		}
	}
}

func TestABrowserGetsTheLanguageThatItAsksFor(t *testing.T) {
	for header, want := range map[string]string{
		"de-AT,de;q=0.9,en;q=0.8": "de", "en-GB,de;q=0.5": "en", "ja,pl;q=0.3": "pl", "es-419": "es", "fr-CA": "fr", "en;q=0.2, IT": "it",
		"": "", "ja": "", "nl": "", "*": "", "de;q=0": "", ";;;=": "",
	} {
		c, found := text.OurLanguages().Match(header)
		if found != (want != "") || found && c.Code() != want || !found && c != (text.Catalogue{}) {
			t.Errorf("%q gets %s (%v), want %q", header, c.Code(), found, want)
		}
	}
}

func FuzzTypedTextStaysText(f *testing.F) {
	for _, typed := range []string{"{opponent}", "%[2]s", "weekday|Sat", "a\x00b", "x=\xff\xfdname=y", "\xf5{name} has a card\xff", "\xfbpin\xff"} {
		f.Add(typed)
	}
	other := text.ReadCatalogue([]byte(moreMadeUp))
	f.Fuzz(func(t *testing.T, typed string) {
		told := text.Tell("{name} challenges {opponent}", text.With("name", typed), text.With("opponent", text.FormatOfField("pin", "%s {field}", typed)))
		shown := strings.ToValidUTF8(typed, "\uFFFD")
		if got, want := other.Translate(told.WithFieldsUnder("actor.")).String(), shown+" actor.pin zorp "+shown; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}
