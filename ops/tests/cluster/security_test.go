package cluster

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/jwt/v2"
	"github.com/nats-io/nkeys"

	"larpledger/ops/testkit/proctest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// startAlone starts a node that is in no cluster.
func (n *node) startAlone(t *testing.T, settings string) {
	t.Helper()
	n.write(t, "nats.conf", fmt.Appendf(nil, "listen: \"127.0.0.1:-1\"\njetstream {store_dir: %q}\n%s", n.dir, settings))
	n.start(t)
}

// makeCertificate makes a certificate for loopback, which is its own authority.
func (n *node) makeCertificate(t *testing.T, name string) (certFile, keyFile string) {
	t.Helper()
	key := must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))
	terms := &x509.Certificate{IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}, NotAfter: time.Now().Add(24 * time.Hour), IsCA: true, BasicConstraintsValid: true}
	terms.Subject.CommonName = name
	cert := must(x509.CreateCertificate(rand.Reader, terms, terms, key.Public(), key))
	return n.write(t, name+".crt", pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: cert})),
		n.write(t, name+".key", pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: must(x509.MarshalPKCS8PrivateKey(key))}))
}

// makeOperator makes an operator, and returns the settings that trust it and a user's credentials file.
func (n *node) makeOperator(t *testing.T) (settings, credsFile string) {
	t.Helper()
	operator, system, account, user := must(nkeys.CreateOperator()), must(nkeys.CreateAccount()), must(nkeys.CreateAccount()), must(nkeys.CreateUser())
	id := func(k nkeys.KeyPair) string { return must(k.PublicKey()) }
	withStreams := jwt.NewAccountClaims(id(account))
	withStreams.Limits.JetStreamLimits = jwt.JetStreamLimits{DiskStorage: -1, MemoryStorage: -1, Streams: -1, Consumer: -1}
	settings = fmt.Sprintf("operator: %q\nsystem_account: %s\nresolver: MEMORY\nresolver_preload {%s: %q, %s: %q}\n",
		must(jwt.NewOperatorClaims(id(operator)).Encode(operator)), id(system),
		id(system), must(jwt.NewAccountClaims(id(system)).Encode(operator)), id(account), must(withStreams.Encode(operator)))
	return settings, n.write(t, "user.creds", must(jwt.FormatUserConfig(must(jwt.NewUserClaims(id(user)).Encode(account)), must(user.Seed()))))
}

func tryToServe(t *testing.T, flags ...string) proctest.Result {
	t.Helper()
	return proctest.Run(t, append([]string{"serve", "--listen", "127.0.0.1:0", "--admin-token", adminToken}, flags...)...)
}

func TestCredentialsAndTLS(t *testing.T) {
	t.Parallel()
	n := newNode(t, "secure")
	nodeCert, nodeKey := n.makeCertificate(t, "node")
	ourCert, ourKey := n.makeCertificate(t, "ours")
	trust, creds := n.makeOperator(t)
	n.startAlone(t, fmt.Sprintf("%smax_payload: 8MB\ntls {cert_file: %q, key_file: %q, ca_file: %q, verify: true, timeout: 30}", trust, nodeCert, nodeKey, ourCert))
	address, cert, key := "--nats=tls://"+*n.clients.Load(), "--nats-cert="+ourCert, "--nats-key="+ourKey

	s := proctest.Serve(t, "--admin-token", adminToken, address, cert, key, "--nats-ca", nodeCert, "--nats-creds", creds)
	newGame(s, "con")
	s.Audit("con", fight(t, s))

	tryToServe(t, address, cert, key, "--nats-ca", nodeCert).Want(1, "Authorization Violation")
	tryToServe(t, address, cert, key, "--nats-ca", ourCert, "--nats-creds", creds).Want(1, "unknown authority")
	tryToServe(t, address, "--nats-ca", nodeCert, "--nats-creds", creds).Want(1, "tls")
}

func TestBadStartsAreExplainedWithoutThePassword(t *testing.T) {
	t.Parallel()
	small, single := newNode(t, "small"), newNode(t, "single")
	small.startAlone(t, "authorization {user: larpledger, password: hunter2, timeout: 30}")
	single.startAlone(t, "max_payload: 8MB")
	for _, c := range []struct {
		password string
		node     *node
		says     string
	}{
		{"hunter2", small, "max_payload"},
		{"hunter3", small, "Authorization Violation"},
		{"hunter%zz", small, "address number 1"},
		{"hunter/2", small, "address number 1"},
		{"hunter#2", small, "address number 1"},
		{"hunter,2", small, "address number 1"},
		{"hunter2", single, "non-clustered"},
	} {
		r := tryToServe(t, "--replicas", "3", "--nats", fmt.Sprintf("nats://larpledger:%s@%s", c.password, c.node.clientWire.address)).Want(1, c.says)
		if strings.Contains(r.Stdout+r.Stderr, "hunter") {
			t.Errorf("the password is shown: %s%s", r.Stdout, r.Stderr)
		}
	}
}
