package main

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"os"

	"larpledger/cmd/larpledger/launch"
	"larpledger/events"
)

type verifyCommand struct {
	ledgerFile
	Receipt []receipt `placeholder:"SEQ:HASH" help:"A receipt or a head that was kept elsewhere. Give as many as you have."`
	History []string  `placeholder:"FILE" sep:"none" help:"A history that a player downloaded, to compare with the ledger. Give as many as you have."`
	Key     []string  `placeholder:"FINGERPRINT" help:"The fingerprint of the game's key, from a login slip, to confirm who signed."`
}

type receipt events.Receipt

// UnmarshalText is called by kong.
func (r *receipt) UnmarshalText(text []byte) error {
	parsed, err := events.ParseReceipt(string(text))
	*r = receipt(parsed)
	return err
}

func (c *verifyCommand) Run(ctx context.Context) error {
	options := launch.VerifyOptions{Histories: c.History, Keys: c.Key}
	for _, r := range c.Receipt {
		options.Receipts = append(options.Receipts, events.Receipt(r))
	}
	// The report waits until the progress has left the terminal.
	var report bytes.Buffer
	var failure error
	unread := c.read(ctx, func(ledger io.Reader) error {
		if failure = launch.Verify(&report, ledger, options); report.Len() == 0 {
			return failure
		}
		return nil
	})
	_, err := report.WriteTo(os.Stdout)
	return cmp.Or(unread, failure, err)
}
