package certificate

import (
	"context"

	"golang.org/x/crypto/acme/autocert"

	"larpledger/events/secrets"
	"larpledger/events/store"
)

// A cache is the [autocert.Cache] of one authority. Being among the secrets, it is shared by a cluster and copied to the backup.
type cache struct {
	store     *store.Store
	directory string
}

// cacheEntries are the entries of all caches, in PEM. A key starts with the authority's
// directory, so that a certificate from a test authority is not shown once the real one is named.
type cacheEntries map[string]string

func (c cache) key(name string) string { return c.directory + " " + name }

func (c cache) entries() secrets.Value[cacheEntries] {
	return secrets.Value[cacheEntries]{Store: c.store, Key: secrets.ACMEKey}
}

func (c cache) Get(ctx context.Context, name string) ([]byte, error) {
	entries, err := c.entries().Load(ctx)
	if err != nil {
		return nil, err
	}
	if entry, ok := entries[c.key(name)]; ok {
		return []byte(entry), nil
	}
	return nil, autocert.ErrCacheMiss
}

func (c cache) Put(ctx context.Context, name string, entry []byte) error {
	return secrets.ReviseMap(ctx, c.entries(), func(entries cacheEntries) { entries[c.key(name)] = string(entry) })
}

func (c cache) Delete(ctx context.Context, name string) error {
	return secrets.ReviseMap(ctx, c.entries(), func(entries cacheEntries) { delete(entries, c.key(name)) })
}
