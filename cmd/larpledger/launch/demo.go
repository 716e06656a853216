package launch

import (
	"context"
	"fmt"
	"os"
	"text/tabwriter"

	"larpledger/cmd/larpledger/demo"
	"larpledger/events/durable"
	"larpledger/events/store"
)

// Demo serves a sample convention from a throwaway store until ctx ends.
func Demo(ctx context.Context, options Options) error {
	dir, err := os.MkdirTemp("", "larpledger-demo-")
	if err != nil {
		return err
	}
	defer func() { _ = durable.RemoveAll(context.WithoutCancel(ctx), dir) }()
	options.Store = store.Options{Dir: dir}
	clock := new(demo.Clock)
	n, err := start(ctx, options, clock.Now)
	if err != nil {
		return err
	}
	defer n.close()
	return n.run(ctx, func() error {
		logins, err := demo.Play(ctx, n.Engine, clock)
		if err != nil {
			return fmt.Errorf("playing the sample convention: %w", err)
		}
		fmt.Fprint(options.Out, "This is a sample convention on its third day. Nothing that you do here is kept.\n\n")
		table := tabwriter.NewWriter(options.Out, 0, 0, 2, ' ', 0)
		for _, login := range logins {
			fmt.Fprintf(table, "  %s\t%s/login#%s\n", login.Who, n.urls[0], login.Token)
		}
		fmt.Fprintln(table)
		return table.Flush()
	})
}
