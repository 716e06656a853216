package offers

import (
	"fmt"
	"net/http"
	"net/url"
	"path"
	"strings"
	"testing"
	"time"

	"golang.org/x/net/html"

	"larpledger/api/commands/decide"
	"larpledger/api/server"
	"larpledger/ops/testkit"
	"larpledger/ops/testkit/pagetest"
	"larpledger/projections"
	"larpledger/projections/view"
)

// A scene is a game with one of each kind of entry, about Joey, who wears badge 1.
// Sal and Cy, badges 2 and 3, are always fit to play.
type scene struct {
	door string // an obstacle's code
	testkit.Game
	server        *testkit.Server
	rules         projections.Ruleset
	joey, sal, cy testkit.Client
	vic           testkit.Client // badge 4, only where someone must lie unconscious
	typed         int            // makes what is typed differ
}

// A state is how a scene is left, after the hour in which it was played.
type state struct {
	name        string
	unstarted   bool
	needsHealth bool
	houseRules  string // as the API takes them
	enter       func(*scene)
}

const houseRules = `{"budget": 7, "extra_attributes": [{"name": "Magic"}], "labels": {"psyche": "Will"},
	"moves": [{"name": "Bow", "attribute": "warfare", "damage": 2}, {"name": "Hex", "attribute": "magic", "damage": 0}]}`

var states = []state{
	{name: "open", enter: func(*scene) {}},
	{name: "not started", unstarted: true, enter: func(*scene) {}},
	{name: "with house rules", needsHealth: true, houseRules: houseRules, enter: func(*scene) {}},
	{name: "with house rules, not started", unstarted: true, needsHealth: true, houseRules: houseRules, enter: func(*scene) {}},
	{name: "with moves that have changed", needsHealth: true, houseRules: houseRules, enter: func(s *scene) {
		const duel = `{"actor": {"character": "joey", "move": "Bow"}, "opponent": {"character": "sal", "move": "Hex"}, "cards": [["KS", "2H"]]}`
		must(s.GM.Post("/contests", duel))
		must(s.GM.Post("/settings", `{"house_rules": {"moves": [{"name": "Bow", "attribute": "strength", "damage": 1}]}}`))
	}},
	{name: "paused", enter: func(s *scene) { must(s.GM.Post("/pause", "")) }},
	{name: "closed", enter: func(s *scene) { must(s.Admin.Post("/close", "")) }},
	{name: "held", needsHealth: true, enter: func(s *scene) { s.server.Advance(100 * time.Hour) }},
	{name: "unconscious", needsHealth: true, enter: func(s *scene) { must(s.GM.Post("/damage", `{"character": "joey", "amount": 1000}`)) }},
	{name: "in hospital", needsHealth: true, enter: func(s *scene) { must(s.GM.Post("/characters/joey/care", `{"care": "hospital"}`)) }},
	{name: "dead", enter: func(s *scene) { s.declare("dead") }},
	{name: "ejected", enter: func(s *scene) { s.declare("ejected") }},
	{name: "at the limits", enter: func(s *scene) {
		for range decide.MaxDisputes - 1 {
			must(s.joey.Post("/disputes", `{"question": "And?"}`))
		}
		must(s.joey.Post("/calls", `{"place": "The bar"}`))
	}},
	{name: "outnumbered", enter: func(s *scene) {
		const attack = `{"actor": {%s}, "opponent": {"character": %q}}`
		must(s.sal.Post(fmt.Sprintf("/contests/%d/answer", must(s.joey.Post("/contests", attack, s.move(), "sal")).ID()), `{"answer": "decline"}`))
		must(s.sal.Post("/contests", attack, s.move(), "joey"))
	}},
	{name: "late fights waiting", enter: func(s *scene) {
		const noted = `{"actor": {%[1]s}, "opponent": {"character": %[2]q, %[1]s}, "occurred_at": %[3]q, %[4]s}`
		at := testkit.Friday.Add(-10 * time.Minute).Format(time.RFC3339)
		must(s.sal.Post("/contests", noted, s.move(), "joey", at, s.realDraw()))
		must(s.joey.Post("/contests", noted, s.move(), "cy", at, s.realDraw()))
		if s.rules.Cards { // a tie, which waits for a GM once it is accepted
			tie := must(s.sal.Post("/contests", noted, s.move(), "cy", at, `"cards": [["7S", "7H"]]`)).ID()
			must(s.cy.Post(fmt.Sprintf("/contests/%d/answer", tie), `{"answer": "accept"}`))
		}
	}},
	{name: "over the unconscious", needsHealth: true, enter: func(s *scene) {
		s.vic = s.Cast(`{"name": "Vic"}`)
		must(s.GM.Post("/damage", `{"character": "vic", "amount": 1}`))
		const blow = `{"actor": {"attribute": "psyche"}, "opponent": {"character": "vic"}}`
		must(s.joey.Post("/contests", blow))
		must(s.sal.Post("/calls", `{"target": %d}`, must(s.sal.Post("/contests", blow)).ID()))
	}},
}

func must(a testkit.Answer) testkit.Answer { return a.Want(http.StatusCreated) }

func (s *scene) declare(status string) {
	must(s.GM.Post("/rulings", `{"kind": "adjust", "character": "joey", "status": %q, "reason": "So"}`, status))
}

func (s *scene) move() string {
	if s.rules.Attributes {
		return `"attribute": "psyche"`
	}
	return `"action": "I try"`
}

// realDraw is used in place of the server's, in which a tie would move the ids that follow.
func (s *scene) realDraw() string {
	if s.rules.Cards {
		return `"cards": [["KS", "2H"]]`
	}
	return `"coins": ["H"]`
}

func newScene(t *testing.T, rules projections.Ruleset, state state, configure ...func(*server.Config)) *scene {
	t.Helper()
	s := &scene{server: testkit.Start(t, configure...), rules: rules}
	start := testkit.Friday.Add(-time.Hour)
	if state.unstarted {
		start = testkit.Friday.Add(time.Hour)
	}
	s.Game = s.server.Admin.NewGame(fmt.Sprintf(`{"id": "con", "name": "Con", "ruleset": %q, "starts_at": %q}`, rules.ID, start.Format(time.RFC3339)))
	if state.houseRules != "" {
		must(s.GM.Post("/settings", `{"house_rules": %s}`, state.houseRules))
	}
	sheet := `"traits": {"Sly": 2}`
	if rules.Attributes {
		sheet = `"human": false, "attributes": {"strength": 90, "endurance": 90}`
	}
	cast := func(name string) testkit.Client {
		return s.Cast(fmt.Sprintf(`{"name": %q, "player": "Pat", %s}`, name, sheet))
	}
	s.joey, s.sal, s.cy = cast("Joey"), cast("Sal"), cast("Cy")
	if rules.Powers {
		must(s.GM.Post("/characters/joey/powers", `{"name": "Cloak", "color": "white", "heals": 1, "conceals": true, "item": true, "uses": 99}`))
	}
	terms := `"difficulty": 2`
	if rules.Attributes {
		terms = `"attribute": "psyche", "rating": 1`
	}
	s.door = must(s.GM.Post("/obstacles", `{"name": "The door", "tries": 99, %s}`, terms)).Code
	must(s.cy.Post("/calls", `{"place": "The hall"}`))
	must(s.GM.Post("/calls", `{"text": "A note"}`))
	if !state.unstarted {
		s.play(t)
	}
	state.enter(s)
	return s
}

func (s *scene) play(t *testing.T) {
	t.Helper()
	const fightOf = `{"actor": {"character": "joey", %[1]s}, "opponent": {"character": "sal", %[1]s}, %[2]s}`
	fight := must(s.GM.Post("/contests", fightOf, s.move(), s.realDraw())).ID()
	must(s.GM.Post("/rulings", `{"kind": "uphold", "target": %d, "reason": "Fair"}`, fight))
	must(s.joey.Post("/disputes", `{"question": "Why?", "target": %d, "flip": true}`, fight))
	must(s.cy.Post("/contests", `{"actor": {%s}, "opponent": {"character": "joey"}}`, s.move()))
	must(s.joey.Post("/contests", `{"actor": {%s}, "opponent": {"character": "cy"}}`, s.move()))
	if s.rules.Difficulty {
		must(s.sal.Post("/contests", `{"actor": {"action": "I climb"}, "unopposed": true}`))
	}
	if s.rules.Health {
		must(s.joey.Post("/damage", `{"amount": 1}`))
		must(s.GM.Post("/ticks", `{}`))
	}
	gm := pagetest.NewBrowser(t, s.server.URL, s.GM.Token)
	gm.Want(gm.Send(home+"record/brawl", url.Values{"A.to": {"1 3"}, "B.to": {"2"}, "_key": {"the same brawl in every scene"}}), http.StatusSeeOther, "")
}

// standing sums up what an offer must not have changed, for the next to be tried in the same state.
func (s *scene) standing() string {
	game := testkit.As[view.Game](s.Admin.Get(""))
	told := fmt.Sprint(game.State, game.Started, s.GM.Get("").Status, s.joey.Get("").Status, s.sal.Get("").Status)
	for _, sheet := range testkit.Items[view.Sheet](s.Admin.Get("/characters?limit=3")) {
		told += fmt.Sprint(sheet.Status, sheet.Health != nil && sheet.Unconscious)
	}
	return told
}

// Stand-ins for what is typed afresh each time that a form is sent.
const (
	freshWords  = "WORDS"
	freshNumber = "NUMBER"
	theirPIN    = "PIN"
	doorCode    = "CODE"
)

// earlier is in the hour that was played.
const earlier = "2026-10-30 21:30"

// fill returns something sound for an empty field: what the form needs, and no more.
func (s *scene) fill(action string, field *html.Node) string {
	name := valueOf(field, "name")
	switch form := path.Base(action); {
	case name == "name" && form == "close":
		return "Con"
	case name == "to" && (form == "give" || form == "several"):
		return "2"
	case name == "badge" && !has(field, "required"), name == "occurred_at" && folded(field):
		return ""
	case name == "occurred_at" && !has(field, "required") && !strings.Contains(wordsOf(field.Parent.Parent.Parent), "It happened earlier"):
		return ""
	case name == "file" && form == "roster":
		return "Name\n" + freshWords
	case name == "file":
		return "Slip,When,Actor,Opponent,Winner\n" + freshNumber + "," + earlier + ",2,3,actor"
	}
	if known, ok := soundValues[name]; ok {
		return known
	}
	switch {
	case !has(field, "required"):
		return ""
	case valueOf(field, "inputmode") == "numeric":
		return "1"
	}
	return freshWords
}

// soundValues are for the fields that are needed but not marked required, or that take no free words.
var soundValues = map[string]string{
	"A.to": "3", "B.to": "2", "badge": "2", "opponent.badge": "2", "character": "2", "actor.character": "3", "opponent.character": "2", "opponent.pin": theirPIN, "code": doorCode,
	"Slip": freshNumber, "When": earlier, "occurred_at": earlier, "Actor": "3", "Opponent": "2", "Winner": "actor", "Character": "2", "Damage": "1",
	"cards": "KS", "their-cards": "2H", "coins": "H", "reason": freshWords, "points": "1", "status": "playing",
}

// typeOut replaces the stand-ins in a value, of a form that may name an opponent's badge.
func (s *scene) typeOut(value, badge string) string {
	s.typed++
	opponent := s.sal
	switch badge {
	case "3":
		opponent = s.cy
	case "4":
		opponent = s.vic
	}
	return strings.NewReplacer(freshWords, fmt.Sprint("Words ", s.typed), freshNumber, fmt.Sprint(s.typed), theirPIN, opponent.PIN, doorCode, s.door).Replace(value)
}
