package proof_test

import (
	"bytes"
	"regexp"
	"testing"

	"github.com/go-json-experiment/json"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/ops/testkit/gametest"
	"larpledger/projections/proof"
	"larpledger/projections/text"
)

// withdrawnTranslation is in no release, like a translation that has since been corrected.
var withdrawnTranslation = text.ReadCatalogue([]byte(`
msgid ""
msgstr "Language: de\n"

msgid "{name} wins"
msgstr "{name} gewinnd"

msgctxt "date"
msgid "{weekday} {time}, {day} {month}"
msgstr "{day}. {month} {time}"
`))

func historyIn(language text.Catalogue, g *gametest.Game, reader events.Author) []byte {
	v := g.View(reader)
	v.Language = language
	return must(json.Marshal(must(v.Record("joey"))))
}

func TestAHistoryInAnyLanguageAgreesUntilItIsReworded(t *testing.T) {
	g := played(t, false)
	for _, language := range text.OurLanguages().All() {
		for reader, whenReworded := range map[events.Author]proof.Outcome{joey: proof.HistoryChanged, ann: proof.Agrees} { // Ann's has no signature
			history := historyIn(language, g, reader)
			if v := check(g.Ledger, nil, history).Histories[0]; v.Outcome != proof.Agrees || v.InPart {
				t.Errorf("%s's history in %s: %s %+v", reader.ID, language.Name(), v.Text, v.Differences)
			}
			reworded := regexp.MustCompile(`"text":"([^"]*SLUR)`).ReplaceAll(history, []byte(`"text":"Joey wins. $1`))
			if v := check(g.Ledger, slipsKey, reworded).Histories[0]; v.Outcome != whenReworded || v.Outcome == proof.Agrees && !v.InPart {
				t.Errorf("%s's reworded history in %s: %s", reader.ID, language.Name(), v.Text)
			}
		}
	}
}

func TestCorrectingATranslationFailsNoHistory(t *testing.T) {
	g := played(t, false)
	history := historyIn(withdrawnTranslation, g, joey)
	if v := check(g.Ledger, slipsKey, history).Histories[0]; !bytes.Contains(history, []byte("Sal gewinnd")) || v.Outcome != proof.Agrees || v.InPart {
		t.Errorf("%s %+v\n%s", v.Text, v.Differences, history)
	}
	if v := check(g.Ledger, nil, historyIn(withdrawnTranslation, g, ann)).Histories[0]; v.Outcome != proof.Agrees {
		t.Errorf("with no signature: %s %+v", v.Text, v.Differences)
	}
	reworded := bytes.ReplaceAll(history, []byte("Sal gewinnd"), []byte("Joey gewinnd"))
	if v := check(g.Ledger, slipsKey, reworded).Histories[0]; v.Outcome != proof.HistoryChanged {
		t.Errorf("reworded: %s", v.Text)
	}
}

func TestAHistoryIsWrittenInTheLanguageThatItWasSignedIn(t *testing.T) {
	g := played(t, false)
	history := must(json.Marshal(must(g.View(joey).Record("joey")), withdrawnTranslation.JSON()))
	if v := check(g.Ledger, slipsKey, history).Histories[0]; v.Outcome != proof.Agrees {
		t.Error(v.Text)
	}
}

func TestAnAttributeIsAFactWhateverItIsCalled(t *testing.T) {
	g := gametest.Open(t, events.SOP, "Joey")
	var change decide.ChangeSettings
	if err := json.Unmarshal([]byte(`{"house_rules": {"extra_attributes": [{"id": "outcome", "name": "Fate"}]}}`), &change); err != nil {
		t.Fatal(err)
	}
	g.Must(ann, change)
	forged := bytes.ReplaceAll(historyOf(g, ann), []byte(`"outcome":0`), []byte(`"outcome":5`))
	if v := check(g.Ledger, nil, forged).Histories[0]; v.Outcome != proof.HistoryChanged {
		t.Error(v.Text)
	}
}
