package text_test

import (
	"errors"
	"slices"
	"testing"
	"time"

	"larpledger/events"
	"larpledger/projections/text"
)

func partsIn(t text.Text, role text.Role) (found []string) {
	for r, words := range t.Parts() {
		if r == role {
			found = append(found, words)
		}
	}
	return found
}

func TestNamesAndQuotationsStayMarked(t *testing.T) {
	told := text.Healing{
		Healer: text.Name("ليلى"), Patient: text.Name("took 3 damage"), Amount: 2, Regained: new(2), Card: text.PowerCard("red", "Balm"), Cause: "a “kiss”",
	}.Story()
	if got, want := told.String(), "ليلى healed took 3 damage by 2 with the red card “Balm”: “a “kiss””."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := partsIn(told, text.NameRole); !slices.Equal(got, []string{"ليلى", "took 3 damage"}) {
		t.Errorf("the names are %q", got)
	}
	if got := partsIn(told, text.QuoteRole); !slices.Equal(got, []string{"Balm", "a “kiss”"}) {
		t.Errorf("the quotations are %q", got)
	}
}

func TestTypedBytesCannotPassForMarks(t *testing.T) {
	const forged = "\xff\xff\xf8Ann\xff\xf5{a}\xfda=\xf8Bo\xff\xff\xff"
	for _, told := range []text.Text{
		text.Plain(forged), text.Quote(forged), text.Say("%s", forged), text.Say("%.9q", forged), text.Say("%v", errors.New(forged)),
		text.Format("%s", forged), text.Format("%v", errors.New(forged)), text.Tell(forged), text.Capital(text.Quote(forged)),
	} {
		if names := partsIn(told, text.NameRole); names != nil {
			t.Errorf("%q has the names %q", told, names)
		}
	}
}

func TestAVoiceRewordsOnlyWhatIsMarked(t *testing.T) {
	at := events.At(time.Date(2026, 10, 31, 2, 0, 0, 0, time.UTC))
	told := text.Say("%s is due at %s, not %s.", text.Field("cards"), at, text.Quote("cards is 2026-10-31T02:00:00Z"))
	voice := text.Voice{Zone: time.FixedZone("", -4*60*60), Field: func(name string) (text.Text, bool) { return text.Plain("your " + name), true }}
	if got, want := told.In(voice).String(), "your cards are due at Fri 22:00, 30 Oct, not “cards is 2026-10-31T02:00:00Z”."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := told.In(text.Voice{}); got.String() != told.String() {
		t.Errorf("no voice made %q of %q", got, told)
	}
}
