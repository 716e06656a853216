package decide

import (
	"slices"
	"strconv"

	"larpledger/api/commands/spreadsheet"
	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/problem"
	"larpledger/projections/text"
	"larpledger/rules/sop"
)

// checkRivalEdits refuses an edit that would replace what its sender has not seen. The refusal quotes what is
// saved now, so that the sender can keep both. Yes-or-no fields are not checked, since two people who change one both give it the same value.
func (c EditCharacter) checkRivalEdits(t *turn, character *projections.Character) error {
	if c.After == nil {
		return nil
	}
	var first string
	var changes []text.Text
	note := func(field, saved string) {
		if first == "" {
			first = field
		}
		if saved == "" {
			changes = append(changes, text.Say("Since you began, %s has been emptied.", text.Field(field)))
		} else {
			changes = append(changes, text.Say("Since you began, %s has been changed to: %s", text.Field(field), text.Quote(saved)))
		}
	}
	now := t.Game.Now()
	seen := c.fieldsIn(now.AsOf(max(*c.After, character.Created)), character)
	for i, field := range c.fieldsIn(now, character) {
		if field != seen[i] {
			note(field.name, field.value)
		}
	}
	if c.Player != nil && playerChangedSince(character, *c.After) {
		note("player", t.Secrets.Player(character.ID))
	}
	if len(changes) == 0 {
		return nil
	}
	return problem.Conflict("overtaken", "Nothing was saved. Add what you want to keep of the other change to yours, and save again. %s", text.Sentences(changes...)).In(first)
}

// An editedField is one field of a character, as a form shows it.
type editedField struct{ name, value string }

// fieldsIn returns what a reading has in each field that c replaces.
func (c Casting) fieldsIn(r projections.Reading, character *projections.Character) (fields []editedField) {
	add := func(sent bool, name, value string) {
		if sent {
			fields = append(fields, editedField{name, value})
		}
	}
	profile := r.Profile(character)
	briefing, _ := r.Briefing(character)
	add(c.Name != nil, "name", profile.Name)
	add(c.Badge != nil, "badge", strconv.Itoa(profile.Badge))
	add(c.Traits != nil, "traits", spreadsheet.FormatTraits(profile.Traits))
	add(c.Groups != nil, "groups", spreadsheet.FormatGroups(r.Groups(character)))
	add(c.Notes != nil, "notes", profile.Notes)
	add(c.Briefing != nil, "briefing", briefing)
	if c.Attributes != nil && profile.Attributes != nil {
		for id := range c.Attributes.All() {
			add(true, "attributes."+string(id), strconv.Itoa(sop.Attributes(*profile.Attributes).Of(id)))
		}
	}
	return fields
}

// playerChangedSince reports whether c's real name was changed after seq. It reads the edits, because the names themselves are not in the ledger.
func playerChangedSince(c *projections.Character, seq events.Seq) bool {
	return slices.ContainsFunc(c.Entries(), func(e *projections.Entry) bool {
		edit, is := e.Data.(*events.CharacterEdited)
		return is && e.ID > seq && edit.PlayerChanged
	})
}
