package launch

import (
	"errors"
	"fmt"
	"io"
	"os"

	"larpledger/events"
	"larpledger/projections/audit"
	"larpledger/projections/proof"
)

// VerifyOptions are the flags of "larpledger verify".
type VerifyOptions struct {
	Receipts  []events.Receipt
	Histories []string // paths
	Keys      []string // fingerprints
}

// Verify checks a ledger file or a public copy, and writes what it found. It
// returns the first reason why it did not pass, or nil.
func Verify(w io.Writer, ledger io.Reader, options VerifyOptions) error {
	evidence := proof.Evidence{Receipts: options.Receipts, Keys: make([]proof.Fingerprint, len(options.Keys))}
	for i, key := range options.Keys {
		if err := evidence.Keys[i].UnmarshalText([]byte(key)); err != nil {
			return err
		}
	}
	for _, path := range options.Histories {
		content, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		evidence.Histories = append(evidence.Histories, proof.File{Name: path, Content: content})
	}
	result, err := proof.Check(ledger, evidence)
	if err != nil {
		return err
	}
	heading, reason := failure(result)
	if reason == nil {
		fmt.Fprintf(w, "PASSED: the game %q, up to its head %s\n", result.Game, result.Head)
	} else {
		fmt.Fprintf(w, "%s: %s\n", heading, printable(reason.Error()))
	}
	if result.Finding == nil { // figures from a ledger that is not sound would only mislead
		printChecks(w, result)
	}
	printEvidence(w, result)
	return reason
}

// failure returns the first reason why a result did not pass, or nil, and a word for it.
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
		if verdict.Outcome != proof.Agrees {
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

func printChecks(w io.Writer, r proof.Result) {
	fmt.Fprintln(w, "\nChecked:")
	fmt.Fprintf(w, "  Events in an unbroken chain: %d.\n", r.Head.Seq)
	fmt.Fprintf(w, "  Judged again by the rules: contests %d, hits %d, ticks %d.\n", r.Contests, r.Hits, r.Ticks)
	fmt.Fprintf(w, "  Server draws derived again from a revealed seed: %d.\n", r.ServerDraws)
	if r.PublicCopy() {
		fmt.Fprintln(w, "  This is a public copy, and is as it was signed.")
	}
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

func printEvidence(w io.Writer, r proof.Result) {
	for _, verdict := range r.Histories {
		fmt.Fprintf(w, "\n%s:\n  %s\n", printable(verdict.File), printable(verdict.Text.String()))
		for _, difference := range verdict.Differences {
			fmt.Fprintf(w, "  %s\n", printable(difference.Text().String()))
		}
	}
	for _, signer := range r.Signers {
		fmt.Fprintf(w, "\n%s\n", signer.Text())
	}
}
