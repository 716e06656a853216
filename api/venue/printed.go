package venue

import (
	"cmp"
	"context"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"larpledger/events/secrets"
	"larpledger/events/store"
	"larpledger/projections/problem"
)

// maxAddress keeps a badge's QR code coarse enough for a dim corridor.
const maxAddress = 80

// Here is where this server can be reached. Its zero value knows of no address.
type Here struct {
	Public string          // --public-url, if it was given
	Own    func() []string // the listener's [URLs], which change with the network
	// Launched is set after a double click: the server chose its port, and its user knows no flags.
	Launched bool
	// SelfMade is set if the server made its own certificate, so that phones warn of it. Own then gives
	// http addresses: plain HTTP has the page that leads a phone past the warning.
	SelfMade bool
	// Proxied is set if a proxy does the TLS, so that every request arrives in plain HTTP.
	Proxied bool
}

// Addresses returns where phones can reach the server now, the likeliest first.
func (h Here) Addresses() []string {
	var addresses []string
	if public, err := parseAddress(h.Public); err == nil {
		addresses = append(addresses, public)
	}
	for _, own := range h.own() {
		if !slices.Contains(addresses, own) {
			addresses = append(addresses, own)
		}
	}
	return addresses
}

func (h Here) own() []string {
	if h.Own == nil {
		return nil
	}
	var addresses []string
	for _, own := range h.Own() {
		if address, err := parseAddress(own); err == nil {
			addresses = append(addresses, address)
		}
	}
	return addresses
}

// parseAddress reads an address as people type one, and returns it in one spelling.
func parseAddress(typed string) (string, error) {
	text := strings.ToLower(strings.TrimSpace(typed))
	if !strings.Contains(text, "://") {
		text = "http://" + text
	}
	u, err := url.Parse(text)
	if err == nil && u.Port() != "" {
		_, err = strconv.ParseUint(u.Port(), 10, 16)
	}
	switch {
	case err != nil || u.Hostname() == "" || u.User != nil || defaultPorts[u.Scheme] == "":
		return "", problem.Invalid("address", "must be like http://192.168.1.20:8080, not %.80q", typed)
	case strings.Trim(u.Path, "/") != "" || u.RawQuery != "" || u.Fragment != "":
		return "", problem.Invalid("address", "must end after the host and port, as %s://%s does", u.Scheme, u.Host)
	case len(text) > maxAddress:
		return "", problem.Invalid("address", "may have %d characters at most", maxAddress)
	}
	return u.Scheme + "://" + strings.TrimSuffix(strings.TrimSuffix(u.Host, ":"), ":"+defaultPorts[u.Scheme]), nil
}

var defaultPorts = map[string]string{"http": "80", "https": "443"}

// addressParts are the parts of an address that parseAddress returned.
type addressParts struct{ scheme, host, port string }

func split(address string) addressParts {
	u, err := url.Parse(address)
	if err != nil {
		return addressParts{}
	}
	p := addressParts{u.Scheme, u.Hostname(), u.Port()}
	if p.port == "" {
		p.port = defaultPorts[p.scheme]
	}
	return p
}

// Loopback reports whether an address works only on the laptop itself.
func Loopback(address string) bool {
	host := split(address).host
	ip, _ := netip.ParseAddr(host) // a host name gives the zero Addr, which is not loopback
	return host == "localhost" || ip.IsLoopback() || ip.IsUnspecified()
}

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
	return problem.OfStore(secrets.Value[Printed]{Store: s, Key: secrets.AddressKey(game)}.Save(ctx, p))
}

// RecallAddress returns what [RememberAddress] kept, if anything.
func RecallAddress(ctx context.Context, s *store.Store, game string) (Printed, error) {
	p, err := secrets.Value[Printed]{Store: s, Key: secrets.AddressKey(game)}.Load(ctx)
	return p, problem.OfStore(err)
}
