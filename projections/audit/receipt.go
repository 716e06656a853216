package audit

import (
	"fmt"

	"larpledger/events"
)

// A Result is how a receipt compares with a ledger.
type Result string

// The results.
const (
	Matches      Result = "matches"
	Contradicted Result = "contradicted" // the receipt is forged, or the ledger was changed
	MaybeLost    Result = "maybe_lost"   // the receipt's event may have been lost in a restore
	Unreached    Result = "unreached"    // the file stops before the receipt's event
	Mistyped     Result = "mistyped"     // the receipt nearly matches, and changing a ledger never gives a nearly equal hash
)

// A ReceiptCheck is the result for one receipt, with a sentence that explains it.
type ReceiptCheck struct {
	Receipt events.Receipt
	Result  Result
	Text    string
}

func (a *auditor) checkReceipt(r events.Receipt, whole bool) ReceiptCheck {
	result := func(result Result, format string, args ...any) ReceiptCheck {
		return ReceiptCheck{r, result, fmt.Sprintf("The receipt for seq %d ", r.Seq) + fmt.Sprintf(format, args...)}
	}
	reached, restores := r.Seq <= a.Head.Seq, a.game.Phase().Restores
	switch {
	case reached && a.receiptHash[r.Seq] == (events.Hash{}):
		return result(Unreached, "cannot be checked: it is inside a command that this public copy took words out of.")
	case reached && a.receiptHash[r.Seq] == r.Hash && a.lastWithheld != 0:
		return result(Matches, "matches: if this copy's signer is the game's server, nothing up to there has changed since it was given.")
	case reached && a.receiptHash[r.Seq] == r.Hash:
		return result(Matches, "matches: nothing up to there has changed since it was given.")
	case r.Hash != (events.Hash{}) && a.receiptSeq[r.Hash] != 0:
		return result(Mistyped, "is mistyped: its hash is that of seq %d. That is no fault of the ledger's.", a.receiptSeq[r.Hash])
	case reached && nearlyEqual(a.receiptHash[r.Seq], r.Hash):
		return result(Mistyped, "is mistyped: it is all but the same as the ledger's. Copy it again; that is no fault of the ledger's.")
	case !reached && !whole:
		return result(Unreached, "lies beyond the place where the file breaks.")
	case len(restores) > 0 && restores[0] <= r.Seq:
		return result(MaybeLost, "is not in this ledger, and may have been lost in the restore at seq %d, whose copy stopped before it. A mistyped or forged one looks the same from there on.", restores[0])
	case !reached:
		return result(Unreached, "lies beyond the file's end at seq %d: the file is cut off or older than the receipt, or else the receipt is not this game's.", a.Head.Seq)
	}
	return result(Contradicted, "does not match: the ledger was changed at or before there, or else the receipt is forged or mistyped.")
}

// nearlyEqual reports whether two hashes have at least half of their bytes in common. Unrelated hashes have almost none.
func nearlyEqual(a, b events.Hash) bool {
	same := 0
	for i := range a {
		if a[i] == b[i] {
			same++
		}
	}
	return same >= len(a)/2
}
