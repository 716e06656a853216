package main

import (
	"fmt"
	"runtime"
	"runtime/debug"

	"larpledger/events"
	"larpledger/rules"
)

// version is set by the release build.
var version string

func versionLine() string {
	name := version
	if build, ok := debug.ReadBuildInfo(); ok && name == "" {
		name = build.Main.Version
	}
	return fmt.Sprintf("larpledger %s %s/%s (ledger format %d, rules version %d)", name, runtime.GOOS, runtime.GOARCH, events.Format, rules.Version)
}
