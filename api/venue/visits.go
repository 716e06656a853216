package venue

import (
	"cmp"
	"net/http"
	"slices"
	"strings"
	"sync"
)

// maxVisited bounds the hosts that are remembered, since a request can name any host that it likes.
const maxVisited = 64

// Visits are the addresses at which other devices have reached this server since it
// started. The zero value is ready, and any goroutine may use it.
type Visits struct {
	mu    sync.Mutex
	hosts []string // the latest last
}

// Note records the address that a request was sent to, unless the laptop itself made the request.
// Behind a proxy, only the admin's login tells the laptop from a phone.
func (v *Visits) Note(r *http.Request, holdsAdmin bool) {
	host := withoutUsualPort(strings.ToLower(cmp.Or(r.Header.Get("X-Forwarded-Host"), r.Host)))
	if len(host) > maxAddress || holdsAdmin && forwarded(r) || v.has(host) || FromLaptop(r) {
		return
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	v.hosts = append(v.hosts[max(len(v.hosts)+1-maxVisited, 0):], host)
}

// Reached reports whether another device has reached the server at an address, spelled as [parseAddress] returns it.
func (v *Visits) Reached(address string) bool {
	_, host, _ := strings.Cut(address, "://")
	return !Loopback(address) && v.has(withoutUsualPort(host))
}

// withoutUsualPort leaves out the usual port of either scheme, since a phone that was given an http address arrives over HTTPS.
func withoutUsualPort(host string) string {
	return strings.TrimSuffix(strings.TrimSuffix(host, ":80"), ":443")
}

func (v *Visits) has(host string) bool {
	v.mu.Lock()
	defer v.mu.Unlock()
	return slices.Contains(v.hosts, host)
}
