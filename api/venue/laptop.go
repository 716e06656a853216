package venue

import (
	"net"
	"net/http"
	"net/netip"
	"slices"
)

// forwarding are the headers by which a proxy says that it speaks for someone else.
var forwarding = []string{"Forwarded", "Via", "X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto", "X-Real-Ip"}

// FromLaptop reports whether a request was made on this machine, and not passed on by a proxy here.
func FromLaptop(r *http.Request) bool {
	return !forwarded(r) && isOwn(r.RemoteAddr)
}

func forwarded(r *http.Request) bool {
	// By default nginx adds none of those headers. But it forwards requests as HTTP/1.0, which no browser uses.
	return !r.ProtoAtLeast(1, 1) || slices.ContainsFunc(forwarding, func(name string) bool { return r.Header.Get(name) != "" })
}

// isOwn reports whether a connection's other end is this machine.
func isOwn(remote string) bool {
	end, err := netip.ParseAddrPort(remote)
	if err != nil {
		return false
	}
	peer := end.Addr().Unmap().WithZone("")
	if peer.IsLoopback() {
		return true
	}
	own, _ := net.InterfaceAddrs() // a failure counts as having no network
	return slices.ContainsFunc(own, func(a net.Addr) bool {
		prefix, err := netip.ParsePrefix(a.String())
		return err == nil && prefix.Addr() == peer
	})
}
