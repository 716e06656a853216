package assets_test

import (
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
	})
	if err != nil {
		t.Fatal(err)
	}
	return bundle
}

func TestFolderIsServedAsOneFile(t *testing.T) {
	bundle, answer := load(t, "second"), httptest.NewRecorder()
	bundle.ServeHTTP(answer, httptest.NewRequest(http.MethodGet, bundle.URL("site.css"), nil))
	if got := answer.Body.String(); got != "first\nsecond" {
		t.Errorf("got %q", got)
	}
}

func TestURLFollowsContent(t *testing.T) {
	one, same, other := load(t, "a").URL("site.css"), load(t, "a").URL("site.css"), load(t, "b").URL("site.css")
	if one != same || one == other {
		t.Errorf("the same content is at %s and %s, other content at %s", one, same, other)
	}
}

func TestUnknownTypeIsRefused(t *testing.T) {
	_, err := assets.Load(fstest.MapFS{"static/notes.txt": {}})
	if err == nil || !strings.Contains(err.Error(), "notes.txt") {
		t.Errorf("got %v, want an error that names the file", err)
	}
}
