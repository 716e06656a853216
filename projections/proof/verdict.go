package proof

import (
	"slices"

	"larpledger/projections/audit"
	"larpledger/projections/text"
)

// An Outcome is the result of checking one history.
type Outcome string

// The outcomes.
const (
	Agrees         Outcome = "agrees"
	HistoryChanged Outcome = "history_changed"
	LedgerChanged  Outcome = "ledger_changed" // the server signed the history, and the ledger now says otherwise
	Disagrees      Outcome = "disagrees"      // the two differ, and nothing shows which was changed
	Lost           Outcome = "lost"           // the history's end was lost in a restore
	Other          Outcome = "other"          // the history is from another game, or was signed by another key
	Unchecked      Outcome = "unchecked"      // the history is unreadable, made with a clock set, or later than the file's end
)

// A Verdict is the answer for one history.
type Verdict struct {
	File        string
	Outcome     Outcome
	Text        text.Text
	Differences []Difference // the first few
}

// mostDifferences is how many differences a verdict lists.
const mostDifferences = 5

// judge returns the verdict on a history. ledger is the audit of the ledger, head is how the history's head
// compares with the ledger, and signer says whether the history's key is the game's.
func (h *history) judge(ledger audit.Report, head audit.Result, signer Standing) Verdict {
	switch {
	case h.unreadable != nil:
		return verdict(Unchecked, "This is not a history from larpledger, or it was damaged: %v.", h.unreadable)
	case h.Game.ID != ledger.Game && h.signature != signatureRemoved && h.signature != signatureBroken:
		return verdict(Other, "This history is from another game, %s.", text.Quote(h.Game.ID))
	case h.signature == signatureHolds && signer == Foreign:
		return verdict(Other, "This history was signed with another key, %s. It is from another game, or was signed again by whoever changed it.", h.Game.Key.Fingerprint())
	case h.ClockSet && h.signature == neverSigned:
		return verdict(Unchecked, "This history was downloaded with a clock turned back, so it is not whole. Download it again as it is now.")
	}
	differences := h.differences(ledger.PublicCopy())
	v := h.blame(ledger, head, signer == Confirmed, len(differences) > 0)
	if v.Outcome == HistoryChanged || v.Outcome == LedgerChanged || v.Outcome == Disagrees {
		v.Differences = differences[:min(len(differences), mostDifferences)]
	}
	return v
}

func (h *history) blame(ledger audit.Report, head audit.Result, confirmed, differs bool) Verdict {
	seq := h.Game.Head.Seq
	switch vouched := h.signature == signatureHolds && confirmed; {
	case h.signature == signatureRemoved:
		return verdict(HistoryChanged, "This history was changed after it was downloaded: its signature was removed.")
	case h.signature == signatureBroken && !differs:
		return verdict(HistoryChanged, "This history was changed after it was downloaded: its signature does not hold. Its facts are still the ledger's, so the change is in its sentences, its key or the signature itself.")
	case h.signature == signatureBroken:
		return verdict(HistoryChanged, "This history was changed after it was downloaded: its signature does not hold.")
	case head == audit.Matches && !differs:
		return verdict(Agrees, "This history and the ledger agree, up to seq %d. %s", seq, h.signedBy(confirmed))
	case head == audit.MaybeLost:
		return verdict(Lost, "This history goes up to seq %d, and its end is not in the ledger: it was lost in a restore, unless one of the two was changed. %s", seq, h.signedBy(confirmed))
	case head == audit.Unreached && seq > ledger.Head.Seq:
		return verdict(Unchecked, "This history goes up to seq %d, and the file is whole only up to seq %d: it is an earlier export, or was cut off. %s", seq, ledger.Head.Seq, h.signedBy(confirmed))
	case vouched && (head != audit.Matches || ledger.Withheld > 0):
		return verdict(LedgerChanged, "The server signed this history at seq %d, and the ledger now says otherwise: the ledger was changed.", seq)
	case head == audit.Matches && ledger.Withheld == 0, head == audit.Mistyped:
		return verdict(HistoryChanged, "This history was changed: its own receipt vouches for the ledger up to seq %d, and the ledger says otherwise.", seq)
	case head != audit.Matches && !slices.Contains(ledger.Commitments, h.Game.Commitment):
		return verdict(Other, "This history has a seed's commitment that the ledger does not: it is from another game of the same id, unless one of the two was made up.")
	}
	return verdict(Disagrees, "This history and the ledger disagree, and nothing here shows which was changed. %s", h.signedBy(confirmed))
}

func (h *history) signedBy(confirmed bool) text.Text {
	switch {
	case h.signature != signatureHolds:
		return "It has no signature, so its sentences were not checked."
	case confirmed:
		return "The game's server signed it."
	}
	return "Its signature holds, but the signer is unconfirmed."
}

func verdict(outcome Outcome, format string, args ...any) Verdict {
	return Verdict{Outcome: outcome, Text: text.Say(format, args...)}
}
