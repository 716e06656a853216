package main

import (
	"context"
	"fmt"
	"os"
	"text/tabwriter"

	"larpledger/api/routes"
	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/view"
)

type replayCommand struct {
	ledgerFile
	AsOf    *events.Seq `placeholder:"SEQ" help:"Use only what the ledger knew at this seq."`
	KnownAt events.Time `placeholder:"TIME" help:"Use only what had been recorded by this time, in place of --as-of."`
	At      events.Time `placeholder:"TIME" help:"Show this moment of the game, like 2026-10-30T23:00:00-04:00."`
	JSON    bool        `name:"json" help:"Print the body of GET /characters."`
}

func (c *replayCommand) Run(ctx context.Context) error {
	ledger, err := c.open(ctx)
	if err != nil {
		return err
	}
	game, err := projections.Replay(ledger)
	if ledger.Close(); err != nil {
		return err
	}
	v, err := view.New(game, events.Author{Role: events.Auditor}, view.Outside{}).Read(view.Clocks{AsOf: c.AsOf, KnownAt: c.KnownAt, At: c.At})
	if err != nil {
		return err
	}
	sheets := v.Sheets("", view.Paging{Limit: view.NoLimit})
	if c.JSON {
		return routes.WriteJSON(os.Stdout, sheets)
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "Badge\tName\tSheet")
	for _, sheet := range sheets.Items {
		fmt.Fprintf(table, "%d\t%s\t%s\n", sheet.Badge, printable(sheet.Name), printable(sheet.Summary().String()))
	}
	return table.Flush()
}
