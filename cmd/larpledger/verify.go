package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"larpledger/events"
	"larpledger/projections/audit"
)

type verifyCommand struct {
	ledgerFile
	Receipt []receipt `placeholder:"SEQ:HASH" help:"A receipt or a head that was kept elsewhere. Give as many as you have."`
}

type receipt events.Receipt

// UnmarshalText is called by kong.
func (r *receipt) UnmarshalText(text []byte) error {
	parsed, err := events.ParseReceipt(string(text))
	*r = receipt(parsed)
	return err
}

func (c *verifyCommand) Run(ctx context.Context) error {
	receipts := make([]events.Receipt, len(c.Receipt))
	for i, r := range c.Receipt {
		receipts[i] = events.Receipt(r)
	}
	var report audit.Report
	err := c.read(ctx, func(ledger io.Reader) (err error) {
		report, err = audit.Verify(ledger, receipts)
		return err
	})
	if err != nil {
		return err
	}
	printReport(os.Stdout, report)
	return failure(report)
}

func printReport(w io.Writer, r audit.Report) {
	if r.Passed() {
		fmt.Fprintf(w, "PASSED: the game %q, up to its head %s\n", r.Game, r.Head)
	} else {
		fmt.Fprintf(w, "FAILED: %v\n", failure(r))
	}
	if r.Finding != nil {
		return // figures from a ledger that is not sound would only mislead
	}
	fmt.Fprintln(w, "\nChecked:")
	fmt.Fprintf(w, "  Events in an unbroken chain: %d.\n", r.Head.Seq)
	fmt.Fprintf(w, "  Judged again by the rules: contests %d, hits %d, ticks %d.\n", r.Contests, r.Hits, r.Ticks)
	fmt.Fprintf(w, "  Server draws derived again from a revealed seed: %d.\n", r.ServerDraws)
	for _, check := range r.Receipts {
		fmt.Fprintf(w, "  %s\n", check.Text)
	}
	fmt.Fprintln(w, "\nNot checked:")
	for _, gap := range r.Unchecked {
		fmt.Fprintf(w, "  %s\n", gap)
	}
	fmt.Fprintln(w, "\nThe commitment on a login slip must be one of these:")
	for _, commitment := range r.Commitments {
		fmt.Fprintf(w, "  %s\n", commitment)
	}
}

// failure returns the first reason why a report did not pass, or nil.
func failure(r audit.Report) error {
	if f := r.Finding; f != nil {
		return fmt.Errorf("seq %d, on line %d: %s", f.Seq, f.Seq, f.Text)
	}
	for _, check := range r.Receipts {
		if check.Result != audit.Matches {
			return errors.New(check.Text)
		}
	}
	return nil
}
