package venue

import (
	"cmp"
	"context"
	"net/http"
	"net/netip"
	"slices"

	"larpledger/events/secrets"
	"larpledger/events/store"
	"larpledger/projections/problem"
)

// A basis is the reason why an address led to this server when the address was chosen. The
// address counts as lost only once that reason stops being true. An address with no basis,
// such as a proxy's, never counts as lost, because the server never had it.
type basis string

const (
	byListener basis = "listener"
	byFlag     basis = "public-url"
	byPort     basis = "port" // a host name: only its port can be checked, since the phones' DNS resolves it
)

// leadsHere reports whether an address leads to this server on a basis.
func (h Here) leadsHere(b basis, address string) bool {
	own, want := h.own(), split(address)
	switch b {
	case byListener:
		return slices.ContainsFunc(own, func(own string) bool { return split(own).host == want.host && h.answers(own, want) })
	case byFlag:
		return slices.Contains(h.Addresses(), address)
	case byPort:
		_, notIP := netip.ParseAddr(want.host)
		answers := func(own string) bool { return h.answers(own, want) }
		return notIP != nil && (slices.ContainsFunc(own, answers) || h.leadsHere(byFlag, address))
	}
	return false
}

// answers reports whether the listener at own takes an address's scheme and port. A listener that speaks HTTPS speaks plain HTTP too.
func (h Here) answers(own string, want addressParts) bool {
	at := split(own)
	return at.port == want.port && (want.scheme == "http" || at.scheme == "https" || h.SelfMade)
}

// Printed is the address on a game's badges and login slips.
type Printed struct {
	Address string `json:"address"` // "" until an address is chosen
	Basis   basis  `json:"tie,omitzero"`
}

// Watched reports whether the server can tell when it has lost p's host.
func (p Printed) Watched() bool { return p.Basis == byListener || p.Basis == byFlag }

// Port returns the port of p's address.
func (p Printed) Port() string { return split(p.Address).port }

// Choose returns a typed address as the one to print, with the basis on which it now leads to this server.
func (h Here) Choose(typed string) (Printed, error) {
	address, err := parseAddress(typed)
	if err != nil {
		return Printed{}, err
	}
	if entrance := h.entrance(address); slices.Contains(h.own(), entrance) {
		address = entrance // a GM may have copied the https address from a phone
	}
	for _, b := range []basis{byListener, byFlag, byPort} {
		if h.leadsHere(b, address) {
			return Printed{address, b}, nil
		}
	}
	return Printed{Address: address}, nil
}

// Suggest returns the address to print from now on: the printed address while that leads here, or else the likeliest address.
func (h Here) Suggest(p Printed, r *http.Request) string {
	if loss := h.Lost(p); loss != nil && loss.Now != "" {
		return loss.Now
	}
	return cmp.Or(p.Address, h.guess(r))
}

// guess returns the likeliest address. It prefers the address that the browser used, because
// in a container the server's own address is of no use to a phone.
func (h Here) guess(r *http.Request) string {
	used := h.Used(r)
	if known := h.Addresses(); len(known) > 0 && (h.Public != "" || Loopback(used)) {
		return known[0]
	}
	return used
}

// RememberAddress keeps a game's address in the store.
func RememberAddress(ctx context.Context, s *store.Store, game string, p Printed) error {
	return problem.OfStore(storedAddress(s, game).Save(ctx, p))
}

// RecallAddress returns what [RememberAddress] kept, if anything.
func RecallAddress(ctx context.Context, s *store.Store, game string) (Printed, error) {
	p, err := storedAddress(s, game).Load(ctx)
	return p, problem.OfStore(err)
}

func storedAddress(s *store.Store, game string) secrets.Value[Printed] {
	return secrets.Value[Printed]{Store: s, Key: secrets.AddressKey(game)}
}
