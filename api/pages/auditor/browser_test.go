package auditor_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/api/engine"
	"larpledger/api/pages"
	"larpledger/api/server"
	"larpledger/cmd/larpledger/demo"
	"larpledger/events"
	"larpledger/ops/testkit"
	"larpledger/ops/testkit/browsertest"
	"larpledger/ops/testkit/pagetest"
	"larpledger/projections"
	"larpledger/projections/view"
)

// sampleExport returns the ledger of the demo's SOP game, with Pike renamed in markup.
func sampleExport(t *testing.T) string {
	t.Helper()
	clock := new(demo.Clock)
	games := testkit.Start(t, func(c *server.Config) { c.Clock = clock.Now }).Running().Engine
	if _, err := demo.Play(t.Context(), games, clock); err != nil {
		t.Fatal(err)
	}
	caller, err := games.Enter(t.Context(), games.AdminToken, "harbour")
	if err != nil {
		t.Fatal(err)
	}
	var file strings.Builder
	rename := engine.Request{Command: decide.EditCharacter{Character: "pike", Casting: decide.Casting{Name: new("<i>Pike</i>")}}}
	if _, err := engine.Send(t.Context(), caller, rename, func(view.Viewer, engine.Done) (bool, error) { return true, nil }); err != nil {
		t.Fatal(err)
	}
	if err := caller.Export(t.Context(), &file); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

// gameStart returns when a ledger's game started, as it is typed into a field.
func gameStart(t *testing.T, file string) string {
	t.Helper()
	game, err := projections.Replay(strings.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	return game.Phase().StartsAt.UTC().In(view.Zone(game.Phase().Timezone)).Format(pages.InputTime)
}

func TestAnAuditorOpensAnExport(t *testing.T) {
	t.Parallel()
	file := sampleExport(t)
	d := browsertest.Open(t, serveFile(t, file)).Laptop()
	d.Visit("/")
	d.See("The audit of a ledger file", "Verification passed", "What waits")
	d.Look("audit-overview")

	d.Tap("Overrides")
	d.Tap("Narrow or widen")
	d.Fill("GM", "Ann")
	d.Tap("Filter")
	d.SeeNo("The Golem was off duty")
	d.Look("audit-log")
	d.Tap("It was only a knife > case file")
	d.See("In full, for staff only", "The door warden’s list")
	d.Look("audit-case")
	d.Print("case", 2)
	d.Tap("For Joey")
	d.See("For the player of Joey", "It was only a knife")
	d.SeeNo("The door warden’s list")

	d.Tap("Play")
	d.Tap("Characters")
	d.See("<i>Pike</i>")
	d.Look("audit-characters")
	d.Tap("Joey")
	d.See("Health over the game", "It was only a knife")
	d.Look("audit-character")
	d.Tap("As known now")
	knownAt := gameStart(t, file)
	d.Fill("As known at", knownAt)
	d.Tap("Turn the clock")
	d.SeeNo("It was only a knife")
	d.Tap("Entries")
	d.See("Tap an entry to open its case file", "As known on")
	d.Tap("As known on")
	d.Look("audit-entries")
	d.Tap("Back to the present")
	d.See("As known now")

	for _, page := range []struct{ tab, link, words string }{
		{"Play", "Totals", "The pace of play"}, {"Overrides", "Each GM", "not verdicts"}, {"Cases", "Disputes", "Who disputes"},
		{"Concerns", "Luck", "The server’s cards"}, {"Proof", "Ledger", "game.created"},
	} {
		d.Tap(page.tab)
		d.Tap(page.link)
		d.See(page.words)
		d.Look("audit-" + strings.ToLower(page.link))
	}
	d.Tap("Verify")
	d.See("Check what players kept")
	d.Fill("Receipts", browsertest.Eval[string](d, `document.querySelector(".receipt code").textContent`))
	d.Tap("Check them")
	d.See("Verification passed", "nothing up to there has changed")
	browsertest.Eval[string](d, `{ const box = document.querySelector("textarea"); box.value = (box.value + "\n").repeat(1000) }`)
	d.Tap("Check them")
	d.Wait(`!document.querySelector("form[aria-busy=true]")`)
	d.See("Verification passed", "nothing up to there has changed")
	d.Look("audit-verify")
}

var helpedThePurser = regexp.MustCompile(`helped\W+The Purser`)

func TestACommitteeFindsTheBiasedGM(t *testing.T) {
	t.Parallel()
	file, folder := sampleExport(t), t.TempDir()
	venue := browsertest.Open(t, reviewIn(t, folder, file))
	d := venue.Laptop()
	judged := func() string { return browsertest.Eval[string](d, `document.querySelector("[name=target]").value`) }
	d.Visit("/")
	d.See("Verification passed", "Ben may have favoured The Purser")
	d.Tap("See the evidence")
	d.See("A concern", "The odds for The Purser")
	d.Fill("Your name", "Priya")
	d.Tap("Review under this name")
	d.Fill("Why", "No deck does that.")
	d.Tap("Improper")
	d.SeeNo("not reviewed")

	d.Tap("Concerns")
	d.Tap("See what each GM did")
	d.See("The Purser", "that they ruled on themselves")
	d.Look("committee-review")
	d.Tap("Ben may have favoured > Review their acts")
	d.See("I was in the hospital", "That GM has answered it, but cannot decide an appeal against themselves", "Reviewing as Priya")
	d.Look("committee-appeal")
	d.Tap("Improper")
	d.See("say why")
	d.Fill("Why", "Ben killed him unasked, and then heard the appeal himself.")
	d.Tap("Improper")
	d.SeeNo("I was in the hospital")

	// A key that is pressed twice, or again as the next case appears, endorses one act.
	first := judged()
	browsertest.Eval[bool](d, `document.addEventListener("page", () => queueMicrotask(() => document.body.dispatchEvent(new KeyboardEvent("keydown", {key: "e", bubbles: true}))), {once: true}), true`)
	d.DoublePress('e')
	d.See("You endorsed")
	d.Wait(`document.querySelector("[name=target]").value !== "` + first + `"`)
	d.Look("committee-queue")

	for !strings.Contains(d.Text(), "That was the last case") {
		target := judged()
		if helpedThePurser.MatchString(d.Text()) {
			d.Press("w")
			d.Press("For the Purser.")
			d.Tap("Improper")
		} else {
			d.Press("s")
		}
		d.Wait(`document.querySelector("[name=target]")?.value !== "` + target + `"`)
	}

	kept, err := os.ReadFile(filepath.Join(folder, "game.priya.findings.json"))
	if endorsed, improper := strings.Count(string(kept), `"endorsed"`), strings.Count(string(kept), `"improper"`); err != nil || endorsed != 1 || improper < 5 {
		t.Errorf("Priya's file has %d endorsed and %d improper (%v)", endorsed, improper, err)
	}
	d.Tap("Findings")
	d.See("game.priya.findings.json", "not yet in the ledger")
	d.Look("committee-findings")
	d.Tap("Report")
	d.See("No deck does that.", "Ben killed him unasked", "I misread the rota.", "Signed off")
	d.Look("committee-report")
}

func TestAGMsTabsTakeOneRowOfAPhone(t *testing.T) {
	t.Parallel()
	server, g, _ := riggedGame(t)
	d := browsertest.Open(t, server.URL).Phone()
	d.Visit("/login#" + g.GM.Token)
	d.See("Audit")
	d.Visit("/g/con/audit")
	d.See("1 concern")
	if !browsertest.Eval[bool](d, `{ const row = document.querySelector(".tabs"); row.scrollWidth <= row.clientWidth && row.offsetHeight < 60 }`) {
		t.Error("the tabs do not fit in one row")
	}
	d.Look("audit-concern")
	d.Tap("Luck")
	d.See("Won 16 of 16")
	d.Look("audit-lucky")
	d.Tap("Corwin, entered by Ann")
	d.See("chances in 100")
	d.Look("audit-draws")
}

func TestAnAuditorsLinkSwitchesFromAGMsLogin(t *testing.T) {
	t.Parallel()
	whole := pagetest.ServeWhole(t)
	game := whole.Game("con", events.SOP)
	laptop := browsertest.Open(t, whole.URL).Laptop()
	laptop.LogIn(game.GM.Token)
	laptop.LogIn(game.Login(decide.AddStaff{Name: "Olive", Role: events.Auditor}).Token)
	laptop.See("Playing as Olive", "What deserves a look")
}
