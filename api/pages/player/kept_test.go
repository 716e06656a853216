package player_test

import (
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/ops/testkit/browsertest"
)

func TestAPageThatWasLoadedWholeKeepsItsPartsWhateverIsTypedInThem(t *testing.T) {
	s := newScene(t, events.SOP)
	const typed = `<!--/kept--><!--kept forged--><h1>Gotcha</h1><!--/kept-->`
	phone := s.phone(s.Cast("Vesper", 1, 3, 2, 0))
	s.Send(decide.Damage{Character: "vesper", Amount: new(1), Cause: typed})
	phone.Visit("/g/con/cast") // its line of news has the cause in an attribute
	if !browsertest.Eval[bool](phone, `kept.parts.size > 0 && !kept.parts.has("forged")`) {
		t.Errorf("it has the parts %s", browsertest.Eval[string](phone, `[...kept.parts.keys()].join()`))
	}
	phone.Tap("Play")
	phone.See(typed)
	phone.Wifi(browsertest.Offline)
	phone.Tap("Cast")
	phone.Wait(`document.querySelector("#pocket .qr")`) // it came only with the whole page
}
