package phones_test

import (
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/ops/testkit/browsertest"
	"larpledger/projections/view"
)

func TestALateFightThatMeetsAPauseIsSentAgainAfterIt(t *testing.T) {
	s := newScene(t)
	joey := s.phone(s.joey)
	joey.Wifi(browsertest.Offline)
	joey.See("No connection")
	joey.Look("no-connection")
	joey.Tap("Note a fight")
	joey.Fill("Against badge", "2")
	joey.Tap("King")
	joey.Tap("3")
	joey.Tap("Note it")
	joey.See("is kept on this phone")

	paused := s.Send(decide.Pause{})
	joey.Wifi(browsertest.Online)
	joey.Wait("outbox.items[0]?.refusal")
	s.Send(decide.Resume{})
	joey.Wait("!outbox.items.length")
	if fights := s.Entries(view.KindContest); len(fights) != 1 || fights[0].OccurredAt > s.since(paused - 1)[0].OccurredAt {
		t.Errorf("the ledger has %+v, want one fight from before the pause", fights)
	}
}
