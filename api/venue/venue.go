// Package venue finds the addresses at which phones can reach this laptop,
// remembers what a game has printed of its address and its wifi, and tells when that is out of date.
package venue

import (
	"cmp"
	"net"
	"net/netip"
	"slices"
	"strings"
)

// URLs returns where a listener can be reached, the likeliest for a phone first.
// With no network, that is only the loopback address.
func URLs(scheme string, listener net.Addr) []string {
	bound, err := netip.ParseAddrPort(listener.String())
	if err != nil {
		return nil
	}
	hosts := []netip.Addr{bound.Addr()}
	if bound.Addr().IsUnspecified() {
		hosts = append(ownAddresses(), netip.AddrFrom4([4]byte{127, 0, 0, 1}))
	}
	urls := make([]string, len(hosts))
	for i, host := range hosts {
		urls[i] = scheme + "://" + netip.AddrPortFrom(host, bound.Port()).String()
	}
	return urls
}

// ownAddresses returns the IPv4 addresses of the networks that are up, the likeliest first.
func ownAddresses() []netip.Addr {
	type found struct {
		address netip.Addr
		rank    int
	}
	var all []found
	links, _ := net.Interfaces() // a failure counts as having no network
	for _, link := range links {
		addresses, _ := link.Addrs()
		for _, a := range addresses {
			prefix, err := netip.ParsePrefix(a.String())
			if address := prefix.Addr(); err == nil && link.Flags&net.FlagUp != 0 && address.Is4() && address.IsGlobalUnicast() {
				all = append(all, found{address, rank(link, address)})
			}
		}
	}
	slices.SortStableFunc(all, func(a, b found) int { return cmp.Compare(a.rank, b.rank) })
	addresses := make([]netip.Addr, len(all))
	for i, f := range all {
		addresses[i] = f.address
	}
	return addresses
}

// virtual are the prefixes of the names of virtual networks, which no phone is on.
var virtual = []string{"docker", "br-", "veth", "virbr", "vmnet", "vmware", "vbox", "virtualbox", "utun", "tun", "tap", "wg", "tailscale", "zt"}

// rank is lowest for the address that phones are likeliest to reach: a private one on real hardware, as on a router's wifi.
func rank(link net.Interface, address netip.Addr) int {
	name := strings.ToLower(link.Name)
	switch {
	case link.Flags&net.FlagPointToPoint != 0 || slices.ContainsFunc(virtual, func(start string) bool { return strings.HasPrefix(name, start) }):
		return 2
	case !address.IsPrivate():
		return 1
	}
	return 0
}
