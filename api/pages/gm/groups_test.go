package gm_test

import (
	"strings"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/projections/view"
	"larpledger/rules"
)

func (s scene) group(id string, groups ...string) {
	s.Send(decide.EditCharacter{Character: id, Casting: decide.Casting{Groups: groups}})
}

func TestAGroupFillsAFieldInOneTap(t *testing.T) {
	s := newScene(t, events.SOP)
	phone := s.phone()
	for _, id := range []string{"mira", "kim", "pike"} {
		s.Cast(id, 1, 3, 2, 0)
		s.group(id, "City watch")
	}
	s.group("sal", "The <b>Smugglers</b> of the Northern Harbour")
	s.Send(decide.Rule{Kind: events.Adjust, Character: "pike", Status: rules.Dead, Reason: "Drowned"})
	phone.See("Drowned")
	phone.Tap("Announce")
	phone.Tap("City watch")
	phone.See("City watch: mira (3), kim (4), pike (5)")
	phone.Look("group-decree")

	phone.Tap("Record")
	phone.Tap("Several")
	phone.Fill("Badges", "Joey")
	phone.DoubleTap("City watch")
	phone.See("3 chosen: Joey, mira, kim")
	phone.Look("group-several")
	phone.Tap("Deal the damage")
	phone.See("1 damage each, for 3 characters")

	phone.Visit("/g/con/record/brawl")
	phone.Tap("City watch")
	s.Send(decide.Rule{Kind: events.Decree, Reason: "A refresh keeps the side"})
	phone.Fill("Side B", "1 2")
	phone.See("City watch: mira (3), kim (4)", "Northern Harbour: Sal (2)")
	phone.Look("group-brawl")
	phone.Tap("Line them up")
	phone.See("Play round 1", "mira", "kim")

	phone.Visit("/g/con/cast/sal")
	phone.Tap("Write a briefing")
	phone.Fill("Briefing", "You run the small boats.")
	phone.Tap("Save the briefing")
	phone.SeeNo("Write a briefing")
	phone.Tap("Briefing")
	phone.See("See who wrote it")
	phone.Look("gm-briefing")
}

func TestABriefingAndGroupsAreEditedAndCloned(t *testing.T) {
	s := newScene(t, events.SOP)
	ann := s.clerk()
	ann.post("cast/joey/edit", "briefing=One.%0D%0A%0D%0ATwo.&groups=Watch,+Dockers")
	ann.post("cast/joey/edit", "name=Joseph")
	ann.see("cast/joey", "One.", "Dockers")
	ann.see("cast?q=dock", "Joseph", "Watch, Dockers")
	if form := ann.see("casting?like=joey", "Two."); !strings.Contains(form.Body, `value="Watch; Dockers"`) {
		t.Error("the clone's form lacks Joey's groups")
	}
	ann.post("casting", "like=joey&id=twin&name=Twin&human=1&briefing=Three.&groups=Watch")
	if joey, twin := s.sheet("joey"), s.sheet("twin"); joey.Briefing != "One.\n\nTwo." || len(joey.Groups) != 2 || twin.Briefing != "Three." || len(twin.Groups) != 1 {
		t.Errorf("Joey has %q and %q, and his clone %q and %q", joey.Briefing, joey.Groups, twin.Briefing, twin.Groups)
	}
	ann.post("cast/joey/edit", "groups=")
	if notices := s.Entries(view.KindNotice); len(s.sheet("joey").Groups) != 0 || s.sheet("joey").Briefing == "" {
		t.Errorf("taking Joey out of his groups led to %v", notices[len(notices)-1].Text)
	}
}
