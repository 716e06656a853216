// Package programs finds the other programs that a test needs.
package programs

import (
	"os"
	"os/exec"
	"testing"
)

// Find returns the path of the first of names that is installed. With none it says
// how to install one, and skips the test, or fails it under CI=true.
func Find(tb testing.TB, install string, names ...string) string {
	tb.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	stop := tb.Skipf
	if os.Getenv("CI") == "true" {
		stop = tb.Fatalf
	}
	stop("this test needs %s: %s", names[len(names)-1], install)
	return ""
}
