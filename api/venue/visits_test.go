package venue

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"
)

func TestVisitsAreOtherDevicesAndFew(t *testing.T) {
	const address = "http://192.168.8.20:8080"
	var visits Visits
	visit := func(from, to string, holdsAdmin bool) {
		r := httptest.NewRequestWithContext(t.Context(), http.MethodGet, to, nil)
		r.RemoteAddr = from
		visits.Note(r, holdsAdmin)
	}
	if visit("127.0.0.1:5", address, false); visits.Reached(address) {
		t.Error("the laptop counts as a phone")
	}
	if visit("203.0.113.9:5", address, true); !visits.Reached(address) {
		t.Error("the admin's phone does not count")
	}
	for port := range 2 * maxVisited {
		visit("203.0.113.9:5", fmt.Sprint("http://con.example:", port), false)
	}
	if len(visits.hosts) != maxVisited {
		t.Errorf("%d hosts are remembered", len(visits.hosts))
	}
}
