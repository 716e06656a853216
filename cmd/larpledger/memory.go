package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// The garbage that may pile up between collections: this much, or this share of what is in use.
const (
	headroom        = 80 << 20
	headroomPercent = 25
)

// limitHeadroom keeps a large game from needing twice its size. Go lets garbage
// grow as large as what is in use, and nearly all of ours is ledgers that stay.
func limitHeadroom() {
	if os.Getenv("GOGC") == "" {
		retune(100)
	}
}

// retune runs again after each collection.
func retune(percent int) {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	wanted := max(int(100*headroom/max(live[0].Value.Uint64(), headroom)), headroomPercent)
	if wanted != percent {
		debug.SetGCPercent(wanted)
	}
	runtime.AddCleanup(new(*byte), retune, wanted)
}
