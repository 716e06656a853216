package pages_test

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"testing"
)

// tooNew is what Safari 15.0 cannot parse, so that it drops the rule or the whole script. What
// it merely lacks in JavaScript, package browsertest takes out of Chromium.
var tooNew = map[string]*regexp.Regexp{
	".css": regexp.MustCompile(`:has\(|:dir\(|:user-(in)?valid|:nth-[a-z-]+\([^)]* of |@(container|layer|scope|property)\b|@media[^{]*[<>]|` +
		`&|\bsubgrid\b|\d[dsl]v[hw]\b|\dcq[whib]\b|\b(color-mix|light-dark|oklch|oklab)\(|overflow[a-z-]*: clip`),
	".js":    regexp.MustCompile(`:has\(|\(\?<[=!]|\bstatic \{`),
	".templ": regexp.MustCompile(`<(dialog|search)\b|\spopover(target)?[\s=>]`),
}

func TestNothingIsTooNewForTheOldestSafari(t *testing.T) {
	files, read := os.DirFS("."), map[string]int{}
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		pattern := tooNew[path.Ext(name)]
		if err != nil || entry.IsDir() || pattern == nil {
			return err
		}
		source, err := fs.ReadFile(files, name)
		for _, found := range pattern.FindAll(source, -1) {
			t.Errorf("%s has %q, which Safari 15.0 does not know", name, found)
		}
		read[path.Ext(name)]++
		return err
	})
	if err != nil || len(read) != len(tooNew) {
		t.Fatalf("read %v: %v", read, err)
	}
}
