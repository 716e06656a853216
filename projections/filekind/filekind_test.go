package filekind_test

import (
	"os"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"larpledger/projections/filekind"
)

func TestOurFilesAreKnownEvenCutOffOrSavedByNotepad(t *testing.T) {
	for name, want := range map[string]filekind.Kind{
		"6b876b9/joey-history.json":       filekind.History,
		"6b876b9/con.priya.findings.json": filekind.Findings,
		"94028df/histories/sal-page.json": filekind.History,
		"94028df/histories/ledger.jsonl":  filekind.Ledger,
	} {
		file, err := os.ReadFile("../../ops/tests/released/testdata/" + name)
		if err != nil {
			t.Fatal(err)
		}
		utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(file)
		for how, content := range map[string][]byte{"whole": file, "cut off": file[:150], "in UTF-16": utf16} {
			if got := filekind.Of(content); got != want {
				t.Errorf("%s, %s, is %q", name, how, got)
			}
		}
	}
}

func TestOtherFiles(t *testing.T) {
	for file, want := range map[string]filekind.Kind{
		"": filekind.Empty, "\uFEFF\r\n": filekind.Empty, "PK\x03\x04": filekind.Zip, "%PDF-1.7": filekind.PDF, "<!DOCTYPE html>": filekind.WebPage,
		`{"v":2,"copy":"public",`: filekind.Ledger, "Name,Badge": filekind.Unknown, `{"format":"other"}`: filekind.Unknown, `{"items":[{"seq":1}]}`: filekind.Unknown,
	} {
		if got := filekind.Of([]byte(file)); got != want {
			t.Errorf("%q is %q, want %q", file, got, want)
		}
	}
}
