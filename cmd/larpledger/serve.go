package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"larpledger/api/server"
	"larpledger/events/backup"
	"larpledger/events/host"
)

type serveCommand struct {
	Listen       string `placeholder:"ADDRESS" help:"The address to listen on: :8080, or :443 with --domain."`
	Data         string `default:"${data}" type:"path" placeholder:"DIR" help:"The folder that holds the games (${default})."`
	BackupDir    string `type:"path" placeholder:"DIR" help:"Keep a copy of every game here, such as on a USB stick."`
	RecoveryCode string `placeholder:"CODE" help:"The code that opens the backup's logins and real names, of 16 characters or more. Without it, one is made once, kept, and printed."`
	PublicURL    string `name:"public-url" placeholder:"URL" help:"The address that phones use, if it is not this machine's own."`
	AdminToken   string `placeholder:"TOKEN" help:"The admin's token. Without it, one is made once, kept, and printed as a login link."`

	httpsFlags

	MetricsListen string `placeholder:"ADDRESS" help:"Also serve /metrics here, with no login."`

	NATSListen   string `name:"nats-listen" placeholder:"ADDRESS" and:"feed" xor:"nats" help:"Let the NATS user “feed” read the feed here. It shows all that staff see."`
	FeedPassword string `placeholder:"PASSWORD" and:"feed" help:"That user's password."`
	NATS         string `name:"nats" placeholder:"URL,..." xor:"nats" group:"For a cluster:" help:"Use these NATS servers in place of the embedded one."`
	Replicas     int    `default:"1" group:"For a cluster:" help:"How many of them keep each stream."`
	NATSCreds    string `name:"nats-creds" type:"path" placeholder:"FILE" group:"For a cluster:" help:"A credentials file for them. A user and password can go in the URLs."`
	NATSCA       string `name:"nats-ca" type:"path" placeholder:"FILE" group:"For a cluster:" help:"The authority that signed their TLS certificates."`
	NATSCert     string `name:"nats-cert" type:"path" placeholder:"FILE" and:"nats-tls" group:"For a cluster:" help:"A TLS certificate to show them."`
	NATSKey      string `name:"nats-key" type:"path" placeholder:"FILE" and:"nats-tls" group:"For a cluster:" help:"That certificate's key."`
}

const dataFolder = "larpledger-data"

func defaultDataDir() string {
	home, _ := os.UserHomeDir() // with no home folder, the games go in the working folder
	return filepath.Join(home, dataFolder)
}

// Validate is called by kong.
func (c *serveCommand) Validate() error {
	if err := c.check(); err != nil {
		return err
	}
	if c.Domain != "" {
		if err := c.applyDomain(); err != nil {
			return err
		}
	}
	c.Listen = cmp.Or(c.Listen, ":8080")
	if err := backup.CheckCode(c.RecoveryCode); c.RecoveryCode != "" && err != nil {
		return fmt.Errorf("--recovery-code: %w", err)
	}
	switch {
	case c.NATS != "" && c.AdminToken == "":
		return errors.New("--nats needs --admin-token, so that every server has the same one")
	case c.Replicas < 1 || c.Replicas > 5:
		return errors.New("--replicas must be from 1 to 5")
	case c.Replicas > 1 && c.NATS == "":
		return errors.New("--replicas needs --nats: the embedded server is one alone")
	case c.NATSListen != "" && c.FeedPassword == "":
		return errors.New("--nats-listen needs a --feed-password that is not empty")
	case c.PublicURL != "":
		return checkWebAddress("--public-url", c.PublicURL)
	}
	return nil
}

func checkWebAddress(flag, address string) error {
	if u, err := url.Parse(address); err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return fmt.Errorf("%s must be an address like https://192.168.1.20:8080, not %q", flag, address)
	}
	return nil
}

func (c *serveCommand) Run(ctx context.Context, log *slog.Logger) error {
	tuneCollector()
	s, err := c.open(ctx, server.Config{Log: log, Clock: time.Now, Uptime: host.Uptime})
	if err != nil {
		return err
	}
	defer s.close()
	return s.serve(ctx, s.greetAdmin)
}
