package auditor_test

import (
	"net/http"
	"testing"

	"larpledger/events"
	"larpledger/ops/testkit"
	"larpledger/ops/testkit/pagetest"
)

func TestComplaintsAndChecksOutliveARestart(t *testing.T) {
	t.Parallel()
	server := testkit.Start(t)
	game := server.Admin.NewGame(testkit.SOPGame)
	game.Cast(testkit.Joey)
	folder, ledger := t.TempDir(), game.Export()
	begin := func(r reader) {
		r.step(http.StatusOK, "allegation", "character=joey&complaint=Ann cheated")
		r.step(http.StatusOK, "keep", "add=1")
		r.check(events.Receipt{Seq: 1, Hash: events.Hash{1}}.String(), "", nil, "Verification failed", "!could not be saved")
	}
	goOn := func(r reader) {
		r.read("/complaints", "Not answered yet", "Ann cheated")
		r.read("/complaints/1/answer", "!No entry is ticked")
		r.read("/report", "A receipt does not match the ledger")
	}

	running := reader{pagetest.NewBrowser(t, server.URL, game.Hire("Olive", events.Auditor).Token), t}
	begin(running)
	server.Restart()
	goOn(running)

	fromFile := reader{pagetest.NewBrowser(t, reviewIn(t, folder, ledger)), t}
	begin(fromFile)
	goOn(reader{fromFile.At(reviewIn(t, folder, ledger)), t})
}
