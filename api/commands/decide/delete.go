package decide

import (
	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/problem"
	"larpledger/rules/plain"
)

// DeleteGame asks for a game to be removed for good. It is not a [Command], since no ledger is left to record it in.
type DeleteGame struct {
	Name string `json:"name,omitzero" doc:"The game's name, to confirm which game is to be deleted."`
}

// Check returns a problem unless the game may be deleted.
func (d DeleteGame) Check(game *projections.Game, by events.Author) error {
	if err := AdminOnly.Permit(by.Role); err != nil {
		return err
	}
	switch name := game.Phase().Name; {
	case plain.Blank(d.Name):
		return problem.Missing("name", "type the game's name, to confirm")
	case plain.Key(d.Name) != plain.Key(name):
		return problem.Invalid("name", "must be “%s” to delete it", name)
	case game.Phase().Played && !game.Phase().Closed():
		return problem.Conflict("game_open", "This game has been played, and is still open. Close it first.")
	}
	return nil
}

// Delete says whether the game can be deleted.
func (o Options) Delete() Offer {
	return offer(o.read(func(env Env) error { return DeleteGame{env.Game.Phase().Name}.Check(env.Game, env.By) }))
}
