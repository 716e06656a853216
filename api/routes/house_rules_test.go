package routes_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"

	"larpledger/events"
	"larpledger/ops/testkit"
	"larpledger/projections/proof"
	"larpledger/projections/view"
	"larpledger/rules/sop"
)

const (
	bowAndHex  = `"moves": [{"name": "Bow", "attribute": "warfare", "damage": 3}, {"name": "Hex", "attribute": "magic", "damage": 1}]`
	wizardsCon = `"house_rules": {"budget": 7, "most": 4, "extra_attributes": [{"name": "Magic"}], "labels": {"psyche": "Mind"},
		"healing_rates": [{"endurance": 2, "points": 2.5}, {"endurance": 0, "points": 0.5}], ` + bowAndHex + `}`
)

func (s *stage) house(rules string, args ...any) testkit.Answer {
	s.t.Helper()
	return s.GM.Post("/settings", `{"house_rules": {%s}}`, fmt.Sprintf(rules, args...))
}

func (s *stage) refusesHouse(rules string, status int, code, field string) {
	s.t.Helper()
	s.refuses(s.GM, "/settings", `{"house_rules": {`+rules+`}}`, status, code, "house_rules."+field)
}

func (s *stage) lastEntry() view.Entry {
	return testkit.As[view.Entry](s.GM.Get("/entries/%d", s.Head().Seq))
}

func TestTheRulebooksOwnNumbersStoreNothing(t *testing.T) {
	s := sopStage(t, `"language": "en", "house_rules": {"budget": 5, "most": 5, "labels": {"warfare": "Warfare"}, "moves": []}`)
	head := s.Head()
	s.GM.Post("/settings", `{"house_rules": %s}`, testkit.As[struct {
		Rules jsontext.Value `json:"house_rules"`
	}](s.GM.Get("")).Rules)
	want(t, "the head after the rules were sent back", s.Head(), head)

	s.GM.Post("/contests", `{"actor": {"character": "joey", "move": "punch"}, "opponent": {"character": "sal", "move": "Dodge"}}`).Want(http.StatusCreated)
	ledger := s.GM.Get("/export").Body
	wantIn(t, ledger, `{"character":"joey","action":"I punch you","attribute":"strength","weapon":"fists"}`, `{"character":"sal","action":"I dodge","attribute":"warfare"}`)
	wantNotIn(t, ledger, "house_rules_set", "language", "budget", `"move"`)
}

func TestAGamesOwnNumbersArePlayed(t *testing.T) {
	s := sopStage(t, wizardsCon)
	s.joey.Get("").Want(http.StatusOK, `"budget":7`, `"extra_attributes":[{"id":"magic","name":"Magic"}]`, `"labels":{"psyche":"Mind"}`, `"name":"Bow"`)
	s.joey.Get("/characters/joey").Want(http.StatusOK, `"psyche":0,"magic":0}`)
	for attributes, field := range map[string]string{`"magic": 4, "psyche": 4`: "attributes", `"magic": 5`: "attributes.magic", `"magic": "a lot"`: "attributes.magic"} {
		s.refuses(s.GM, "/characters", `{"name": "Mo", "attributes": {`+attributes+`}}`, http.StatusUnprocessableEntity, "invalid_field", field)
	}
	s.refuses(s.GM, "/characters", `{"name": "Mo", "attributes": {"luck": 1}}`, http.StatusUnprocessableEntity, "unknown_field", "attributes.luck")
	s.Cast(`{"name": "Mo", "attributes": {"magic": 4, "strength": 1, "endurance": 2}}`)

	c := testkit.As[view.Contest](s.GM.Post("/contests", `{"actor": {"character": "mo", "move": "hex"}, "opponent": {"character": "sal", "move": "Bow"}, "cards": [["2H", "KS"]]}`))
	want(t, "Mo's side", []any{c.Actor.Move, c.Actor.Attribute, *c.Actor.Value, *c.Rounds[0].Actor.Total, *c.Played.Damage}, "[Hex magic 4 6 3]")
	want(t, "the GM's judgement", ids(s.GM.Get("/rulings?kind=special_damage")), "[]")
	s.GM.Get("/characters/mo").Want(http.StatusOK, `"current":{"warfare":0,"strength":0,"endurance":0,"psyche":0,"magic":4}`)
	for _, left := range []int{1, 0} { // 2½ a day
		s.tick()
		want(t, "Mo's damage", testkit.As[view.Sheet](s.GM.Get("/characters/mo")).Damage, left)
	}
	s.rule(events.Adjust, `"character": "mo", "attributes": {"magic": 9}`)
	want(t, "Mo's magic", sop.Attributes(testkit.As[view.Sheet](s.GM.Get("/characters/mo")).Attributes).Of("magic"), 9)
}

func TestHouseRulesThatMakeNoSenseAreRefused(t *testing.T) {
	s := sopStage(t, wizardsCon)
	many := func(n int, format string) string {
		items := make([]string, n)
		for i := range items {
			items[i] = fmt.Sprintf(format, i)
		}
		return "[" + strings.Join(items, ",") + "]"
	}
	for rules, field := range map[string]string{
		`"budget": 0`: "budget",
		`"most": 101`: "most",
		`"extra_attributes": ` + many(5, `{"name": "Art %d"}`):                                     "extra_attributes",
		`"extra_attributes": [{"id": "psyche", "name": "Luck"}]`:                                   "extra_attributes.0.id",
		`"extra_attributes": [{"id": "Bad Id", "name": "Luck"}]`:                                   "extra_attributes.0.id",
		`"extra_attributes": [{"id": "badge", "name": "Luck"}]`:                                    "extra_attributes.0.id",
		`"extra_attributes": [{"id": "luck", "name": "power CARDS"}]`:                              "extra_attributes.0.name",
		`"extra_attributes": [{"name": "Magic"}, {"id": "m", "name": "magic"}]`:                    "extra_attributes.1.name",
		`"extra_attributes": []`:                                                                   "moves.1.attribute",
		`"labels": {"warfare": "Strength"}`:                                                        "labels.warfare",
		`"labels": {"warfare": "MAGIC"}`:                                                           "labels.warfare",
		`"labels": {"warfare": "Notes"}`:                                                           "labels.warfare",
		`"healing_rates": [{"endurance": 1, "points": 1}]`:                                         "healing_rates",
		`"healing_rates": [{"endurance": 0, "points": 0}]`:                                         "healing_rates.0.points",
		`"healing_rates": [{"endurance": 0, "points": 0.7}]`:                                       "healing_rates.0.points",
		`"healing_rates": [{"points": 1}, {"endurance": 0, "points": 2}]`:                          "healing_rates.1.endurance",
		`"moves": ` + many(13, `{"name": "Move %d", "attribute": "psyche"}`):                       "moves",
		`"moves": [{"name": "Bow", "attribute": "warfare", "damage": -1}]`:                         "moves.0.damage",
		`"moves": [{"name": "Bow", "attribute": "magic"}, {"name": "bow ", "attribute": "magic"}]`: "moves.1.name",
	} {
		s.refusesHouse(rules, http.StatusUnprocessableEntity, "invalid_field", field)
	}
	s.refusesHouse(`"labels": {"luck": "Fate"}`, http.StatusUnprocessableEntity, "unknown_field", "labels.luck")
	s.refuses(s.joey, "/settings", `{"house_rules": {"budget": 9}}`, http.StatusForbidden, "forbidden", "")
}

func TestAChangeMustFitTheSheetsAndPlayFixesTheNumbers(t *testing.T) {
	s := sopStage(t, wizardsCon)
	const noMagic = `"extra_attributes": [], "moves": []`
	s.refusesHouse(`"budget": 4`, http.StatusConflict, "in_use", "budget")
	s.refusesHouse(`"most": 2`, http.StatusConflict, "in_use", "most")
	glyph := s.GM.Post("/obstacles", `{"name": "A rune", "attribute": "magic", "rating": 2}`).ID()
	s.refusesHouse(noMagic, http.StatusConflict, "in_use", "extra_attributes")
	s.GM.Post(fmt.Sprintf("/obstacles/%d/withdraw", glyph), "").Want(http.StatusCreated)
	s.house(`%s`, noMagic).Want(http.StatusCreated)
	s.house(`"extra_attributes": [{"name": "Luck"}]`).Want(http.StatusCreated)
	s.Cast(`{"name": "A cat", "human": false, "attributes": {"luck": 9}}`)
	s.refusesHouse(noMagic, http.StatusConflict, "in_use", "extra_attributes")

	s.hurt("joey", 1)
	for rules, field := range map[string]string{
		`"budget": 8`: "budget", `"most": 5`: "most", `"healing_rates": []`: "healing_rates", `"extra_attributes": [{"id": "luck", "name": "Fate"}]`: "extra_attributes",
	} {
		s.refusesHouse(rules, http.StatusConflict, "already_played", field)
	}
	s.house(`"budget": 7, "labels": {"luck": "Fate", "warfare": "Combat"}`).Want(http.StatusCreated)
	wantIn(t, s.lastEntry().Text.String(), "Ann changed the house rules. The attributes are Combat, Strength, Endurance, Psyche and Fate.")
	want(t, "a new label is judgement", testkit.Items[view.Ruling](s.GM.Get("/rulings?kind=settings"))[0].Discretionary, false)
}

func TestAMoveIsAlwaysAnExpectedAnswerAndKeepsItsNumbers(t *testing.T) {
	s := sopStage(t, wizardsCon)
	challenge := func(opponent string) string {
		return answerTo(s.joey.Post("/contests", `{"actor": {"move": "Hex"}, "opponent": {"character": "sal"%s}}`, opponent))
	}
	answer := challenge("")
	s.refuses(s.sal, answer, `{"answer": "accept", "move": "Gun"}`, http.StatusUnprocessableEntity, "no_match", "move")
	s.refuses(s.sal, answer, `{"answer": "accept", "move": "Bow", "damage": 9}`, http.StatusUnprocessableEntity, "invalid_field", "move")
	s.sal.Post(answer, `{"answer": "accept", "move": "Bow"}`).Want(http.StatusCreated, `"state":"resolved"`)
	s.joey.Post("/contests", `{"actor": {"move": "Hex"}, "opponent": {"character": "sal", "move": "Hex", "pin": %q}}`, s.sal.PIN).Want(http.StatusCreated, `"consent":"pin"`)
	s.GM.Post("/ticks", `{"days": 9}`).Want(http.StatusCreated)

	s.at(1)
	answer = challenge(`, "move": "Bow"`)
	s.at(1.1)
	s.house(`"moves": [{"name": "Bow", "attribute": "psyche", "damage": 1}]`).Want(http.StatusCreated)
	c := testkit.As[view.Contest](s.sal.Post(answer, `{"answer": "accept"}`))
	want(t, "the sides as they were proposed", []any{c.State, c.Actor.Move, c.Opponent.Attribute, *c.Opponent.Damage}, "[resolved Hex warfare 3]")
	s.refuses(s.GM, "/contests", `{"actor": {"character": "joey", "move": "Hex"}, "opponent": {"character": "sal"}}`, http.StatusUnprocessableEntity, "no_match", "actor.move")

	late := testkit.As[view.Contest](s.joey.Post("/contests",
		`{"actor": {"move": "Hex"}, "opponent": {"character": "sal", "move": "Bow", "damage": 3}, "occurred_at": %q, "cards": [["KS", "2H"]]}`, hours(0.5)))
	want(t, "a late fight with the moves of its time", []any{late.Actor.Move, late.Opponent.Attribute}, "[Hex warfare]")
}

func TestAChangeOfMovesInPlayIsFavourToWhoeverPlaysThem(t *testing.T) {
	s := sopStage(t, wizardsCon)
	change := func(bow int) view.Ruling {
		s.house(`"moves": [{"name": "Bow", "attribute": "warfare", "damage": %d}, {"name": "Hex", "attribute": "magic", "damage": 1}]`, bow).Want(http.StatusCreated)
		acts := testkit.Items[view.Ruling](s.GM.Get("/rulings?kind=moves"))
		return acts[len(acts)-1]
	}
	want(t, "a change before play is judgement", change(2).Discretionary, false)
	s.GM.Post("/contests", `{"actor": {"character": "joey", "move": "Bow"}, "opponent": {"character": "sal", "move": "Hex"}}`).Want(http.StatusCreated)
	act := change(5)
	want(t, "a boost", []any{act.Discretionary, act.Helped, act.Harmed}, "[true [joey] []]")
	wantIn(t, act.Text.String(), "The move “Bow” now uses Warfare, with damage 5. It used Warfare, with damage 2.")
	s.GM.Post("/contests", `{"actor": {"character": "joey", "move": "Bow"}, "opponent": {"character": "sal", "move": "Hex"}, "winner": "opponent", "reason": "A trick"}`).Want(http.StatusCreated)
	act = change(0)
	want(t, "a cut", []any{act.Helped, act.Harmed}, "[[] [joey]]")

	// Nobody has played this move, so it counts for whoever is best at its attribute.
	s.house(`"moves": [{"name": "Bow", "attribute": "warfare"}, {"name": "Hex", "attribute": "magic", "damage": 1}, {"name": "Hug", "attribute": "strength", "damage": 6}]`)
	want(t, "whom a new move helps", testkit.Items[view.Ruling](s.GM.Get("/rulings?kind=moves&tilt=helped&character=joey"))[1].Helped, "[joey]")
}

func TestANameThatIsNoLongerInUseCanBeStruck(t *testing.T) {
	s := sopStage(t)
	s.house(`"extra_attributes": [{"id": "x", "name": "Rude one"}], "labels": {"psyche": "Rude two"},
		"moves": [{"name": "Rude three", "attribute": "x"}, {"name": "Bow", "attribute": "warfare"}]`).Want(http.StatusCreated)
	set := s.Head().Seq
	played := s.GM.Post("/contests", `{"actor": {"character": "joey", "move": "Rude three"}, "opponent": {"character": "sal", "move": "Bow"}}`).ID()
	s.house(`"labels": {"x": "Luck"}, "moves": [{"name": "Bow", "attribute": "warfare"}]`).Want(http.StatusCreated)
	s.rule(events.Strike, `"target": %d`, set)
	s.rule(events.Strike, `"target": %d`, played)
	s.house(`"labels": {"x": "Fate"}`).Want(http.StatusCreated)
	wantNotIn(t, s.everythingFor(s.sal), "Rude")
	want(t, "a move that is still in use", s.contest(played).Opponent.Move, "Bow")

	s.Admin.Post("/close", "").Want(http.StatusCreated)
	public := s.Admin.Get("/export?copy=public").Want(http.StatusOK).Body
	wantNotIn(t, public, "Rude")
	if result, err := proof.Check(strings.NewReader(public), proof.Evidence{}); err != nil || !result.Passed() {
		t.Errorf("the public copy fails its audit: %+v, %v", result, err)
	}
}

func TestACopyKeepsTheHouseRulesAndTheLanguage(t *testing.T) {
	s := sopStage(t, wizardsCon, `"language": "pl"`)
	s.Cast(`{"name": "Mo", "attributes": {"magic": 4, "psyche": 3}}`)
	s.server.Admin.Post("/games", `{"copy_of": "con", "house_rules": {"budget": 6}}`).Refused(http.StatusConflict, "in_use")
	again := s.server.Admin.NewGame(`{"id": "again", "copy_of": "con"}`)
	is, was := testkit.As[view.Game](again.GM.Get("")), testkit.As[view.Game](s.GM.Get(""))
	want(t, "its rules", []any{is.HouseRules, is.Language}, []any{was.HouseRules, "pl"})
	again.GM.Get("/characters/mo").Want(http.StatusOK, `"magic":4`, `"human":true`)
}
