package gm_test

import (
	"fmt"
	"html"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/rules/sop"
)

var (
	ruleInputs = regexp.MustCompile(`<input name="(house_rules[^"]*)"(?: value="([^"]*)")?`)
	ruleLists  = regexp.MustCompile(`<select name="(house_rules[^"]*)"[^>]*>(?:<option value="[^"]*">[^<]*</option>)*<option value="([^"]*)" selected`)
)

// rulesForm opens the house rules, and returns a function that gives the form as a browser would send it after some changes.
func (c clerk) rulesForm() func(changes string) string {
	c.t.Helper()
	page := c.see(c.Send("/g/con/game/rules", nil).Header.Get("Location"))
	return func(changes string) string {
		form := hiddenIn(page)
		for _, field := range slices.Concat(ruleInputs.FindAllStringSubmatch(page.Body, -1), ruleLists.FindAllStringSubmatch(page.Body, -1)) {
			form.Set(field[1], html.UnescapeString(field[2]))
		}
		for name, values := range c.parse(changes) {
			form["house_rules."+name] = values
		}
		return form.Encode()
	}
}

const bowAndSpell = "totals=shown&budget=7&labels.psyche=Will&extra_attributes.0.name=Magic&moves.3.name=Bow&moves.1.name=" +
	"&moves.6.name=Spell&moves.6.attribute=new+0&moves.6.damage=4&healing_rates.1.points=1,5"

func TestSavingTheHouseRulesUntouchedStoresNothing(t *testing.T) {
	s := newScene(t, events.SOP)
	ann := s.clerk()
	for _, step := range []func(){func() {}, func() { ann.post("game/rules", ann.rulesForm()(bowAndSpell), "are saved") }, func() { s.fight() }} {
		step()
		before := s.game().Head
		ann.post("game/rules", ann.rulesForm()(""), "Nothing was changed")
		if s.game().Head != before {
			t.Errorf("the ledger ends with %q", s.last().Text)
		}
	}
	house := s.game().House
	spell, _ := house.Move("Spell")
	if house.Budget != 7 || house.Attribute(sop.Psyche).Name != "Will" || house.Attribute(sop.Warfare).Own || len(house.Moves) != 6 ||
		spell != (sop.Move{Name: "Spell", Attribute: "magic", Damage: 4}) || house.Healing[1].Points != 1.5 || s.game().HouseRules.Totals != events.ShownTotals {
		t.Errorf("the rules are %+v", house)
	}
	ann.see("game/rules?after=9999", "Fixed, now that play has begun", "7 in all", "!Points in all")
	ann.post("game/rules", ann.rulesForm()("labels.magic=Luck&moves.0.damage=3"), "are saved")
	ann.see("record", "Spell Luck, deals 4", "Bow", "!Gun")
	ann.see("obstacles", "Luck", "Will", "!Psyche")
}

func TestARefusalOfTheHouseRulesNamesTheFormsOwnField(t *testing.T) {
	s := newScene(t, events.SOP)
	s.Send(decide.CreateCharacter{Casting: decide.Casting{Name: new("Hugh"), Attributes: &events.SomeAttributes{Psyche: new(5)}}})
	ann := s.clerk()
	for changes, field := range map[string]string{
		"moves.0.name=&moves.4.name=Gun":                                                "moves.4.name",
		"healing_rates.1.endurance=&healing_rates.1.points=&healing_rates.2.points=0.7": "healing_rates.2.points",
		"healing_rates.1.endurance=":                                                    "healing_rates.1.endurance",
		"healing_rates.1.points=NaN":                                                    "healing_rates.1.points",
		"extra_attributes.2.name=Psyche":                                                "extra_attributes.2.name",
		"budget=4":                                                                      "budget",
		"most=many":                                                                     "most",
	} {
		answer := ann.Send("/g/con/game/rules", ann.parse(ann.rulesForm()(changes)), "Larp-Script", "1")
		named := regexp.MustCompile(`data-(?:field|names)="([^"]*)"`).FindAllStringSubmatch(answer.Body, -1)
		if len(named) == 0 || slices.ContainsFunc(named, func(match []string) bool { return match[1] != "house_rules."+field }) {
			t.Errorf("%s is answered %d about %q, want %s", changes, answer.Status, named, field)
		}
	}
}

func TestAGMsTilesPlayTheGamesOwnMoves(t *testing.T) {
	s := newScene(t, events.SOP)
	ann := s.clerk()
	ann.post("game/rules", ann.rulesForm()(bowAndSpell))
	door := s.Send(decide.CreateObstacle{Name: "The ward", Attribute: "magic", Rating: new(1)})
	const sides = "actor.character=1&actor.move=4:magic:Spell&actor.attribute=warfare&actor.damage=0&actor.weapon=none&way=table&cards=K&their-cards=2" +
		"&opponent.character=2&opponent.move=own&opponent.attribute=psyche&opponent.damage=1&opponent.weapon=none"
	ann.post("acts/contest", sides+"&"+url.Values{"obstacle_id": {fmt.Sprint(door)}}.Encode())
	ann.post("acts/contest", sides)
	if c := s.last().Contest; c.Actor.Move != "Spell" || c.Actor.Attribute != "magic" || c.Opponent.Move != "" || s.sheet("sal").Damage != 3 {
		t.Errorf("the contest is %+v against %+v", c.Actor, c.Opponent)
	}
	ann.post("game/rules", ann.rulesForm()("moves.5.damage=1"))
	ann.refused("acts/contest", sides, http.StatusUnprocessableEntity, "Spell")
}

func TestThePreviewFollowsTheFormAndASecondGMLosesNothing(t *testing.T) {
	s := newScene(t, events.SOP)
	phone, bob := s.phone(), s.clerk()
	previewHas := func(words string) { phone.Wait(fmt.Sprintf(`byId("preview").textContent.includes(%q)`, words)) }
	phone.Tap("Game")
	phone.Tap("House rules")
	phone.Fill("Points in all", "7")
	phone.Fill("Move 4", "Bow")
	phone.Fill("Move 4 > Attribute", "Strength")
	phone.Fill("Another attribute", "Magic")
	previewHas("Magic")
	phone.Fill("Move 4 > Attribute", "Magic")
	phone.Fill("Move 7", "Sword")
	phone.See("Move 8")
	phone.Wait(`/Bow\W+Magic/.test(byId("preview").textContent)`)
	phone.Tap("Save the house rules")
	phone.Wait(`byId("move-6").querySelector(".problem")?.textContent.includes("“Move 7” must not be")`)
	phone.Fill("Move 7", "Hex")

	stale := bob.rulesForm()
	bob.post("game/rules", stale("labels.psyche=Will"))
	bob.refused("game/rules", stale("most=4"), http.StatusConflict, "Someone else has just changed")
	phone.See("The rules have changed since you opened this page")
	previewHas("Will")
	phone.Look("house-rules")
	phone.Whole("house-rules", "#preview")
	phone.Tap("I have checked the form")
	phone.Tap("Save the house rules")
	phone.See("The house rules are saved")
	phone.SeeNo("The rules have changed")
	house := s.game().House
	if bow, _ := house.Move("Bow"); house.Budget != 7 || bow.Attribute != "magic" || len(house.Moves) != 7 || house.Attribute(sop.Psyche).Name != "Will" {
		t.Errorf("the rules are %+v", house)
	}
}
