package desktop

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestBROWSERIsAProgramOrACommandLine(t *testing.T) {
	spaced := filepath.Join(t.TempDir(), "my browser.exe")
	if err := os.WriteFile(spaced, nil, 0o700); err != nil {
		t.Fatal(err)
	}
	for entry, want := range map[string][]string{
		spaced:                 {spaced, "URL"},
		"no-such --new-tab":    {"no-such", "--new-tab", "URL"},
		"no-such --app=%s --x": {"no-such", "--app=URL", "--x"},
	} {
		if got := browserCommand(entry, "URL"); !slices.Equal(got, want) {
			t.Errorf("%q gives %q", entry, got)
		}
	}
}
