package view_test

import (
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/ops/testkit/gametest"
	"larpledger/projections/text"
	"larpledger/projections/view"
)

var someGerman = text.ReadCatalogue([]byte(`
msgid ""
msgstr "Plural-Forms: nplurals=2; plural=(n != 1);\n"

msgid "{actor} challenged {opponent}."
msgstr "{actor} fordert {opponent} heraus."

msgid "“{words}”"
msgstr "„{words}“"

msgid "Someone unseen"
msgstr "Jemand Unerkanntes"

msgctxt "what a fighter says"
msgid "I punch you"
msgstr "Ich schlage dich"

msgctxt "attribute"
msgid "Strength"
msgstr "Stärke"

msgctxt "attribute"
msgid "Might"
msgstr "a label is typed, and is never looked up"

msgctxt "weapon"
msgid "fists"
msgstr "Fäuste"
`))

func wantInGerman(t *testing.T, told text.Text, want ...string) {
	t.Helper()
	for _, words := range want {
		if got := someGerman.Translate(told).String(); !strings.Contains(got, words) {
			t.Errorf("%q lacks %q", got, words)
		}
	}
}

func TestWhatIsStoredInEnglishIsTranslatedAndWhatIsTypedIsNot(t *testing.T) {
	g := gametest.Open(t, events.SOP, "Joey", "Strength")
	fight := gametest.Beats("joey", "strength")
	fight.Actor.As, fight.Actor.Action, fight.Opponent.Action = text.Unseen, "I punch you", "fists"
	id := g.Must(gametest.Ann, fight)
	v := g.View(gametest.Player("strength"))
	contest := must(v.Contest(id))
	wantInGerman(t, contest.Text, "Jemand Unerkanntes („Ich schlage dich“, Stärke, Fäuste) fordert Strength („fists“, Stärke, Fäuste) heraus.")
	wantInGerman(t, v.Title(id), "Jemand Unerkanntes")
	if contest.Actor.As != text.Unseen || contest.Actor.Action != "I punch you" {
		t.Errorf("the facts are %+v", contest.Actor)
	}
	v.Language = someGerman
	if found := must(v.Entries(view.EntryFilter{Words: "schlage"}, everything)).Items; len(found) != 1 {
		t.Errorf("a search in German finds %d entries", len(found))
	}
}

func TestSentencesUseAGamesOwnWords(t *testing.T) {
	g := gametest.Open(t, events.SOP, "Joey", "Sal")
	g.Must(gametest.Ann, commandFrom[decide.ChangeSettings](t, `{"house_rules": {
		"labels": {"strength": "Might", "psyche": "Nerve", "endurance": "Grit"}, "extra_attributes": [{"id": "magic", "name": "Magic"}],
		"healing_rates": [{"endurance": 0, "points": 1.5}], "moves": [{"name": "Bow", "attribute": "strength", "damage": 2}]}}`))
	fight := gametest.Beats("joey", "sal")
	fight.Actor, fight.Opponent = decide.Side{Character: "joey", Move: "bow"}, &decide.Opponent{Side: decide.Side{Character: "sal", Attribute: "magic"}}
	id := g.Must(gametest.Ann, fight)
	tick := g.Must(gametest.Ann, decide.Tick{})
	adjusted := g.Must(gametest.Ann, commandFrom[decide.Rule](t, `{"kind": "adjust", "character": "sal", "attributes": {"psyche": 1, "magic": 2}, "reason": "Study"}`))

	v := g.View(gametest.Player("sal"))
	contest := must(v.Contest(id))
	wantInGerman(t, contest.Text, "Joey (Might, Bow) fordert Sal (Magic) heraus.", "+ Magic 0")
	wantInGerman(t, contest.Actor.Words().Declared(), "Might, Bow, 2\u00a0damage")
	wantInGerman(t, must(v.Entry(adjusted)).Text, "Nerve is 1 and Magic is 2")
	wantInGerman(t, must(v.Sheet("sal")).Summary(), ", Might ", ", Grit ", "Nerve 1, Magic 2")
	var healed text.Text
	for _, moment := range must(v.History("sal", everything)).Items {
		healed += text.If(moment.ID == tick, moment.Text)
	}
	wantInGerman(t, healed, "Sal heals 1 of 2 damage: 1½ a day for Grit", "and ½ is carried on")
}

func TestALateFightThatNoGMSettledSaysSo(t *testing.T) {
	contest := view.Contest{State: "lapsed", Late: &view.Late{Accepted: true}}
	if words := contest.Words(); words.Verdict().String() != "No GM settled it" || strings.Contains(words.Story().String(), "Nobody answered") {
		t.Errorf("%s: %s", words.Verdict(), words.Story())
	}
}

func commandFrom[C any](t *testing.T, body string) (command C) {
	t.Helper()
	if err := json.Unmarshal([]byte(body), &command); err != nil {
		t.Fatal(err)
	}
	return command
}
