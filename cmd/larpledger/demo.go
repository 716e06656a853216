package main

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"text/tabwriter"

	"larpledger/api/server"
	"larpledger/cmd/larpledger/demo"
	"larpledger/events/durable"
)

type demoCommand struct {
	Listen string `default:":8080" help:"The address to listen on."`
}

func (c *demoCommand) Run(ctx context.Context, log *slog.Logger) error {
	dir, err := os.MkdirTemp("", "larpledger-demo-")
	if err != nil {
		return err
	}
	defer func() { _ = durable.RemoveAll(context.WithoutCancel(ctx), dir) }()
	clock := new(demo.Clock)
	s, err := serveCommand{Listen: c.Listen, Data: dir}.open(ctx, server.Config{Log: log, Clock: clock.Now})
	if err != nil {
		return err
	}
	defer s.close()
	return s.serve(ctx, func() error {
		logins, err := demo.Play(ctx, s.Engine, clock)
		if err != nil {
			return fmt.Errorf("playing the sample convention: %w", err)
		}
		fmt.Print("This is a sample convention on its third day. Nothing that you do here is kept.\n\n")
		table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
		for _, login := range logins {
			fmt.Fprintf(table, "  %s\t%s\n", login.Who, s.loginLink(login.Token))
		}
		fmt.Fprintln(table)
		defer s.explainLoginURL()
		return table.Flush()
	})
}
