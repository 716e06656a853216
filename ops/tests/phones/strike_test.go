package phones_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"larpledger/events"
	"larpledger/ops/testkit"
	"larpledger/ops/testkit/browsertest"
)

func TestWordsAreStruckFromOpenPhonesAndThePlayersLeaveWithProof(t *testing.T) {
	t.Parallel()
	server := testkit.Start(t)
	venue, g := browsertest.Open(t, server.URL), server.Admin.NewGame(testkit.SOPGame)
	joey, sal := g.Cast(testkit.Joey), g.Cast(testkit.Sal)
	const words = "Sal is Pat Doe, in room 412"
	dispute := joey.Post("/disputes", `{"against": "sal", "question": %q}`, words).ID()
	joey.Post("/damage", `{"amount": 1, "cause": "I shout: SAL IS PAT DOE in room 412!"}`).ID()
	page := fmt.Sprint("/g/con/entries/", dispute)

	phone, desk := venue.Phone(), venue.Laptop()
	phone.LogIn(sal.Token)
	phone.Visit(page)
	phone.See(words)
	desk.LogIn(testkit.AdminToken)
	desk.LogIn(g.GM.Token)
	desk.Visit(page)
	strike := func() {
		t.Helper()
		desk.Tap("Strike the words of Joey’s dispute")
		desk.See(words, "I shout")
		desk.Look("strike-preview")
		desk.Fill("Reason", "It names a real person.")
		desk.Tap("Strike the words")
		phone.See("[struck]", "It names a real person.")
		phone.SeeNo("Pat Doe")
		desk.See("Revoke this ruling")
	}
	strike()
	phone.Look("strike-phone")
	desk.Visit(page)
	desk.Look("strike-entry")
	desk.Tap("Put back the words")
	desk.Fill("Reason", "The wrong entry.")
	desk.Tap("Confirm the ruling")
	phone.See(words)
	desk.Visit(page)
	strike()

	phone.Visit("/g/con/")
	g.Admin.Post("/close", "")
	phone.See("Download your history", "you can later prove")
	desk.Visit("/g/con/game")
	desk.Tap("The public copy")
	desk.See("unseen attacker")
	desk.Look("publish")
	desk.Tap("Publish it to the players")
	phone.See("public copy")
	phone.Look("keep")
	phone.Tap("Were the draws fair?")
	phone.See("Too few to tell")
	phone.Look("fairness-phone")

	audit := venue.Laptop()
	audit.LogIn(g.Hire("Olive", events.Auditor).Token)
	audit.Visit(page)
	audit.Tap("Show the struck words")
	audit.See(words)
	audit.Look("struck-words")

	history := filepath.Join(t.TempDir(), "larpledger-con-sal.json")
	if err := os.WriteFile(history, []byte(sal.Get("/characters/sal/record").Body), 0o600); err != nil {
		t.Fatal(err)
	}
	audit.Visit("/g/con/audit/verify")
	audit.Fill("Receipts", g.Head().String()[:30])
	audit.Tap("Check them") // with no file chosen
	audit.See("is mistyped")
	audit.SeeNo("not a history")
	audit.Upload("receipts", history)
	audit.Tap("Check them")
	audit.See("This history and the ledger agree", "is mistyped")
	audit.Look("verify")
}
