package player_test

import (
	"testing"

	"larpledger/events"
	"larpledger/ops/testkit/browsertest"
)

func TestAPhoneSaysThatItsMoveHasChanged(t *testing.T) {
	s := newScene(t, events.SOP)
	setBowAndHex(s.Game, 2)
	joey := s.phone(s.Cast("Joey", 1, 2, 2, 0))
	s.Cast("Sal", 1, 2, 2, 0)
	joey.Visit("/g/con/badge/2")
	joey.Wifi(browsertest.Offline)
	joey.Tap("Bow")
	setBowAndHex(s.Game, 3)
	joey.Wifi(browsertest.Online)
	joey.See("the move “Bow” now uses Archery, with damage 3")
	joey.Wait(`!document.querySelector("[aria-invalid]") && document.querySelector("button[value^='3:']")`)
	joey.Look("changed-move")

	joey.Tap("On one phone")
	joey.Tap("Bow")
	joey.See("Play it")
	joey.Tap("Their action > Hex")
	setBowAndHex(s.Game, 4)
	joey.Wait(`document.querySelector("input[value^='4:']")`)
	joey.Tap("Play it")
	joey.See("is no longer on offer")
}
