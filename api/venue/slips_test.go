package venue_test

import (
	"crypto/ed25519"
	"crypto/sha256"
	"fmt"
	"testing"

	"larpledger/api/venue"
	"larpledger/events"
	"larpledger/ops/testkit/gametest"
)

// If the stamps changed, an upgrade would say that every printed slip is out of date.
func TestAStampIsAsEarlierReleasesStoredIt(t *testing.T) {
	v, wifi := gametest.Open(t, events.SOP, "Joey").View(gametest.Ann), venue.Wifi{Name: "Hall"}
	v.SigningKey = ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))
	digest := func(text string) string { return fmt.Sprintf("%.6x", sha256.Sum256([]byte(text))) }
	want := venue.Stamp{Login: digest(fmt.Sprintf(`"Joey" 1 0 %x`, v.Game().Key)), Address: digest("con.example"), Wifi: digest(wifi.Code())}
	if got := venue.Stamper(v, "con.example", wifi)(v.Listed()[0]); got != want {
		t.Errorf("the stamp is %+v, want %+v", got, want)
	}
}
