package phones_test

import (
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/ops/testkit/browsertest"
)

func TestARefusalGoesWhenItIsNoLongerTrue(t *testing.T) {
	s := newScene(t)
	joey := s.phone(s.joey)

	// Corrected after it was shown in the tray, because the player had looked elsewhere.
	joey.Tap("I was hurt")
	joey.Fill("Damage", "lots")
	joey.Wifi(browsertest.Stalled)
	joey.Tap("Take the damage")
	joey.Tap("History")
	joey.See("What happened")
	reconnect(joey)
	joey.See("“Take the damage” was refused")
	joey.Tap("Play")
	joey.Tap("I was hurt")
	joey.Tap("Take the damage")
	joey.SeeNo("was refused")

	// Sent just before a pause.
	joey.Wifi(browsertest.Stalled)
	joey.Fill("Their badge", "2")
	joey.Tap("Gun")
	s.Send(decide.Pause{})
	joey.SeeNo("Their badge")
	reconnect(joey)
	joey.See("“Gun” was refused")
	s.Send(decide.Resume{})
	joey.See("Their badge")
	joey.SeeNo("was refused")

	// Corrected in its form, which its acceptance takes away.
	joey.Tap("I was hurt")
	joey.Fill("Damage", "lots")
	joey.Tap("Take the damage")
	joey.See("must be a whole number")
	joey.Fill("Damage", "60")
	joey.Tap("Take the damage")
	joey.See("unconscious")
	reconnect(joey)
	joey.SeeNo("was refused")
	joey.SeeNo("must be a whole number")
}
