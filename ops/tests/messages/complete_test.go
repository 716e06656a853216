package messages

import (
	"path/filepath"
	"slices"
	"testing"
)

func TestEveryLanguageHasEveryMessage(t *testing.T) {
	for _, f := range languageFiles(t) {
		for _, m := range extract(t) {
			if wordings := f.wordings[m.id]; len(wordings) == 0 || slices.Contains(wordings, "") {
				t.Errorf("%s lacks %q", filepath.Base(f.name), m.id)
			}
		}
	}
}
