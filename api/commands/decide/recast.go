package decide

import (
	"larpledger/events"
	"larpledger/rules"
)

// Recast gives a role to a new player, with a new login. Once the game has
// started it is also a ruling, which puts the character back to playing.
type Recast struct {
	Character string `json:"character"`
	Recasting
}

// Recasting is the body of a [Recast].
type Recasting struct {
	Player string `json:"player,omitzero" doc:"The new player's real name. The old one is erased either way."`
	Reason string `json:"reason,omitzero" doc:"Needed once the game has started. Until then there is no ruling, and it is not kept."`
}

// Terms implements [Command].
func (Recast) Terms() Terms { return Terms{Kind: "recast", Roles: sendersOf[*events.RulingIssued]()} }

func (c Recast) parts(t *turn) []Command {
	parts := []Command{
		ReissueLogin{Character: c.Character},
		EditCharacter{Character: c.Character, Casting: Casting{Player: &c.Player}},
	}
	if !t.started() {
		return parts
	}
	return append(parts, Rule{Kind: events.Adjust, Character: c.Character, Status: rules.Playing, Reason: c.Reason})
}

func (c Recast) decide(t *turn) error {
	for _, part := range c.parts(t) {
		if err := t.step(part); err != nil {
			return err
		}
	}
	t.markAsRecast(c.Character)
	return nil
}

// markAsRecast ends a command that starts with a character's new login. A new login alone would look like the
// replacement of a lost one, and would not hide the old player's disputes. A second event makes the command a recast.
func (t *turn) markAsRecast(character string) {
	if len(t.Events) == 1 {
		t.begin(t.Now, &events.CharacterEdited{Character: character, Profile: t.unstruckProfile(t.Game.Character(character))})
	}
}

// EndLogins ends the logins of roles that have gone to new players. As after a [Recast], the
// new players do not see the old ones' disputes and calls, but no real name or sheet changes.
type EndLogins struct {
	Characters []string `json:"characters"`
}

// Terms implements [Command].
func (EndLogins) Terms() Terms {
	return Terms{Kind: "end_logins", Roles: sendersOf[*events.LoginIssued](), AfterClose: true}
}

func (c EndLogins) decide(t *turn) error {
	ids, err := t.characters("characters", c.Characters)
	if err != nil || len(ids) == 0 {
		return err
	}
	for _, id := range ids {
		if err := t.step(ReissueLogin{Character: id}); err != nil {
			return err
		}
	}
	t.markAsRecast(ids[0])
	return nil
}
