package imports

import (
	"slices"

	"larpledger/api/commands/spreadsheet"
	"larpledger/events"
	"larpledger/projections"
)

// omitsPlayer reports whether the import leaves out a row's real name. present is the real
// name that the character has now. The game keeps no trace of an erased name, so once a
// name has been erased, any name but the present one could be the erased one.
func (c Roster) omitsPlayer(game *projections.Game, known projections.Reading, character *projections.Character, row spreadsheet.Character, present string) bool {
	differs := row.Player != nil && *row.Player != "" && !spreadsheet.SameText(*row.Player, present)
	return differs && !c.ReplacePlayers && hadPlayerErased(game, known, character)
}

// hadPlayerErased reports whether the real name of c's player was ever erased, by an edit or by a recast.
func hadPlayerErased(game *projections.Game, known projections.Reading, c *projections.Character) bool {
	for _, e := range c.Entries() {
		edit, is := e.Data.(*events.CharacterEdited)
		if !is || !edit.PlayerChanged || !known.Knows(e.ID) || !known.Before(e.ID).Profile(c).HasPlayer {
			continue
		}
		command, _ := game.Command(e.ID)
		// A command that makes both a new login and a new real name is a recast.
		if !edit.HasPlayer || slices.Contains(c.Logins, command.First) {
			return true
		}
	}
	return false
}

// withNewPlayers returns the characters whose player's real name a roster's entries replaced or erased.
func withNewPlayers(game *projections.Game, entries []*projections.Entry) map[*projections.Character]bool {
	changed := map[*projections.Character]bool{}
	for _, e := range entries {
		if edit, is := e.Data.(*events.CharacterEdited); is && edit.PlayerChanged && game.Now().Before(e.ID).Profile(e.Parties[0]).HasPlayer {
			changed[e.Parties[0]] = true
		}
	}
	return changed
}
