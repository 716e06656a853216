package decide

// CloneCharacter adds a character with its own copy of each power card that another holds.
type CloneCharacter struct {
	Like string `json:"like"`
	CreateCharacter
}

// Terms implements [Command].
func (c CloneCharacter) Terms() Terms {
	terms := c.CreateCharacter.Terms()
	terms.Kind = "clone_character"
	return terms
}

func (c CloneCharacter) decide(t *turn) error {
	model, err := t.character("like", c.Like)
	if err != nil {
		return err
	}
	if err := t.step(c.CreateCharacter); err != nil {
		return err
	}
	cast := t.Game.Characters()
	clone := cast[len(cast)-1]
	for _, p := range t.Game.Now().Powers(model) {
		if err := t.step(IssuePower{Character: clone.ID, PowerCard: cardLike(p)}); err != nil {
			return err
		}
	}
	return nil
}
