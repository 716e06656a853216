package gm_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"larpledger/api/commands/decide"
	"larpledger/api/pages/auditor"
	"larpledger/api/pages/gm"
	"larpledger/api/pages/player"
	"larpledger/api/pages/printing"
	"larpledger/api/pages/setup"
	"larpledger/api/venue"
	"larpledger/events"
	"larpledger/ops/testkit/pagetest"
	"larpledger/projections/audit"
)

// undatedGame returns the admin of a game that was made with an empty start. Its clocks show Friday 22:00.
func undatedGame(t *testing.T, hour string) (*pagetest.Server, clerk) {
	t.Helper()
	t.Parallel()
	server := pagetest.Serve(t, gm.Section, player.Section, auditor.Section, printing.Section(venue.Here{}), setup.Section(venue.Here{}))
	admin := newClerk(t, server, pagetest.AdminToken)
	admin.post("/new", "id=con&name=Con&gm=Ann&ruleset=sop&timezone=America/New_York&starts_at=&hour="+hour)
	admin.post("casting", "id=kit&name=Kit&attributes.strength=5")
	return server, admin
}

func TestAnEmptyStartWaitsForAGM(t *testing.T) {
	server, admin := undatedGame(t, "19:00")
	server.Skip(7 * 24 * time.Hour)
	admin.post("cast/kit/edit", "attributes.strength=3&attributes.psyche=2")
	admin.see("cast/kit", "!Adjust")
	kit := newClerk(t, server, admin.handOver("cast/kit/login", ""))
	kit.see("", "A GM starts it")
	for _, page := range []string{"", "setup", "game", "audit", "print/rules", "print/status"} {
		admin.see(page, "!31 Dec")
	}

	admin.refused("acts/damage", "character=kit&amount=1", http.StatusConflict, "until a GM starts it", "!31 Dec")

	for range 2 {
		admin.post("setup/start", "", "The game has started")
	}
	admin.see("setup", "The next daily healing is Sat 19:00, 7 Nov", "!Start the game")
	kit.see("", "!A GM starts it")
	admin.post("acts/damage", "character=kit&amount=1")

	caller, err := server.Engine.Enter(t.Context(), pagetest.AdminToken, "con")
	if err != nil {
		t.Fatal(err)
	}
	var ledger strings.Builder
	if err := caller.Export(t.Context(), &ledger); err != nil {
		t.Fatal(err)
	}
	if report, err := audit.Verify(strings.NewReader(ledger.String()), nil); err != nil || !report.Passed() {
		t.Errorf("the ledger does not verify: %+v, %v", report.Finding, err)
	}
}

func TestAGameKeepsItsHealingHourAsItGainsAndLosesItsDate(t *testing.T) {
	_, admin := undatedGame(t, "06:00")
	admin.refused("game/settings", "ends_at=2026-11-08T18:00", http.StatusUnprocessableEntity, "only once the game has a start")
	admin.post("game/settings", "hour=07:30")
	admin.post("game/settings", "starts_at=2026-11-06T19:00", "The next daily healing is Sat 07:30, 7 Nov")
	admin.post("game/settings", "starts_at=&was.starts_at=2026-11-06T19:00", "!The next daily healing")
	admin.post("setup/start", "")
	admin.see("setup", "The next daily healing is Sat 07:30, 31 Oct")
}

func TestACopySaysWhatItLeavesBehind(t *testing.T) {
	s := newScene(t, events.SOP)
	s.Cast("Extra", 1, 1, 1, 1)
	s.Send(decide.EditCharacter{Character: "extra", Casting: decide.Casting{Retired: new(true)}})
	s.Send(decide.IssuePower{Character: "sal", PowerCard: decide.PowerCard{Name: "Salt", Color: "red"}})
	s.fight()
	s.Send(decide.IssuePower{Character: "joey", PowerCard: decide.PowerCard{Name: "Loot", Color: "red"}})
	s.Send(decide.Rule{Kind: events.Adjust, Character: "sal", Attributes: &events.SomeAttributes{Psyche: new(3)}, Reason: "A curse"})
	s.Send(decide.EditCharacter{Character: "joey", Casting: decide.Casting{Briefing: new("You are the heir.")}})
	for _, page := range []string{"game/again", "game/rehearse"} {
		s.clerk(pagetest.AdminToken).see(page, "Roles2", "Power cards1", "ruled during play: Sal", "given out during play: Loot (Joey)", "with their power cards: Extra", "!Salt",
			"made during play: Joey", "house rules are copied as they are now")
	}
}

func TestRunsAndRehearsalsAreToldApart(t *testing.T) {
	s := newScene(t, events.SOP)
	admin := s.clerk(pagetest.AdminToken)
	admin.Want(admin.see("game/again"), http.StatusOK, `value="Harbour Con, run 2"`)
	admin.post("game/again", "id=two&gm=Ann&name=Harbour+Con,+run+2")
	admin.Want(admin.see("/g/two/game/again"), http.StatusOK, `value="Harbour Con, run 3"`)
	admin.see("/", "SOP · made 3")

	const mark = "This is a rehearsal"
	rehearsal := admin.post("game/rehearse", "gm=Ann")
	admin.see(rehearsal+"cast", mark)
	newClerk(t, s.server, admin.handOver(rehearsal+"cast/joey/login", "")).see(rehearsal, mark)
	admin.see("cast", "!"+mark)
}

func TestTheAdminIsAskedTheirNameBeforeAnyForm(t *testing.T) {
	s := newScene(t, events.SOP)
	admin := newClerk(t, s.server, pagetest.AdminToken)
	const question = "Who are you?"
	admin.see("game", question)
	admin.see("game/rehearse", "Your name", "!"+question)
	form := hiddenIn(admin.see("casting", question))
	if next := admin.post("game/join", "name=Pat&next="+form.Get("next")); next != "/g/con/casting" {
		t.Errorf("the answer leads to %s", next)
	}
	admin.see("casting", "!"+question)
	admin.see("game/again", "!"+question)
	if next := newClerk(t, s.server, pagetest.AdminToken).post("game/join", "name=Lee&next=//elsewhere.test/"); next != "/g/con/" {
		t.Errorf("the answer leads to %s", next)
	}
}
