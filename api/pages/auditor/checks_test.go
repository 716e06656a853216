package auditor_test

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/ops/testkit/pagetest"
	"larpledger/projections/view"
)

func falseReceipt(line events.Seq) string { return fmt.Sprint(line, ":", strings.Repeat("a", 64)) }

func (r reader) setAside(status int, line events.Seq, reviewer string) {
	r.t.Helper()
	r.Want(r.Send("/g/con/audit/report/mistyped", url.Values{"line": {fmt.Sprint(line)}, "reviewer": {reviewer}}, "Larp-Script", "1"), status, "")
}

func TestAMistypedReceiptCanBeSetAside(t *testing.T) {
	s := newScene(t)
	receipt := *pagetest.Read(s.game, func(v view.Viewer) (view.Entry, error) { return v.Entry(s.fight) }).Receipt
	ledger, folder := s.read("/ledger/download"), t.TempDir()
	file := reader{pagetest.NewBrowser(t, reviewIn(t, folder, ledger)), t}
	const failed = "A receipt does not match the ledger"
	for _, r := range []reader{s.reader, file, reviewer(t, ledger)} {
		r.check(falseReceipt(receipt.Seq), "", nil, "does not match")
		r.check(receipt.String(), "", nil, "Verification passed")
		r.read("", failed)
		first, detail := r.report()
		r.wantAll("the first page", first, failed, "In a later check, a receipt for the same line passed.", "!fails verification")
		r.wantAll("the detail", detail, "Set it aside as mistyped")

		r.setAside(http.StatusOK, receipt.Seq, "Olive")
		first, detail = r.report()
		r.wantAll("the first page", withoutIsolates(first), "The ledger passes verification", "1 receipt that did not match (by Olive)", "!"+failed)
		r.wantAll("the detail", withoutIsolates(detail), "Set aside as mistyped by Olive", "does not match", "!Set it aside")
	}
	file.setAside(http.StatusUnprocessableEntity, receipt.Seq, "")
	nextDay := reader{pagetest.NewBrowser(t, reviewIn(t, folder, ledger)), t}
	nextDay.read("/report", "The ledger passes verification", "Set aside as mistyped by")

	// Another receipt for that line may be a true one.
	nextDay.check(falseReceipt(receipt.Seq), "", nil)
	nextDay.read("/report", failed, "In an earlier check")
}

func TestAHistoryThatBlamesTheLedgerCannotBeSetAside(t *testing.T) {
	s := newScene(t)
	s.game.Send(decide.Rule{Kind: events.Uphold, Target: s.late, Reason: "Fair."})
	history := s.read("/characters/sal/download?for=sal")
	forged := reviewer(t, strings.Replace(s.read("/ledger/download"), `"Fair."`, `"Foul."`, 1))
	forged.check(falseReceipt(s.fight), s.gameNow().Fingerprint, []string{history})
	forged.setAside(http.StatusOK, s.fight, "Ann")
	forged.setAside(http.StatusOK, 0, "Ann")
	forged.read("/report", "The ledger fails verification", "!Set it aside")
}
