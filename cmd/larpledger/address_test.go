package main

import (
	"strings"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/api/venue"
	"larpledger/events"
	"larpledger/ops/testkit/pagetest"
)

func TestServeTellsOfALostAddressUntilTheGameIsClosed(t *testing.T) {
	games := pagetest.Serve(t)
	game := games.Game("con", events.SOP)
	at := func(address string) venue.Here { return venue.Here{Own: func() []string { return []string{address} }} }
	before, after := at("http://192.168.8.20:8080"), at("http://10.0.0.7:8080")
	printed, err := before.Choose("192.168.8.20:8080")
	if err == nil {
		err = venue.RememberAddress(t.Context(), games.Engine.Store, "con", printed)
	}
	if err != nil {
		t.Fatal(err)
	}
	told := func(here venue.Here) string {
		var out strings.Builder
		if err := warnOfLostAddresses(t.Context(), &out, games.Engine, here); err != nil {
			t.Fatal(err)
		}
		return out.String()
	}
	for _, want := range []string{"Harbour Con", "give this laptop the address 192.168.8.20", "http://10.0.0.7:8080/g/con/print/poster"} {
		if got := told(after); !strings.Contains(got, want) {
			t.Errorf("%q is not in %q", want, got)
		}
	}
	quiet := told(before)
	game.SendAs(pagetest.AdminToken, decide.Close{})
	if quiet += told(after); quiet != "" {
		t.Errorf("with nothing lost, or the game closed, serve says %q", quiet)
	}
}
