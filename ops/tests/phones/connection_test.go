package phones_test

import (
	"testing"

	"larpledger/events"
	"larpledger/ops/testkit/browsertest"
	"larpledger/ops/testkit/pagetest"
)

func TestAPhoneHoldsOneConnection(t *testing.T) {
	t.Parallel()
	server := pagetest.ServeWhole(t)
	s := scene{venue: browsertest.Open(t, server.URL), Game: server.Game("con", events.SOP), t: t}
	joey, sal := s.phone(s.Cast("Joey", 20, 20, 20, 0)), s.phone(s.Cast("Sal", 20, 20, 20, 0))

	joey.Fill("Their badge", "2")
	joey.Tap("Punch")
	sal.Tap("challenges > Knife") // only Sal's waiting request can have told of the challenge
	for name, phone := range map[string]*browsertest.Device{"Joey": joey, "Sal": sal} {
		phone.See("Another round")
		phone.Wait("live.waiting !== null")
		if n := phone.Connections(); n != 1 {
			t.Errorf("%s's phone used %d connections for a login and a fight, want 1", name, n)
		}
	}
}
