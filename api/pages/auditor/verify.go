package auditor

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"

	"larpledger/api/pages"
	"larpledger/projections/audit"
	"larpledger/projections/problem"
	"larpledger/projections/proof"
	"larpledger/projections/text"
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
	Unsaved     bool    // the result could not be saved for the report
}

// Grade also takes into account what was typed wrongly.
func (v verdict) Grade() proof.Grade {
	if len(v.Unreadable) > 0 || v.OtherKey {
		return v.Result.Grade().With(proof.Unsettled)
	}
	return v.Result.Grade()
}

func (a *auditing) showVerdict(r *pages.Request) error {
	histories, err := readEvidenceForm(r)
	if err != nil {
		return err
	}
	v := verdict{Pasted: r.Fields.Text("receipts"), Key: r.Fields.Text("key")}
	evidence := proof.Evidence{Histories: histories}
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
	v.Unsaved = !a.keepCheck(r, v.Result)
	return r.Render(a.pageOf(r, noClocks).verifyPage(v))
}

// The limits of one check.
const (
	maxHistories = 2000
	maxHistory   = 32 << 20
	maxSent      = 1 << 30
	maxKept      = 128 << 20 // as [proof.History.Size] counts; an honest history shrinks to a tenth or less
)

// readEvidenceForm reads the Verify page's form, if r has sent it. Only one history at a time is whole in memory.
func readEvidenceForm(r *pages.Request) (histories []proof.History, err error) {
	if r.Method != http.MethodPost {
		return nil, nil
	}
	tooMany := problem.TooLarge("That is too much at once: one check takes %d histories, and %d GiB in all. Check them in parts.", maxHistories, maxSent>>30)
	kept := 0
	err = r.EachFile("histories", maxSent, func(name string, file io.Reader) error {
		content, err := io.ReadAll(io.LimitReader(file, maxHistory+1))
		if err != nil {
			return err
		}
		if len(content) > maxHistory {
			return problem.TooLarge("%s is too large: a history may have %d MiB here. The command “larpledger verify” takes a history of any size.", text.Name(fmt.Sprintf("%.100s", name)), maxHistory>>20)
		}
		history := proof.ReadHistory(name, content)
		if kept += history.Size(); kept > maxKept || len(histories) == maxHistories {
			return tooMany
		}
		histories = append(histories, history)
		return nil
	})
	if _, overLimit := errors.AsType[*http.MaxBytesError](err); overLimit {
		return nil, tooMany
	}
	return histories, err
}

// lookOfHistory returns how the verdict on a history is shown.
func lookOfHistory(history proof.Verdict) (tone, icon string) {
	switch history.Outcome {
	case proof.Agrees:
		return gradeLooks[history.Grade()].tone, pages.Either(history.InPart, "question", "check")
	case proof.HistoryChanged:
		return "bad", "x"
	default:
		return gradeLooks[history.Grade()].tone, "x"
	}
}

// worstHistoriesFirst returns the verdicts on the histories, in order of their grades.
func (v verdict) worstHistoriesFirst() []proof.Verdict {
	return slices.SortedStableFunc(slices.Values(v.Histories), func(a, b proof.Verdict) int { return proof.WorstFirst(a.Grade(), b.Grade()) })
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
