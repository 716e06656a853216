// Package certificate provides the certificate that a server shows for HTTPS: one that
// it makes for itself, or one that it gets from an authority. Both are kept among its secrets.
package certificate

import (
	"bytes"
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"errors"
	"fmt"
	"net"
	"slices"
	"sync"
	"time"

	"larpledger/events/secrets"
	"larpledger/events/store"
)

const (
	day = 24 * time.Hour
	// lifetime is under 825 days, the most that Apple's systems accept.
	lifetime = 820 * day
	// margin is how long before it was made a certificate is valid, for phones whose clocks are slow.
	// A certificate with less than that left is replaced at the next start, so that it does not expire during a game.
	margin = 30 * day
)

// Own returns the TLS settings of a server that shows a certificate of its own making.
//
// A browser remembers the very certificate whose warning its user has passed. So the certificate is made once, for the
// hosts that the server has then, and is kept when they change: a wrong host adds nothing to the warning.
func Own(ctx context.Context, s *store.Store, hosts []string, now time.Time) (*tls.Config, error) {
	first, err := keep(ctx, s, hosts, now)
	if err != nil {
		return nil, fmt.Errorf("making the server's certificate: %w", err)
	}
	if !s.HasDataDir() { // a cluster's phones must be able to connect while its store is out of reach
		return &tls.Config{Certificates: []tls.Certificate{*first}}, nil
	}
	// A restore replaces the certificate of a server that is running. An embedded store has its secrets in memory.
	return &tls.Config{GetCertificate: (&current{store: s}).get}, nil
}

// current finds the stored certificate at each handshake, and parses it only when it has changed.
type current struct {
	store *store.Store

	mu     sync.Mutex // guards the rest
	text   []byte
	parsed *tls.Certificate
}

func (c *current) get(hello *tls.ClientHelloInfo) (*tls.Certificate, error) {
	text, err := c.store.Secret(hello.Context(), secrets.CertificateKey)
	if err != nil {
		return nil, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.parsed == nil || !bytes.Equal(text, c.text) {
		c.text = text
		c.parsed, err = parse(text)
	}
	return c.parsed, err
}

// keep returns the stored certificate. It first stores a new one if there is none, or if the old one is about to expire.
func keep(ctx context.Context, s *store.Store, hosts []string, now time.Time) (*tls.Certificate, error) {
	// One that is not valid yet is kept, because a laptop's clock is more often behind than ahead.
	lasts := func(c *tls.Certificate) bool { return now.Add(margin).Before(c.Leaf.NotAfter) }
	old, err := read(ctx, s)
	switch {
	case err == nil && lasts(old):
		return old, nil
	case err != nil && !errors.Is(err, store.ErrNotFound):
		return nil, err
	}
	fresh, err := selfSigned(hosts, now)
	if err != nil {
		return nil, err
	}
	if old == nil {
		// Unlike Revise, Establish writes to a disk that is nearly full, on which the server must still start.
		if fresh, err = s.Establish(ctx, secrets.CertificateKey, fresh); err != nil {
			return nil, err
		}
		return parse(fresh)
	}
	err = s.Revise(ctx, secrets.CertificateKey, func(stored []byte) ([]byte, error) {
		if c, err := parse(stored); err == nil && lasts(c) {
			fresh = stored // another server of the cluster came first
		}
		return fresh, nil
	})
	if err != nil {
		return old, nil //nolint:nilerr // browsers let their users pass an expired certificate too, and the next start tries again
	}
	return parse(fresh)
}

func read(ctx context.Context, s *store.Store) (*tls.Certificate, error) {
	text, err := s.Secret(ctx, secrets.CertificateKey)
	if err != nil {
		return nil, err
	}
	return parse(text)
}

func parse(text []byte) (*tls.Certificate, error) {
	pair, err := tls.X509KeyPair(text, text)
	if err != nil {
		return nil, err
	}
	return &pair, nil
}

// selfSigned returns a new certificate and its key, as PEM.
//
// Browsers offer no way past some faults. Apple's need a name among the alternative names, and the use "server".
// Firefox refuses a serial number that it has seen on another certificate, so the number is left for crypto/x509 to draw.
// The certificate cannot sign others, so a phone that trusts it does not come to trust any other site.
func selfSigned(hosts []string, now time.Time) ([]byte, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, err
	}
	from := now.Add(-margin)
	template := &x509.Certificate{
		Subject: pkix.Name{CommonName: "larpledger"}, NotBefore: from, NotAfter: from.Add(lifetime),
		KeyUsage: x509.KeyUsageDigitalSignature, ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth}, BasicConstraintsValid: true,
	}
	for _, host := range slices.Compact(slices.Sorted(slices.Values(append([]string{"localhost", "127.0.0.1", "::1"}, hosts...)))) {
		if ip := net.ParseIP(host); ip != nil {
			template.IPAddresses = append(template.IPAddresses, ip)
		} else if name, err := ParseName(host); err == nil {
			template.DNSNames = append(template.DNSNames, name)
		}
	}
	signed, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	if err != nil {
		return nil, err
	}
	private, err := x509.MarshalPKCS8PrivateKey(key)
	return append(Encode(signed), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: private})...), err
}
