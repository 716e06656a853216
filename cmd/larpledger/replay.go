package main

import (
	"context"
	"io"
	"os"

	"larpledger/cmd/larpledger/launch"
	"larpledger/events"
)

type replayCommand struct {
	ledgerFile
	AsOf    *events.Seq `placeholder:"SEQ" help:"Use only what the ledger knew at this seq."`
	KnownAt events.Time `placeholder:"TIME" help:"Use only what had been recorded by this time, in place of --as-of."`
	At      events.Time `placeholder:"TIME" help:"Show this moment of the game, like 2026-10-30T23:00:00-04:00."`
	JSON    bool        `name:"json" help:"Print the body of GET /characters."`
}

func (c *replayCommand) Run(ctx context.Context) error {
	return c.read(ctx, func(ledger io.Reader) error {
		return launch.Replay(os.Stdout, ledger, launch.ReplayOptions{AsOf: c.AsOf, KnownAt: c.KnownAt, At: c.At, JSON: c.JSON})
	})
}
