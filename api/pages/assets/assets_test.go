package assets_test

import (
	"compress/gzip"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/fstest"

	"larpledger/api/pages/assets"
)

func load(t *testing.T, second string) *assets.Bundle {
	t.Helper()
	bundle, err := assets.Load(fstest.MapFS{
		"static/site.css/1-first.css":  {Data: []byte("first")},
		"static/site.css/2-second.css": {Data: []byte(second)},
	}, "static")
	if err != nil {
		t.Fatal(err)
	}
	return bundle
}

func TestFolderIsServedAsOneFile(t *testing.T) {
	second := strings.Repeat("second ", 100)
	bundle := load(t, second)
	for offer, packed := range map[string]bool{"": false, "br": false, "gzip;q=0": false, "deflate, gzip": true, "gzip; q=0.5": true} {
		r, w := httptest.NewRequest(http.MethodGet, bundle.URL("site.css"), nil), httptest.NewRecorder()
		r.Header.Set("Accept-Encoding", offer)
		bundle.ServeHTTP(w, r)
		if got := w.Header().Get("Content-Encoding") == "gzip"; got != packed {
			t.Fatalf("offered %q: compressed is %t", offer, got)
		}
		var body io.Reader = w.Body
		if packed {
			var err error
			if body, err = gzip.NewReader(body); err != nil {
				t.Fatal(err)
			}
		}
		if got, err := io.ReadAll(body); err != nil || string(got) != "first\n"+second {
			t.Errorf("offered %q: got %q, %v", offer, got, err)
		}
	}
}

func TestURLFollowsContent(t *testing.T) {
	one, same, other := load(t, "a").URL("site.css"), load(t, "a").URL("site.css"), load(t, "b").URL("site.css")
	if one != same || one == other {
		t.Errorf("the same content is at %s and %s, other content at %s", one, same, other)
	}
}

func TestUnknownTypeIsRefused(t *testing.T) {
	_, err := assets.Load(fstest.MapFS{"static/notes.txt": {}}, "static")
	if err == nil || !strings.Contains(err.Error(), "notes.txt") {
		t.Errorf("got %v, want an error that names the file", err)
	}
}
