package venue

import (
	"context"
	"net"
	"net/http"
	"net/url"

	"larpledger/events/secrets"
	"larpledger/events/store"
	"larpledger/projections/problem"
)

// Exposed reports whether others may have overheard a request: it crossed a network in plain HTTP.
// Exposed goes only by the connection, because a client can send any header.
func (h Here) Exposed(r *http.Request) bool {
	return r.TLS == nil && !h.Proxied && !FromLoopback(r)
}

// HTTPSRequired is the code of a problem that refuses plain HTTP.
const HTTPSRequired = "https_required"

// PlainPlayers reports whether the admin lets players use plain HTTP. The choice counts only while phones warn of the certificate.
func (h Here) PlainPlayers(ctx context.Context, s *store.Store) (bool, error) {
	if !h.SelfMade {
		return false, nil
	}
	allowed, err := secrets.Value[bool]{Store: s, Key: secrets.PlainPlayersKey}.Load(ctx)
	return allowed, problem.OfStore(err)
}

// SetPlainPlayers keeps the admin's choice, for all of the server's games.
func SetPlainPlayers(ctx context.Context, s *store.Store, allowed bool) error {
	return problem.OfStore(secrets.Value[bool]{Store: s, Key: secrets.PlainPlayersKey}.Save(ctx, allowed))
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

func onSamePort(scheme, address string) string {
	at := split(address)
	moved, err := parseAddress(scheme + "://" + net.JoinHostPort(at.host, at.port))
	if err != nil {
		return address
	}
	return moved
}
