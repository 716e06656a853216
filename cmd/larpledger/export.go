package main

import (
	"context"
	"fmt"
	"io"
	"net/http"
)

type exportCommand struct {
	client
	Output string `short:"o" type:"path" placeholder:"FILE" help:"Save it here, in place of standard output, which PowerShell's > would re-encode."`
	Public bool   `help:"Fetch the signed public copy, which has no struck words or staff's notes."`
}

func (c *exportCommand) Run(ctx context.Context) error {
	return writeOutput(ctx, c.Output, func(to io.Writer) error { return c.download(ctx, to) })
}

func (c *exportCommand) download(ctx context.Context, to io.Writer) error {
	path := "/export"
	if c.Public {
		path += "?copy=public"
	}
	ledger, err := c.call(ctx, http.MethodGet, path, nil)
	if err != nil {
		return err
	}
	ledger = showProgress(ctx, ledger, 0)
	defer ledger.Close()
	if _, err := io.Copy(to, ledger); err != nil {
		return fmt.Errorf("the export is not whole: %w", err)
	}
	return nil
}
