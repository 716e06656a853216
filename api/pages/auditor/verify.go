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

var verdictPage = pages.NewPage[framed[verdict]](kit, "verify")

// verifying lets one run at a time: each folds a whole game again, beside the players.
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

// A verdict is a result, with the form that asked for it.
type verdict struct {
	proof.Result
	Pasted, Key string  // as they were typed
	Unread      []error // what was typed wrongly, and so is left out
	OwnKey      bool    // with no fingerprint given, the server's own was taken
	OtherKey    bool    // those that were given are not the server's
}

// Passed reports whether all that was given could be read, and agrees with a sound ledger.
func (v verdict) Passed() bool { return v.Result.Passed() && len(v.Unread) == 0 && !v.OtherKey }

func (a *auditing) showVerdict(r *pages.Request) error {
	f := a.frame(r, noClocks)
	it := verdict{Pasted: r.Fields.Text("receipts"), Key: r.Fields.Text("key")}
	var evidence proof.Evidence
	var err error
	if evidence.Histories, err = historiesIn(r); err != nil {
		return err
	}
	it.Unread = evidence.AddPasted(it.Pasted)
	for typed := range strings.FieldsFuncSeq(it.Key, func(r rune) bool { return r == ',' }) {
		var key proof.Fingerprint
		if err := key.UnmarshalText([]byte(typed)); err != nil {
			it.Unread = append(it.Unread, err)
		} else {
			evidence.Keys = append(evidence.Keys, key)
		}
	}
	switch own := proof.Fingerprint(r.Game.Fingerprint); {
	case own == "": // a file has none
	case it.Key == "":
		evidence.Keys, it.OwnKey = []proof.Fingerprint{own}, true
	default:
		it.OtherKey = len(evidence.Keys) > 0 && !slices.Contains(evidence.Keys, own)
	}
	if it.Result, err = verify(r.Context(), a.source(r), evidence); err != nil {
		return err
	}
	return verdictPage.Render(r, framed[verdict]{f, it})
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

// Answers returns the verdicts on the histories, with those that agree last.
func (v verdict) Answers() []proof.Verdict {
	agrees := func(h proof.Verdict) bool { return h.Outcome == proof.Agrees }
	disagrees := func(h proof.Verdict) bool { return !agrees(h) }
	return slices.Concat(slices.DeleteFunc(slices.Clone(v.Histories), agrees), slices.DeleteFunc(slices.Clone(v.Histories), disagrees))
}

// receiptResults are a report's receipts as they are shown. Among many that match,
// one that does not must not be missed: so those are all listed, and the rest counted.
type receiptResults struct {
	Failed   []audit.ReceiptCheck
	Matching int
	Latest   audit.ReceiptCheck // of those that match; it vouches for the most
}

func resultsOf(checks []audit.ReceiptCheck) (results receiptResults) {
	for _, check := range checks {
		if check.Result != audit.Matches {
			results.Failed = append(results.Failed, check)
			continue
		}
		if results.Matching++; check.Receipt.Seq > results.Latest.Receipt.Seq {
			results.Latest = check
		}
	}
	return results
}
