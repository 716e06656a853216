package gm_test

import (
	"fmt"
	"net/http"
	"testing"

	"larpledger/events"
)

func TestACardIsIssuedWithItsEffectsAndMoved(t *testing.T) {
	s := newScene(t, events.SOP)
	s.Cast("Mira", 1, 1, 1, 1)
	ann := s.clerk()
	ann.refused("cast/joey/powers", "name=Axe&color=red&uses=0", http.StatusUnprocessableEntity, "from 1 to 1000")
	ann.post("cast/joey/powers", "name=Cursed mail&color=red&uses=1&bonus=−2&absorbs=1&heals=1")
	card := fmt.Sprint("cast/joey/powers/", s.last().ID)
	ann.see("cast/joey", "1 use. −2 to its holder’s total when shown. Absorbs 1 of each hit in a contest. Heals 1.", "Heal by 1")
	ann.see("record?actor.character=1", "Cursed mail (red, −2, 1 use)")

	ann.post(card+"/use", "shown_to=")
	ann.see("cast/joey", "Used up.", "!Heal by 1", "!Record its use", "Move the card")
	ann.see("record?actor.character=1", "!Cursed mail")

	ann.refused(card+"/give", "to=", http.StatusUnprocessableEntity, "type a badge")
	ann.post(card+"/give", "to=sa", "Sal")
	ann.refused(card+"/give", "to=mira", http.StatusConflict, "changed hands") // a second GM, from a stale page
	ann.see("cast/sal", "Cursed mail", "Used up.")
}

func TestTheCardFormsFitAPhone(t *testing.T) {
	s := newScene(t, events.SOP)
	phone := s.phone()
	phone.Visit("/g/con/cast/joey")
	phone.Tap("Issue a power card")
	phone.Fill("The card’s name", "Plate")
	phone.Fill("Absorbs", "1")
	phone.Tap("An item")
	phone.Look("issue-card")
	phone.Tap("Issue the card")
	phone.Tap("Plate white card")
	phone.See("Absorbs 1 of each hit in a contest. Can be given away.")
	phone.Fill("New holder", "2")
	phone.Tap("Move the card")
	phone.SeeNo("New holder")
	if cards := s.sheet("sal").Powers; len(cards) != 1 {
		t.Errorf("Sal holds %v", cards)
	}
}
