package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/url"
	"strings"
	"time"

	"larpledger/api/certificate"
	"larpledger/api/server"
	"larpledger/events/host"
)

const (
	httpsPort = "443"
	// checkDomainEvery keeps under Let's Encrypt's limit of five failed checks in an hour.
	checkDomainEvery = 15 * time.Minute
)

// applyDomain checks --domain, and fills in the flags that follow from it.
func (c *serveCommand) applyDomain() error {
	name, err := certificate.ParseName(c.Domain)
	if err != nil || !strings.Contains(name, ".") || net.ParseIP(name) != nil {
		return fmt.Errorf("--domain must be a name alone, like game.example.org, not %q", c.Domain)
	}
	if c.ACMEDirectory != "" {
		if u, err := url.Parse(c.ACMEDirectory); err != nil || u.Scheme != "https" || u.Host == "" {
			return fmt.Errorf("--acme-directory must be an address that starts with https://, not %q", c.ACMEDirectory)
		}
	}
	if c.Domain = name; c.PublicURL == "" {
		c.PublicURL = "https://" + name
	}
	if u, err := url.Parse(c.PublicURL); err != nil || u.Scheme != "https" || !strings.EqualFold(u.Hostname(), name) {
		return fmt.Errorf("with --domain, phones use https://%s: leave out --public-url %s", name, c.PublicURL)
	}
	c.Listen = cmp.Or(c.Listen, ":"+httpsPort)
	return nil
}

// servePort80 answers the browsers that try plain HTTP when the domain's name is typed. Links and QR codes do not need it.
func (s *instance) servePort80(ctx context.Context) {
	host, port, _ := net.SplitHostPort(s.flags.Listen) // the server is listening there
	if port != httpsPort {
		return
	}
	listener, err := server.Listen(net.JoinHostPort(host, "80"))
	if err == nil {
		defer listener.Close()
		err = listener.Serve(ctx, s.Handler, s.config.Log)
	}
	if err != nil {
		s.config.Log.Warn("players who type the address must start it with https://", "error", err)
	}
}

// watchDomain gets the domain's certificate before the first phone needs it, and says whenever it is got or lost.
func (s *instance) watchDomain(ctx context.Context) {
	for held := false; ; {
		expires, err := s.domain.Check(ctx, time.Now())
		switch {
		case ctx.Err() != nil:
			return
		case errors.Is(err, certificate.ErrNotRenewed):
			fmt.Printf("\nPHONES WILL BE SHUT OUT of %s: %v.\n%s", s.domain.Name, err, s.domainAdvice())
		case err != nil:
			fmt.Printf("\nTHERE IS NO CERTIFICATE for %s, so no phone can connect.\n%sThe error was: %s\n", s.domain.Name, s.domainAdvice(), printable(err.Error()))
		case !held:
			fmt.Printf("\nThe certificate for %s is ready. It lasts until %s, and is renewed by itself.\n", s.domain.Name, expires.Format(time.DateOnly))
		}
		held = err == nil
		if !host.Pause(ctx, checkDomainEvery) {
			return
		}
	}
}

func (s *instance) domainAdvice() string {
	return fmt.Sprintf("Check that the name leads to this machine, that its port 443 is open to the internet, and that it can reach the internet.\n"+
		"larpledger listens on %s, and keeps trying.\n", s.flags.Listen)
}
