package imports

import (
	"slices"

	"larpledger/api/commands/spreadsheet"
	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/text"
	"larpledger/projections/view"
)

// changedBriefing returns a row's briefing, or nil if c has those words already, or they were struck from it.
func changedBriefing(sent *string, game *projections.Game, c *projections.Character) *string {
	present, _ := game.Now().Briefing(c)
	if sent == nil || spreadsheet.SameLines(*sent, present) || isStruck(*sent, game.StruckOf(c)) {
		return nil
	}
	return sent
}

// changedGroups returns a row's groups without any that were struck from c, or nil if c is in just those.
func changedGroups(sent []string, game *projections.Game, c *projections.Character) []string {
	struck := game.StruckOf(c)
	sent = slices.DeleteFunc(slices.Clone(sent), func(name string) bool { return isStruck(name, struck) })
	if slices.EqualFunc(sent, game.Now().Groups(c), spreadsheet.SameText) {
		return nil
	}
	return sent
}

// charactersIn returns the characters whom one of an import's entries is about. A character is no party to a change of its groups.
func charactersIn(game *projections.Game, e *projections.Entry) []*projections.Character {
	if d, is := e.Data.(*events.CharacterGrouped); is {
		return []*projections.Character{game.Character(d.Character)}
	}
	return e.Parties
}

// briefingDifference says in words how an import changed a character's briefing and groups, or returns "".
func briefingDifference(was, is view.Ledger, c *projections.Character) text.Text {
	name, groups := text.Name(is.NameOf(c.ID)), is.Reading.Groups(c)
	before, after := was.Briefing(c.ID).Text, is.Briefing(c.ID).Text
	return text.Sentences(
		text.If(after != before && after != "", text.Say("%s gets a new briefing.", name)),
		text.If(after != before && after == "", text.Say("The briefing of %s is removed.", name)),
		text.If(!slices.Equal(was.Reading.Groups(c), groups), text.Say("The groups of %s are now: %s.", name, text.GroupNames(groups))),
	)
}
