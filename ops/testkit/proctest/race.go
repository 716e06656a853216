package proctest

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"testing"
)

// raceFlags builds the binary with the race detector when the tests have it,
// since theirs sees nothing of another process.
func raceFlags() []string {
	if info, ok := debug.ReadBuildInfo(); ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		return []string{"-race"}
	}
	return nil
}

// failOnRace returns an environment variable for a process whose data races are to
// fail the test. An exit code would not tell of them, since most servers are killed.
func failOnRace(tb testing.TB) string {
	tb.Helper()
	dir := tb.TempDir()
	tb.Cleanup(func() {
		reports, _ := os.ReadDir(dir) // it has just been made
		for _, report := range reports {
			text, _ := os.ReadFile(filepath.Join(dir, report.Name())) // the test fails with or without it
			tb.Errorf("larpledger has a data race:\n%.20000s", text)
		}
	})
	return fmt.Sprintf(`GORACE=atexit_sleep_ms=0 log_path="%s"`, filepath.Join(dir, "race"))
}
