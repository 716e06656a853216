package gm_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"larpledger/api/commands/decide"
	"larpledger/api/pages/gm"
	"larpledger/api/pages/printing"
	"larpledger/api/pages/setup"
	"larpledger/api/venue"
	"larpledger/events"
	"larpledger/ops/testkit/browsertest"
	"larpledger/ops/testkit/pagetest"
)

// comingScene is a scene that starts tomorrow, and can be printed.
func comingScene(t *testing.T) scene {
	t.Helper()
	t.Parallel()
	server := pagetest.Serve(t, gm.Section, printing.Section(venue.Here{}), setup.Section(venue.Here{}))
	s := scene{server.Game("con", events.SOP), t, server}
	s.Cast("Joey", 0, 3, 2, 0)
	s.Cast("Sal", 2, 1, 2, 0)
	s.Send(decide.ChangeSettings{Settings: decide.Settings{StartsAt: events.At(pagetest.Start.Add(24 * time.Hour))}})
	s.clerk().post("print/address", "address=http://192.168.1.20:8080")
	return s
}

func TestACutRoleIsOnNoPrintout(t *testing.T) {
	s := comingScene(t)
	s.Send(decide.IssuePower{Character: "sal", PowerCard: decide.PowerCard{Name: "Salt", Color: "red"}})
	ann := s.clerk()
	ann.post("cast/sal/retire", "retired=1")
	for _, page := range []string{"print", "print/badges", "print/sheets", "print/cards", "print/status"} {
		ann.see(page, "!Sal ", "!Salt")
	}
	ann.post("print/logins", "character=", "Joey", "!Sal")
	ann.ask("print/badges?character=sal", nil, http.StatusConflict, []string{"That role is cut"})
	ann.see("cast", "Sal cut")
	ann.see("cast/sal", "This role is cut", "!Show their login", "!Give the role", "!Print their badge")
	ann.post("cast/sal/retire", "retired=")
	ann.see("print/badges", "Sal")
}

func TestTheCastShowsWhoHasPointsLeft(t *testing.T) {
	s := comingScene(t)
	s.Send(decide.CreateCharacter{Casting: decide.Casting{Name: new("Mira")}})
	ann := s.clerk()
	ann.see("cast", "!still to share out")
	ann.post("game/settings", "open_builds=on&open_builds=")
	ann.see("cast", "Points still to share out: 5")
	ann.post("game/settings", "open_builds=")
	ann.see("cast", "!still to share out")
}

func TestFilesAndBackupsAreOfferedOnlyOnTheLaptop(t *testing.T) {
	t.Parallel()
	server := pagetest.Serve(t, gm.Section)
	admin := newClerk(t, server, pagetest.AdminToken)
	admin.see("/", "First make the game", "Restore from a USB stick", "Open a ledger file", "Backup and recovery")
	if a := pagetest.NewProxiedBrowser(t, server.URL, pagetest.AdminToken).Send("/", nil); !strings.Contains(a.Body, "First make the game") || strings.Contains(a.Body, "Open a ledger file") {
		t.Error("an admin behind a proxy is offered the laptop's files")
	}
}

func TestCastingChangesBeforeTheStart(t *testing.T) {
	s := comingScene(t)
	phone := s.phone()
	phone.Visit("/g/con/game")
	phone.Tap("Players share out their own points")
	phone.Tap("Save the settings")
	phone.See("saved")
	if !s.game().OpenBuilds {
		t.Error("builds are not open")
	}

	phone.Visit("/g/con/cast/sal")
	phone.Tap("Cut the role")
	phone.Tap("Cut it")
	phone.See("This role is cut")
	phone.Look("cut-role")
	phone.Tap("Put it back")
	phone.Tap("Give the role to a new player")
	phone.Fill("The new player", "Nina")
	phone.Tap("Give the role, and show")
	phone.See("Login for Sal")
	phone.Look("recast-early")
	phone.Tap("Print it as a login slip")
	phone.See("Login slips", "Sal")
	phone.SeeNo("Joey")
	if sal := s.sheet("sal"); sal.Player != "Nina" || sal.Retired {
		t.Errorf("Sal is %+v", sal.Casting)
	}
}

func TestRehearsingAndRunningItAgain(t *testing.T) {
	s := comingScene(t)
	laptop := browsertest.Open(t, s.server.URL).Laptop()
	laptop.LogIn(pagetest.AdminToken)
	laptop.LogIn(s.GM.Token)
	laptop.Visit("/g/con/game")
	laptop.Tap("Rehearse on a copy")
	laptop.See("What is not copied")
	laptop.Look("rehearse")
	laptop.DoubleTap("Make the copy, and go to it")
	laptop.See("Rehearsal: Harbour Con", "This is a rehearsal")
	laptop.Look("rehearsal")
	laptop.Tap("Record")
	laptop.Fill("Actor", "1")
	laptop.Fill("Opponent", "2")
	laptop.Tap("Play it")
	laptop.See("wins")
	if s.game().Played {
		t.Error("the rehearsal was played in the real game")
	}

	s.server.Skip(25 * time.Hour)
	s.fight()
	s.SendAs(pagetest.AdminToken, decide.Close{})
	laptop.Visit("/")
	laptop.Look("games")
	laptop.Tap("Run it again")
	laptop.Look("run-again")
	laptop.Fill("The new game’s name", "Harbour Con 2027")
	laptop.Fill("Starts", "2027-10-29T18:00")
	laptop.Tap("Make the new game")
	laptop.See("Harbour Con 2027", "Fri 18:00")
	laptop.Tap("Cast")
	laptop.See("Joey", "Sal")
	if games, err := s.server.Engine.Games(t.Context(), pagetest.AdminToken); err != nil || len(games) != 3 {
		t.Errorf("the games are %+v, %v", games, err)
	}
}
