package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
)

func TestLicencesCoverWhatIsShipped(t *testing.T) {
	licences, err := target{"windows", "arm64"}.thirdPartyLicences(os.DirFS("../.."))
	if err != nil {
		t.Fatal(err)
	}
	text := string(licences.data)
	for _, want := range []string{
		"\nGo/LICENSE\n", "nats-server/v2@", "/s2/LICENSE\n", "a-h/templ@", "excelize/v2@", "gotext@",
		"Apache License", "swagger-ui/NOTICE", "licenses/idiomorph", "SIL Open Font",
	} {
		if !strings.Contains(text, want) {
			t.Errorf("the licences lack %q", want)
		}
	}
	if strings.Contains(text, "porcupine") {
		t.Error("the licences name a library that only tests use")
	}
	bare := t.TempDir()
	if _, err := licencesAbove(bare, bare); err == nil {
		t.Error("a module with no licence is let through")
	}
}

var sample = []file{{path: "larpledger", data: []byte("program"), executable: true}, {path: "docs/a.md", data: []byte("manual")}}

func TestTarballKeepsTheProgramRunnable(t *testing.T) {
	name, archive, err := target{"darwin", "arm64"}.pack("v1.2.3", sample)
	if err != nil || name != "larpledger-v1.2.3-macos-arm64.tar.gz" {
		t.Fatalf("got %s, %v", name, err)
	}
	unzipped, err := gzip.NewReader(bytes.NewReader(archive))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	r := tar.NewReader(unzipped)
	for header, err := r.Next(); err == nil; header, err = r.Next() {
		got = append(got, fmt.Sprintf("%s %o %d", strings.TrimPrefix(header.Name, "larpledger-v1.2.3-macos-arm64"), header.Mode, header.Size))
	}
	if want := []string{"/ 755 0", "/docs/ 755 0", "/docs/a.md 644 6", "/larpledger 755 7"}; !slices.Equal(got, want) {
		t.Errorf("the tarball holds %q, want %q", got, want)
	}
}

func TestWindowsGetsAZip(t *testing.T) {
	_, archive, err := target{"windows", "amd64"}.pack("v1.2.3", sample)
	if err != nil {
		t.Fatal(err)
	}
	r, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	if err != nil {
		t.Fatal(err)
	}
	if text, err := fs.ReadFile(r, "larpledger-v1.2.3-windows-amd64/docs/a.md"); string(text) != "manual" {
		t.Errorf("got %q, %v", text, err)
	}
}
