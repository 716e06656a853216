package venue

import (
	"context"
	"net/http"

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
	allowed, err := storedPlainPlayers(s).Load(ctx)
	return allowed, problem.OfStore(err)
}

// SetPlainPlayers keeps the admin's choice, for all of the server's games.
func SetPlainPlayers(ctx context.Context, s *store.Store, allowed bool) error {
	return problem.OfStore(storedPlainPlayers(s).Save(ctx, allowed))
}

func storedPlainPlayers(s *store.Store) secrets.Value[bool] {
	return secrets.Value[bool]{Store: s, Key: secrets.PlainPlayersKey}
}
