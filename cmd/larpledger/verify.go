package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"larpledger/events"
	"larpledger/projections/audit"
	"larpledger/projections/proof"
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

// evidence returns what the flags give to check the ledger against.
func (c *verifyCommand) evidence() (proof.Evidence, error) {
	evidence := proof.Evidence{Keys: make([]proof.Fingerprint, len(c.Key))}
	for _, r := range c.Receipt {
		evidence.Receipts = append(evidence.Receipts, events.Receipt(r))
	}
	for i, key := range c.Key {
		if err := evidence.Keys[i].UnmarshalText([]byte(key)); err != nil {
			return evidence, err
		}
	}
	for _, path := range c.History {
		content, err := os.ReadFile(path)
		if err != nil {
			return evidence, err
		}
		evidence.Histories = append(evidence.Histories, proof.ReadHistory(path, content))
	}
	return evidence, nil
}

func (c *verifyCommand) Run(ctx context.Context) error {
	evidence, err := c.evidence()
	if err != nil {
		return err
	}
	ledger, err := c.open(ctx)
	if err != nil {
		return err
	}
	result, err := proof.Check(ledger, evidence)
	if ledger.Close(); err != nil {
		return err
	}
	heading, reason := failure(result)
	switch {
	case reason != nil:
		fmt.Printf("%s: %s\n", heading, printable(reason.Error()))
	case result.Grade() == proof.InPart:
		fmt.Printf("PASSED IN PART: the game %q, up to its head %s. Not everything could be checked: see below.\n", result.Game, result.Head)
	default:
		fmt.Printf("PASSED: the game %q, up to its head %s\n", result.Game, result.Head)
	}
	if result.Finding == nil { // the figures from a faulty ledger would mislead
		printChecks(result)
	}
	printEvidence(result)
	return reason
}

// failure returns the first reason why a result did not pass, with the heading to print before it.
// The reason is nil if the result passed.
func failure(r proof.Result) (heading string, reason error) {
	if f := r.Finding; f != nil {
		return "FAILED", fmt.Errorf("seq %d, on line %d: %s", f.Seq, r.LineOf(f.Seq), f.Text)
	}
	if r.ForeignCopy() {
		return "FAILED", errors.New(r.Signers[0].Text().String())
	}
	for _, check := range r.Receipts {
		if check.Result != audit.Matches && check.Result != audit.Mistyped {
			return "FAILED", errors.New(check.Text)
		}
	}
	for _, verdict := range r.Histories {
		if verdict.Outcome != proof.Agrees && verdict.Grade() == r.Grade() {
			return "FAILED", fmt.Errorf("%s: %s", verdict.File, verdict.Text)
		}
	}
	for _, check := range r.Receipts {
		if check.Result == audit.Mistyped {
			return "NOT CHECKED", errors.New(check.Text)
		}
	}
	return "", nil
}

func printChecks(r proof.Result) {
	fmt.Println("\nChecked:")
	fmt.Printf("  Events in an unbroken chain: %d.\n", r.Head.Seq)
	fmt.Printf("  Judged again by the rules: contests %d, hits %d, daily healings %d.\n", r.Contests, r.Hits, r.Ticks)
	fmt.Printf("  Server draws derived again from a revealed seed: %d.\n", r.ServerDraws)
	if r.PublicCopy() {
		fmt.Println("  This is a public copy, and is as it was signed.")
	}
	for _, check := range r.Receipts {
		fmt.Printf("  %s\n", check.Text)
	}
	fmt.Println("\nNot checked:")
	for _, gap := range r.Unchecked {
		fmt.Printf("  %s\n", gap)
	}
	fmt.Println("\nThe long code on a login slip, which checks the draws, must be one of these:")
	for _, commitment := range r.Commitments {
		fmt.Printf("  %s\n", commitment)
	}
}

func printEvidence(r proof.Result) {
	for _, verdict := range r.Histories {
		fmt.Printf("\n%s:\n  %s\n", printable(verdict.File), printable(verdict.Text.String()))
		for _, difference := range verdict.Differences {
			fmt.Printf("  %s\n", printable(difference.Text().String()))
		}
	}
	for _, signer := range r.Signers {
		fmt.Printf("\n%s\n", signer.Text())
	}
}
