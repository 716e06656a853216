// Package faults has only tests. Each causes a fault on real processes.
package faults

import (
	"os"
	"testing"

	"larpledger/ops/testkit/proctest"
)

func TestMain(m *testing.M) {
	if job := os.Getenv(victimVariable); job != "" {
		os.Exit(runVictim(job))
	}
	proctest.Main(m)
}
