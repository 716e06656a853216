package concern_test

import (
	"fmt"
	"testing"

	"larpledger/events"
	"larpledger/ops/testkit/gametest"
	"larpledger/projections/concern"
)

// The usual game has about 5,000 contests.
func BenchmarkFind(b *testing.B) {
	for _, length := range []int{8, 80} {
		c := newConvention(b, events.SOP, 1)
		for range length * scenes {
			c.scene()
		}
		ledger, _ := c.View(gametest.Olive).Ledger()
		b.Run(fmt.Sprint(len(ledger.Known()), " entries"), func(b *testing.B) {
			for b.Loop() {
				concern.Find(ledger)
			}
		})
	}
}
