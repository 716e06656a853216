package auditor

import (
	"context"
	"io"
	"slices"
	"strings"

	"larpledger/api/pages"
	"larpledger/projections/audit"
	"larpledger/projections/proof"
)

// verifying lets only one verification run at a time, since each folds a whole game again while others play.
var verifying = make(chan struct{}, 1)

func verify(ctx context.Context, l ledger, evidence proof.Evidence) (proof.Result, error) {
	select {
	case verifying <- struct{}{}:
		defer func() { <-verifying }()
	case <-ctx.Done():
		return proof.Result{}, ctx.Err()
	}
	file, exporter := io.Pipe()
	defer file.Close() // a broken chain is not read to its end
	go func() { exporter.CloseWithError(l.Export(ctx, exporter)) }()
	return proof.Check(file, evidence)
}

// A verdict is the result of a verification, with what was typed in its form.
type verdict struct {
	proof.Result
	Pasted, Key string  // as they were typed
	Unreadable  []error // what was typed wrongly, and so is left out
	OwnKey      bool    // with no fingerprint given, the server's own was taken
	OtherKey    bool    // none of the fingerprints given is the server's
}

// Passed reports whether all that was given could be read, and agrees with a sound ledger.
func (v verdict) Passed() bool { return v.Result.Passed() && len(v.Unreadable) == 0 && !v.OtherKey }

func (a *auditing) showVerdict(r *pages.Request) error {
	v := verdict{Pasted: r.Fields.Text("receipts"), Key: r.Fields.Text("key")}
	var evidence proof.Evidence
	var err error
	if evidence.Histories, err = historiesIn(r); err != nil {
		return err
	}
	v.Unreadable = evidence.AddPasted(v.Pasted)
	for typed := range strings.FieldsFuncSeq(v.Key, func(r rune) bool { return r == ',' }) {
		var key proof.Fingerprint
		if err := key.UnmarshalText([]byte(typed)); err != nil {
			v.Unreadable = append(v.Unreadable, err)
		} else {
			evidence.Keys = append(evidence.Keys, key)
		}
	}
	switch own := proof.Fingerprint(r.Game.Fingerprint); {
	case own == "": // a file has none
	case v.Key == "":
		evidence.Keys, v.OwnKey = []proof.Fingerprint{own}, true
	default:
		v.OtherKey = len(evidence.Keys) > 0 && !slices.Contains(evidence.Keys, own)
	}
	if v.Result, err = verify(r.Context(), a.source(r), evidence); err != nil {
		return err
	}
	return r.Render(a.pageOf(r, noClocks).verifyPage(v))
}

func historiesIn(r *pages.Request) (files []proof.File, err error) {
	if r.MultipartForm == nil {
		return nil, nil
	}
	for _, header := range r.MultipartForm.File["histories"] {
		part, err := header.Open()
		if err != nil {
			return nil, err
		}
		content, err := io.ReadAll(part)
		if part.Close(); err != nil {
			return nil, err
		}
		files = append(files, proof.File{Name: header.Filename, Content: content})
	}
	return files, nil
}

func (v verdict) headline() (tone, icon, words string) {
	switch {
	case v.Passed():
		return "good", "shield-check", "Verification passed"
	case v.DoubtsLedger():
		return "bad", "triangle-alert", "Verification failed"
	}
	return "warn", "triangle-alert", "No fault was found in the ledger, but some of what you gave did not pass"
}

// lookOf returns how the outcome for a history is shown.
func lookOf(outcome proof.Outcome) (tone, icon string) {
	switch outcome {
	case proof.Agrees:
		return "good", "check"
	case proof.Unchecked, proof.Other, proof.Lost:
		return "warn", "x"
	}
	return "bad", "x"
}

// historiesAgreeingLast returns the verdicts on the histories, with those that agree with the ledger last.
func (v verdict) historiesAgreeingLast() []proof.Verdict {
	agrees := func(h proof.Verdict) bool { return h.Outcome == proof.Agrees }
	disagrees := func(h proof.Verdict) bool { return !agrees(h) }
	return slices.Concat(slices.DeleteFunc(slices.Clone(v.Histories), agrees), slices.DeleteFunc(slices.Clone(v.Histories), disagrees))
}

// splitReceipts returns the receipts that failed, and the latest that matches, which vouches for the most of the ledger.
func splitReceipts(checks []audit.ReceiptCheck) (failed []audit.ReceiptCheck, latest audit.ReceiptCheck) {
	for _, check := range checks {
		if check.Result != audit.Matches {
			failed = append(failed, check)
		} else if check.Receipt.Seq > latest.Receipt.Seq {
			latest = check
		}
	}
	return failed, latest
}
