package proctest

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"testing"
)

// raceFlags builds the binary with the race detector when the tests are built with it.
// The tests' own detector cannot see into another process.
func raceFlags() []string {
	if info, ok := debug.ReadBuildInfo(); ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		return []string{"-race"}
	}
	return nil
}

// failOnRace returns an environment variable that makes a process's data races fail
// the test. The exit code would not show them, since most servers are killed.
func failOnRace(tb testing.TB) string {
	tb.Helper()
	dir := tb.TempDir()
	tb.Cleanup(func() {
		reports, _ := os.ReadDir(dir) // the folder has just been made
		for _, report := range reports {
			text, _ := os.ReadFile(filepath.Join(dir, report.Name())) // the test fails even if the report cannot be read
			tb.Errorf("larpledger has a data race:\n%.20000s", text)
		}
	})
	return fmt.Sprintf(`GORACE=atexit_sleep_ms=0 log_path="%s"`, filepath.Join(dir, "race"))
}
