package venue

import (
	"cmp"
	"net/http"
	"slices"
	"strings"
	"sync"
)

// maxVisited bounds the hosts that are remembered, since a request names its own.
const maxVisited = 64

// Visits are the addresses at which other devices have reached this server since it
// started. The zero value is ready, and any goroutine may use it.
type Visits struct {
	mu    sync.Mutex
	hosts []string // the latest last
}

// Note counts a request, unless the laptop made it. Behind a proxy
// the laptop can be told from a phone only by the admin's login.
func (v *Visits) Note(r *http.Request, holdsAdmin bool) {
	host := strings.ToLower(cmp.Or(r.Header.Get("X-Forwarded-Host"), r.Host))
	if len(host) > maxAddress || holdsAdmin && forwarded(r) || v.has(host) || FromLaptop(r) {
		return
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	v.hosts = append(v.hosts[max(len(v.hosts)+1-maxVisited, 0):], host)
}

// Reached reports whether another device has come by an address, as [parseAddress] spells it.
func (v *Visits) Reached(address string) bool {
	_, host, _ := strings.Cut(address, "://")
	return !Loopback(address) && v.has(host)
}

func (v *Visits) has(host string) bool {
	v.mu.Lock()
	defer v.mu.Unlock()
	return slices.Contains(v.hosts, host)
}
