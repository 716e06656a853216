package venue

import (
	"net/http"
	"net/http/httptest"
	"testing"
)

func TestOnlyTheLaptopsOwnRequestsAreFromIt(t *testing.T) {
	from := func(remote string) *http.Request {
		r := httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/", nil)
		r.RemoteAddr = remote
		return r
	}
	want := map[string]bool{"127.0.0.1:5": true, "[::1]:5": true, "[::ffff:127.0.0.1]:5": true, "203.0.113.9:5": false, "": false}
	for _, own := range ownAddresses() {
		want[own.String()+":5"] = true
	}
	for remote, own := range want {
		if got := FromLaptop(from(remote)); got != own {
			t.Errorf("from %q: got %v", remote, got)
		}
	}
	for _, header := range forwarding {
		r := from("127.0.0.1:5")
		if r.Header.Set(header, "203.0.113.9"); FromLaptop(r) {
			t.Errorf("a proxy that sends %s passes for the laptop", header)
		}
	}
	r := from("127.0.0.1:5")
	if r.ProtoMinor = 0; FromLaptop(r) {
		t.Error("a proxy that speaks HTTP/1.0 passes for the laptop")
	}
}
