package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// Between two collections the heap may grow by headroom, or by less if that would take it past the
// ceiling, but always by at least minPercent of what is in use. With less room than this,
// reports and thousands of phones would wait for the collector.
const (
	headroom   = 128 << 20
	leastRoom  = 32 << 20 // a small game may have this much garbage, or it would be collected every few hundred pages
	ceiling    = 420 << 20
	minPercent = 20
)

// tuneCollector keeps a large game from needing twice its size in memory. By default Go lets the
// garbage grow as large as the live heap, and nearly all of our live heap is ledgers that are never freed.
func tuneCollector() {
	if os.Getenv("GOGC") == "" {
		retune(100)
	}
}

// retune sets the collector's percentage for the present size of the heap, and arranges to
// run again after the next collection. percent is the setting now in force.
func retune(percent int) {
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/memory/classes/heap/stacks:bytes"}}
	metrics.Read(sample)
	live := max(int64(sample[0].Value.Uint64()), 1)
	// Stacks stand for connections, which take longer to collect than a ledger of their size. A crowd gets Go's usual room.
	forCrowd := min(2*int64(sample[1].Value.Uint64()), live)
	room := max(min(max(live, leastRoom), headroom, ceiling-live), forCrowd)
	wanted := max(int(100*room/live), minPercent)
	if wanted != percent {
		debug.SetGCPercent(wanted)
	}
	runtime.AddCleanup(new(*byte), retune, wanted)
}
