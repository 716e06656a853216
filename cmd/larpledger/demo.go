package main

import (
	"context"
	"log/slog"
	"os"

	"larpledger/cmd/larpledger/launch"
)

type demoCommand struct {
	Listen string `default:":8080" help:"The address to listen on."`
}

func (c *demoCommand) Run(ctx context.Context, log *slog.Logger) error {
	return launch.Demo(ctx, launch.Options{Listen: c.Listen, Out: os.Stdout, Log: log})
}
