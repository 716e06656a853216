package view

import (
	"cmp"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/text"
	"larpledger/rules"
)

// Title says what an entry was, such as "Ben’s ruling on Joey’s fight with Sal", to stand inside a sentence. It names only
// what the caller may know. [text.Capital] makes a heading of it.
func (v Viewer) Title(id events.Seq) text.Text {
	const links = 2 // an appeal, the ruling and its fight: more would be hard to read
	if e := v.game.Entry(id); v.visible(e) {
		return v.title(e, links)
	}
	return text.Tell("title|an entry")
}

// title follows a chain back by at most links.
func (v Viewer) title(e *projections.Entry, links int) text.Text {
	var about text.Text
	if earlier := v.followsFrom(e); earlier != nil && links > 0 {
		about = v.title(earlier, links-1)
	}
	// The sentences of rulings, findings, disputes and calls hold titles themselves, so making their whole entries would go down the whole chain.
	by := v.header(e).By.Called()
	switch ruling := e.Ruling(); {
	case ruling != nil:
		return text.RulingTitle(by, ruling.Kind, cmp.Or(text.If(ruling.Target == 0 && v.gate.SeesEffect(e), v.name(ruling.Character)), about))
	case e.Finding() != nil:
		return text.TitledAbout("title|{name}’s finding", "title|{name}’s finding on {about}", text.If(v.gate.SeesAuthor(e), text.Name(v.r.Reviewer(e))), about)
	case e.IsDispute():
		return text.DisputeTitle(v.raiserOf(v.disputeParties(e)), v.appeal(e).IsAppeal(), about)
	case e.IsCall():
		return text.Titled("title|{name}’s call for a GM", by)
	}
	entry := v.entry(e)
	if c := entry.Contest; c != nil {
		return text.ContestTitle(c.Actor.Called(), c.Side(rules.Opponent).Called(), len(e.Parties) > 1)
	}
	wording, whose := cmp.Or(plainTitles[entry.Kind], "title|a change to the game, its cast or its logins"), entry.Character
	if d, is := e.Data.(*events.CharacterBriefed); is {
		wording, whose = "title|{name}’s briefing", d.Character
	}
	title := text.Tell(wording,
		text.With("name", cmp.Or(v.name(whose), text.SomeoneElse)), text.With("condition", text.Quote(orZero(entry.Condition).Name)))
	if by != "" && e.By.Moderates() {
		return text.Tell("title|{title}, entered by {name}", text.With("title", title), text.With("name", by))
	}
	return title
}

// plainTitles are for the entries that are about no other entry.
var plainTitles = map[Kind]text.Message{
	KindDamage:         "title|damage to {name}",
	KindHealing:        "title|healing for {name}",
	KindCare:           "title|rest or hospital for {name}",
	KindTick:           "title|healing for everyone",
	KindPowerUse:       "title|{name}’s use of a power card",
	KindPowerIssued:    "title|a power card for {name}",
	KindPowerWithdrawn: "title|a power card taken from {name}",
	KindPowerGiven:     "title|a power card moved from {name}",
	KindCondition:      "title|the condition {condition} for {name}",
	KindConditionEnded: "title|the end of the condition {condition} for {name}",
	KindObstacle:       "title|a change to the obstacles",
}
