package main

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/netip"
	"os"

	"larpledger/cmd/larpledger/launch"
)

type reviewCommand struct {
	ledgerFile
	Listen string `default:"127.0.0.1:0" placeholder:"ADDRESS" help:"A loopback address to listen on, in place of any free port."`

	Reviewer string   `placeholder:"NAME" help:"Whose findings these are. Without it, the page asks."`
	Findings []string `placeholder:"FILE" type:"existingfile" sep:"none" help:"Another reviewer's findings file. Those beside the ledger are read anyway."`
}

// Validate is called by kong. A port alone, as is set for serve, means loopback here.
func (c *reviewCommand) Validate() error {
	host, port, err := net.SplitHostPort(c.Listen)
	if err == nil && (host == "" || host == "localhost") {
		c.Listen = net.JoinHostPort("127.0.0.1", port)
	}
	if address, err := netip.ParseAddrPort(c.Listen); err != nil || !address.Addr().IsLoopback() {
		return fmt.Errorf("a review has no login, so --listen must be a loopback address like 127.0.0.1:8081, not %q", c.Listen)
	}
	return nil
}

func (c *reviewCommand) Run(ctx context.Context, log *slog.Logger) error {
	options := launch.ReviewOptions{Listen: c.Listen, Reviewer: c.Reviewer, Findings: &c.Findings, Out: os.Stdout, Log: log}
	if c.File != "-" {
		options.Path = c.File
	}
	return c.read(ctx, func(ledger io.Reader) error { return launch.Review(ctx, ledger, options) })
}
