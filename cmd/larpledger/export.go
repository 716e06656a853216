package main

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
)

type exportCommand struct {
	client
}

func (c *exportCommand) Run(ctx context.Context) error {
	ledger, err := c.call(ctx, http.MethodGet, "/export", nil)
	if err != nil {
		return err
	}
	defer ledger.Close()
	if _, err := io.Copy(os.Stdout, showProgress(ctx, ledger, 0)); err != nil {
		return fmt.Errorf("the export is not whole: %w", err)
	}
	return nil
}
