package venue

import (
	"net/http"
	"net/url"
	"slices"
)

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

// Used returns the address that a request was sent to, as it should be given to another phone.
func (h Here) Used(r *http.Request) string {
	if r.TLS == nil {
		return "http://" + r.Host
	}
	return h.entrance("https://" + r.Host)
}

// entrance returns the form of one of this server's addresses that suits a new phone.
// If phones warn of the certificate, that is the http address, whose page leads them past the warning.
func (h Here) entrance(address string) string {
	if h.SelfMade {
		return onSamePort("http", address)
	}
	return address
}

// Secure returns the HTTPS form of one of this server's addresses.
func (h Here) Secure(address string) string {
	if h.SelfMade {
		return onSamePort("https", address)
	}
	u, err := url.Parse(address)
	if err != nil {
		return address
	}
	return "https://" + u.Host // a real certificate is served on port 443, and port 80 only leads there
}
