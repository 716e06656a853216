package imports

import (
	"slices"

	"larpledger/api/commands/spreadsheet"
	"larpledger/events"
	"larpledger/projections"
)

// keepsOut reports whether a row's real name is left out, where present is the
// one that its character has. Nothing is kept by which an erased name could be
// known again, so any other name may be that one.
func (c Roster) keepsOut(game *projections.Game, known projections.Reading, character *projections.Character, row spreadsheet.Character, present string) bool {
	differs := row.Player != nil && *row.Player != "" && !spreadsheet.SameText(*row.Player, present)
	return differs && !c.ReplacePlayers && lostAPlayer(game, known, character)
}

// lostAPlayer reports whether a real name of c's was ever erased, outright or by a recast.
func lostAPlayer(game *projections.Game, known projections.Reading, c *projections.Character) bool {
	for _, e := range c.Entries() {
		edit, is := e.Data.(*events.CharacterEdited)
		if !is || !edit.PlayerChanged || !known.Knows(e.ID) || !known.Before(e.ID).Profile(c).HasPlayer {
			continue
		}
		command, _ := game.Command(e.ID)
		// Only a recast has a new login and a new name in one command, before the start or after.
		if !edit.HasPlayer || slices.Contains(c.Logins, command.First) {
			return true
		}
	}
	return false
}
