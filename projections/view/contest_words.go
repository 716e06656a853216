package view

import "larpledger/projections/text"

// Words returns c as package text takes it.
func (c *Contest) Words() *text.Contest {
	words := &text.Contest{
		Actor: c.Actor.Words(), Opponent: text.Side{Label: text.TheDifficulty}, Difficulty: c.Difficulty,
		Stage: c.State, WaitingFor: c.WaitingFor, Prevailing: c.Prevailing,
		Rounds: make([]text.Round, len(c.Rounds)), Coins: c.Coins, Flipper: c.Flipper, Source: c.Source, Consent: c.Consent, By: c.By.name(),
		Reason: c.Reason, Ruling: orZero(c.Ruling), Backdated: c.Backdated, Affected: c.Affected,
	}
	if c.Opponent != nil {
		words.Opponent = c.Opponent.Words()
	}
	if words.Referred = c.Unopposed; c.Obstacle != nil {
		words.Obstacle = text.Name(c.Obstacle.Name)
	}
	for i, round := range c.Rounds {
		words.Rounds[i] = text.Round{Actor: text.Draw(round.Actor), Opponent: text.Draw(round.Opponent), Needless: round.Needless}
	}
	for _, s := range c.StandIns {
		words.StandIns = append(words.StandIns, text.Answer{Side: s.Side, Answer: s.Answer, By: s.By.name()})
	}
	if c.Played != nil {
		words.Played, words.DecidedBy = &text.Outcome{Winner: c.Played.Winner, Damage: orZero(c.Played.Damage), Absorbed: c.Played.Absorbed}, c.Played.DecidedBy
	}
	if c.Effective != nil {
		words.Effective = &text.Outcome{Winner: c.Effective.Winner, Damage: orZero(c.Effective.Damage), Absorbed: c.Effective.Absorbed}
	}
	return words
}

// Words returns s as package text takes it.
func (s *Side) Words() text.Side {
	words := text.Side{
		Label: text.Name(s.Label()), Action: s.Action, Attribute: s.Attribute, Trait: s.Trait, Weapon: s.Weapon, Damage: s.Damage,
		Value: orZero(s.Value), Bonus: s.Bonus, Obstacle: s.Character == "" && s.As == "", Wounded: orZero(s.Penalty) > 0, TieBreak: s.TieBreak, Rating: s.Rating, Default: orZero(s.Default),
	}
	if s.Name != "" {
		words.As = s.As
	}
	if s.Power != nil {
		words.Power = s.Power.words()
	}
	return words
}

func orZero[T any](p *T) (value T) {
	if p != nil {
		value = *p
	}
	return value
}
