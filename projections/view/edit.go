package view

import (
	"slices"

	"larpledger/events"
	"larpledger/projections/text"
)

// edited tells what an edit changed, leaving out what the caller may not see on the sheet.
func (n noticeFacts) edited(d *events.CharacterEdited) text.Text {
	c := n.game.Character(d.Character)
	if c == nil || !n.gate.Owns(c) {
		return text.CharacterEdited(n.by, n.who(), "")
	}
	was := n.game.Now().Before(n.seq).Profile(c)
	before, after := text.ProfileOf(was), text.ProfileOf(&d.Profile)
	var also text.Unquoted
	if n.gate.Staff() {
		also.Notes, also.Player, also.Erased = was.Notes != d.Notes, d.PlayerChanged && d.HasPlayer, was.HasPlayer && !d.HasPlayer
	} else {
		also.Name = before.Name != after.Name
		before.Name, before.Unlisted, before.Human = after.Name, after.Unlisted, after.Human
	}
	return text.CharacterEdited(n.by, n.who(), text.Changes(n.House(), before, after, also))
}

// built tells how a player moved their points.
func (n noticeFacts) built(d *events.CharacterBuilt) text.Text {
	c := n.game.Character(d.Character)
	if c == nil || !n.gate.Owns(c) {
		return text.CharacterBuilt(n.who(), "")
	}
	was := n.game.Now().Before(n.seq).Profile(c)
	return text.CharacterBuilt(n.who(), text.Changes(n.House(), text.ProfileOf(was), text.ProfileOf(&d.Profile), text.Unquoted{}))
}

// FormerNames returns what a character was called before, oldest first. Only staff are told.
func (v Viewer) FormerNames(id string) (names []string) {
	c := v.game.Character(id)
	if c == nil || !v.gate.Staff() {
		return nil
	}
	for _, e := range c.Entries() {
		if _, edited := e.Data.(*events.CharacterEdited); edited && v.r.Knows(e.ID) {
			if name := v.game.Now().Before(e.ID).Profile(c).Name; name != v.nameOf(id) && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}
