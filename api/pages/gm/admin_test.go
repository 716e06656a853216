package gm_test

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"larpledger/api/commands/decide"
	"larpledger/api/pages/gm"
	"larpledger/api/pages/setup"
	"larpledger/api/venue"
	"larpledger/events"
	"larpledger/ops/testkit/pagetest"
	"larpledger/projections/view"
)

func TestNewGameIsMadeOnceThoughSentTwice(t *testing.T) {
	t.Parallel()
	admin := newClerk(t, pagetest.Serve(t, gm.Section, setup.Section(venue.Here{})), pagetest.AdminToken)
	// The form sends the fields for SOP, hidden or not.
	const form = "_key=k&name=Noir&gm=Ann&ruleset=flip&timezone=Europe/Berlin&starts_at=2026-11-06T19:00&hour=06:00&healing.mode=auto"
	admin.refused("/new", strings.Replace(form, "Berlin", "Atlantis", 1), http.StatusUnprocessableEntity, "Europe/Atlantis")
	admin.refused("/new", strings.Replace(form, "Ann", "+", 1), http.StatusUnprocessableEntity, "gm is missing")
	admin.post("/new", form)
	game := strings.TrimSuffix(admin.post("/new", form), "setup")
	if strings.Contains(game, "noir") {
		t.Errorf("%s spells the game's name, which a strike could not take out of it", game)
	}
	admin.see(game+"setup", "Get ready to play")
	admin.see(game, "The game starts Fri 19:00, 6 Nov", "Set up the game", "!Who is at the desk")
	if games := strings.Count(admin.see("/", "Noir").Body, `href="`+game); games != 2 { // in the list, and among the logins
		t.Errorf("the list has %d links to the game, want 2", games)
	}
	admin.post(game+"casting", "id=kit&name=Kit&traits=Guile+5")
	admin.refused(game+"disputes", "character=kit&question=Early", http.StatusConflict, "starts at Fri 19:00, 6 Nov")
	admin.post(game+"cast/kit/edit", "name=Kit&traits=Wit+1")
	admin.see(game+"cast/kit", "Wit1", "!Guile", "!Adjust")
}

func TestAdminIsAskedTheirName(t *testing.T) {
	s := newScene(t, events.SOP)
	admin := newClerk(t, s.server, pagetest.AdminToken)
	admin.see("", "Who is at the desk?")
	admin.see(admin.post("game/join", "name=Pat"), "!Who is at the desk?")
	admin.post("game/pause", "", "Pat paused the game")
	admin.see("", "The game is paused")
	admin.post("game/resume", "", "Pat resumed the game")
}

func TestThePagesGiveNoTwoStaffOneName(t *testing.T) {
	s := newScene(t, events.SOP)
	admin := newClerk(t, s.server, pagetest.AdminToken)
	admin.refused("game/join", "name=+ANN", http.StatusConflict, "is on the staff already")
	admin.post("game/join", "name=Ann+Lee")
	admin.refused("game/staff", "name=ann+lee&role=auditor", http.StatusConflict, "is on the staff already")

	s.SendAs(pagetest.AdminToken, decide.DismissStaff{Staff: s.staffID("Ann Lee")})
	newClerk(t, s.server, pagetest.AdminToken).post("game/join", "name=Ann+Lee")
}

func TestSettingsMoveOnlyWhatWasChanged(t *testing.T) {
	s := newScene(t, events.SOP)
	start := events.At(pagetest.Start.Add(-30*time.Minute + 17*time.Second))
	s.Send(decide.ChangeSettings{Settings: decide.Settings{StartsAt: start}})
	ann, before := s.clerk(), s.game()
	form := ann.parse("name=Other+Con")
	for _, field := range hidden.FindAllStringSubmatch(ann.see("game").Body, -1) {
		form.Set(field[1], field[2])
		form.Set(strings.TrimPrefix(field[1], "was."), field[2])
	}
	form.Set("timezone", "Europe/London")
	form.Set("ends_at", "2026-11-02T18:00")
	ann.post("game/settings", form.Encode())
	got := s.game()
	if got.StartsAt != start || got.NextTickAt != before.NextTickAt || got.EndsAt.String() != "2026-11-02T18:00:00Z" || got.Name != "Other Con" {
		t.Errorf("the settings went from %+v to %+v", before.Settings, got.Settings)
	}
	if ann.post("game/settings", "name=Other+Con&ends_at=&was.ends_at=2026-11-02T18:00&healing.mode=manual"); s.game().EndsAt != 0 {
		t.Error("emptying the end did not take it away")
	}
	ann.refused("game/settings", "name=x&healing.day_length=long", http.StatusUnprocessableEntity, "like 24h")
}

func TestHeldGameAsksWhatToDoWithItsTicks(t *testing.T) {
	for choice, ticks := range map[string]int{"record": 5, "skip": 0} {
		t.Run(choice, func(t *testing.T) {
			s := newScene(t, events.SOP)
			s.server.Skip(5 * 24 * time.Hour)
			ann := s.clerk()
			ann.see("", "The game is held", "Record the missed healing", "Skip it")
			ann.post("game/resume", "ticks="+choice, "the missed daily healing")
			ann.post("acts/care", "character=1&care=resting") // what is due is recorded before any command
			if got := len(s.Entries(view.KindTick)); got != ticks {
				t.Errorf("there are %d ticks, want %d", got, ticks)
			}
		})
	}
}

func TestClosingAsksForTheName(t *testing.T) {
	s := newScene(t, events.SOP)
	s.Send(decide.EditCharacter{Character: "joey", Casting: decide.Casting{Player: new("Jo Real")}})
	s.clerk().see("game", "!Close the game")
	s.clerk().refused("game/close", "name=Harbour+Con", http.StatusForbidden)
	admin := newClerk(t, s.server, pagetest.AdminToken)
	admin.refused("game/close", "name=Harbour+Con", http.StatusConflict, "First answer")
	admin.refused("game/pause", "", http.StatusConflict, "First answer")
	admin.see("", "I am Ann")
	admin.post("game/join", "staff=ann")
	s.wantValid(s.GM.Token, false)
	admin.refused("game/close", "name=yes", http.StatusUnprocessableEntity, "Harbour Con")
	admin.post("game/close", "name=harbour+con", "Ann (as the admin) closed the game")
	admin.see("game", "Reopen", "!Secret until the game is closed")
	admin.see("cast/joey", "Jo Real")
	admin.post("cast/joey/edit", "player=")
	admin.see("cast/joey", "!Jo Real")
	admin.post("game/reopen", "", "reopened the game")
}

var loginLink = regexp.MustCompile(`/login#([\w.-]+)`)

// handOver sends a form that shows a login, and returns its token.
func (c clerk) handOver(path, form string, texts ...string) string {
	c.t.Helper()
	return loginLink.FindStringSubmatch(c.ask(path, c.parse(form), http.StatusOK, append(texts, "Show this only to")).Body)[1]
}

func (s scene) wantValid(token string, want bool) {
	s.t.Helper()
	if _, err := s.server.Engine.Identify(s.t.Context(), token); (err == nil) != want {
		s.t.Errorf("the login %s is valid: %t, want %t", token, err == nil, want)
	}
}

// staffID returns the id of a member of staff whom a page has added, and checks that it does not spell their name.
func (s scene) staffID(name string) string {
	s.t.Helper()
	l := pagetest.Read(s.Game, view.Viewer.Ledger)
	for _, m := range l.Fold.Staff() {
		if m.Name == name && !strings.HasPrefix(m.Staff, strings.ToLower(name[:3])) {
			return m.Staff
		}
	}
	s.t.Fatalf("%s is not on the staff, or has an id that spells that name", name)
	return ""
}

func TestStaffLogins(t *testing.T) {
	s := newScene(t, events.SOP)
	admin := s.clerk(pagetest.AdminToken)
	first := admin.handOver("game/staff", "name=Bob&role=auditor", "read every secret", "!rule in that name")
	bob := "game/staff/" + s.staffID("Bob")
	second := admin.handOver(bob+"/login", "")
	s.wantValid(first, false)
	s.wantValid(second, true)
	admin.post(bob+"/dismiss", "")
	s.wantValid(second, false)
	admin.see("game", "Bob dismissed")

	admin.handOver("game/staff/ann/login", "", "This browser has the new login")
	admin.post("game/pause", "", "Ann paused")
}

func TestCharacterLogins(t *testing.T) {
	s := newScene(t, events.SOP)
	ann := s.clerk()
	ann.see("cast/joey", "Whoever has this login can act as Joey")
	first := ann.handOver("cast/joey/login", "", "PIN")
	s.wantLast("Ann was shown the login of Joey")
	second := ann.handOver("cast/joey/login", "replace=1")
	s.wantValid(first, false)
	third := ann.handOver("cast/joey/recast", "player=New+Person&reason=The+first+went+home")
	s.wantValid(second, false)
	ann.see("cast?show=absent", "New Person")
	s.wantValid(third, true)
	ann.see("cast?show=absent", "Sal", "!Joey")
}

func TestLoginLinkHasAnAddressThatPhonesReach(t *testing.T) {
	ann := newScene(t, events.SOP).clerk()
	ann.handOver("cast/joey/login", "", "No phone can reach this link")
	a := ann.Send("/g/con/cast/joey/login", ann.parse(""), "Origin", "http://venue.test", "Sec-Fetch-Site", "same-origin")
	ann.Want(a, http.StatusOK, "http://venue.test/login#")
}

func TestCloneHasTheCardsAndNotTheWounds(t *testing.T) {
	s := newScene(t, events.SOP)
	ann := s.clerk()
	ann.see(ann.post("casting", "id=guard&name=Guard&attributes.strength=12&unlisted=on&player=Real+Name"), "not human", "unlisted")
	ann.post("cast/guard/powers", "name=Roar&color=red&wins=on")
	ann.post("acts/damage", "character=guard&amount=2")
	form := ann.see("casting?like=guard")
	ann.Want(form, http.StatusOK, `name="name" value="Guard 2"`)
	ann.Want(form, http.StatusOK, `name="attributes.strength" value="12"`)
	ann.Want(form, http.StatusOK, `name="player" autocomplete`) // with no value
	for range 2 {
		ann.post("casting", "_key=k&like=guard&id=guard-2&name=Guard+2&attributes.strength=12&unlisted=on")
	}
	if clone := s.sheet("guard-2"); clone.Damage != 0 || len(clone.Powers) != 1 || !clone.Powers[0].Wins {
		t.Errorf("the clone has %d damage and the cards %+v", clone.Damage, clone.Powers)
	}
	ann.post("cast/guard-2/edit", "name=Captain&badge=40&unlisted=")
	ann.see("cast?show=unlisted", "Guard", "!Captain")
}

func TestDownloads(t *testing.T) {
	s := newScene(t, events.SOP)
	ann := s.clerk()
	for path, want := range map[string]string{
		"roster": "Joey,", "record/import/roster/template": "Strength", "record/import/slips/template": "Actor card",
	} {
		if a := ann.see(path, want); !strings.HasPrefix(a.Header.Get("Content-Disposition"), "attachment") {
			t.Errorf("%s is not a download", path)
		}
	}
}

func TestPlayersAndAuditorsAreKeptOut(t *testing.T) {
	s := newScene(t, events.SOP)
	fight := s.fight()
	for _, token := range []string{s.Cast("Kit", 0, 0, 0, 0).Token, s.Login(decide.AddStaff{Name: "Eve", Role: events.Auditor}).Token} {
		visitor := newClerk(t, s.server, token)
		for _, path := range []string{"/new", "cast/joey", "roster", "game", "entries", fmt.Sprint("acts/ruling?kind=void&target=", fight)} {
			visitor.ask(path, nil, http.StatusForbidden, nil)
		}
		visitor.refused("cast/joey/login", "", http.StatusForbidden)
	}
}
