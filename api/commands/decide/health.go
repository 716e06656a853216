package decide

import (
	"cmp"
	"slices"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/problem"
	"larpledger/rules"
	"larpledger/rules/sop"
)

// entryTerms are the terms of an entry that a GM can back-date.
func entryTerms(kind string, roles Roles) Terms {
	return Terms{Kind: kind, Roles: roles, Previewable: true, AfterClose: true}
}

// SetCare changes how a character is looked after.
type SetCare struct {
	Character string `json:"character"`
	CareChange
}

// A CareChange is the body of a [SetCare].
type CareChange struct {
	Care sop.Care `json:"care,omitzero" enum:"none,resting,hospital" required:"true" doc:"Only a GM can send hospital."`
	Paper
}

// Terms implements [Command].
func (SetCare) Terms() Terms { return entryTerms("care", sendersOf[*events.CareSet]()) }

// Touches implements [Local].
func (c SetCare) Touches(_ *projections.Game, by events.Author) []string {
	return c.touches(by, c.Character)
}

func (c SetCare) decide(t *turn) error {
	character, err := t.characterInPath(c.Character)
	switch {
	case err != nil:
		return err
	case !t.gate.Owns(character):
		return errNotYours(t.By)
	}
	if err := cmp.Or(t.need(t.ruleset.Health, "what a rule set may lack|care"), needChoice("care", c.Care, sop.NoCare, sop.Resting, sop.Hospital)); err != nil {
		return err
	}
	if c.Care == sop.Hospital && t.isPlayer() {
		return problem.Forbidden("Only a GM can put a character in hospital.").In("care")
	}
	at, slip, err := t.paperTime(c.Paper)
	if err != nil {
		return err
	}
	if err := t.checkAlive(character, "Your character is dead, and cannot rest, or get up."); err != nil {
		return err
	}
	t.begin(at, &events.CareSet{Character: character.ID, Care: c.Care, Slip: slip})
	return nil
}

// Damage hurts a character, or several, outside a contest.
type Damage struct {
	Character  string   `json:"character,omitzero" doc:"A player may leave out their own."`
	Characters []string `json:"characters,omitzero" doc:"GMs only, in place of character: each gets an entry. Only the first entry has the slip's number."`
	Amount     *int     `json:"amount,omitzero" required:"true" minimum:"0" maximum:"1000"`
	Cause      string   `json:"cause,omitzero"`
	Paper
}

// Terms implements [Command].
func (Damage) Terms() Terms { return entryTerms("damage", sendersOf[*events.DamageDealt]()) }

// Touches implements [Local].
func (c Damage) Touches(_ *projections.Game, by events.Author) []string {
	if c.Characters != nil {
		return nil
	}
	return c.touches(by, c.Character)
}

func (c Damage) decide(t *turn) error {
	if c.Characters != nil {
		return t.forEach(c.Characters, c.Character, c.Paper, func(character string, paper Paper) Command {
			return Damage{Character: character, Amount: c.Amount, Cause: c.Cause, Paper: paper}
		})
	}
	character, err := t.actingCharacter("character", c.Character)
	if err = cmp.Or(t.need(t.ruleset.Health, "what a rule set may lack|damage"), err, needAmount("amount", c.Amount), checkText("cause", c.Cause)); err != nil {
		return err
	}
	at, slip, err := t.paperTime(c.Paper)
	if err != nil {
		return err
	}
	if err := t.checkAlive(character, "Your character is dead, and cannot be hurt."); err != nil {
		return err
	}
	t.begin(at, &events.DamageDealt{Character: character.ID, Amount: *c.Amount, Cause: c.Cause, Slip: slip})
	return nil
}

// checkAlive refuses the player of a dead character. A GM may still record what happened to that character.
func (t *turn) checkAlive(c *projections.Character, refusal string) error {
	if t.isPlayer() && t.Game.Now().State(c).Status == rules.Dead {
		return problem.Conflict("not_playing", refusal, nil...)
	}
	return nil
}

// Heal heals one character or several at once, either by an amount that a GM gives or with a power card.
type Heal struct {
	Character    string     `json:"character,omitzero" doc:"The patient."`
	Characters   []string   `json:"characters,omitzero" doc:"GMs only, in place of character: each gets an entry. Only the first entry has the slip's number."`
	Amount       *int       `json:"amount,omitzero" minimum:"0" maximum:"1000" doc:"GMs only, in place of power."`
	Cause        string     `json:"cause,omitzero"`
	Power        events.Seq `json:"power,omitzero" doc:"A card that heals."`
	UnlessWasted bool       `json:"unless_wasted,omitzero" doc:"With power: refuse, with 409 not_hurt, if a use would be spent on a patient whom you know to have no damage."`
	Paper
}

// Terms implements [Command].
func (Heal) Terms() Terms { return entryTerms("healing", sendersOf[*events.HealingGiven]()) }

func (c Heal) decide(t *turn) error {
	if c.Characters != nil {
		return t.forEach(c.Characters, c.Character, c.Paper, func(character string, paper Paper) Command {
			return Heal{Character: character, Amount: c.Amount, Cause: c.Cause, Power: c.Power, UnlessWasted: c.UnlessWasted, Paper: paper}
		})
	}
	patient, err := t.character("character", c.Character)
	if err = cmp.Or(t.need(t.ruleset.Health, "what a rule set may lack|healing"), t.onlyForGMs(sent{"amount", c.Amount != nil}), err, checkText("cause", c.Cause)); err != nil {
		return err
	}
	at, slip, err := t.paperTime(c.Paper)
	if err != nil {
		return err
	}
	given := &events.HealingGiven{Character: patient.ID, Cause: c.Cause, Power: c.Power, Slip: slip}
	if c.Power != 0 || t.isPlayer() {
		card, err := t.healingCard(c.Power, at)
		if err = cmp.Or(refuseAny("does not go with power: the card says how much it heals", sent{"amount", c.Amount != nil}), err); err != nil {
			return err
		}
		if c.UnlessWasted && card.Uses > 0 && t.gate.Owns(patient) && t.Game.Now().At(at).State(patient).Health.Damage == 0 {
			return problem.Conflict("not_hurt", "There is no damage to heal, so the card was not used.")
		}
		given.Amount, given.Healer = card.Heals, t.Game.Now().At(at).Holder(card).ID
	} else {
		if err := needAmount("amount", c.Amount); err != nil {
			return err
		}
		given.Amount = *c.Amount
	}
	t.begin(at, given)
	return nil
}

func (t *turn) healingCard(id events.Seq, at events.Time) (*projections.Power, error) {
	healer := t.gate.Self()
	if card := t.Game.Power(id); card != nil && !t.isPlayer() {
		healer = t.Game.Now().At(at).Holder(card)
	}
	card, err := t.usableCard(healer, id, at)
	if err != nil {
		return nil, err
	}
	if card.Heals == 0 {
		return nil, problem.Invalid("power", "must be a card that heals, and %q does not", card.Name)
	}
	return card, t.checkAwakeAndPlaying(healer, at)
}

// MaxDays is how many days one command may let pass.
const MaxDays = 30

// Tick calls a day's healing by hand, or that of several days. It does not move the schedule.
type Tick struct {
	Days       *int        `json:"days,omitzero" minimum:"1" maximum:"30" doc:"How many days' healing to record, all at the same time. 1 if left out."`
	OccurredAt events.Time `json:"occurred_at,omitzero" doc:"When it happened, from the game's start up to now."`
	After      *events.Seq `json:"after,omitzero" doc:"The last tick that you know of, or 0. If another has been recorded since, the answer is 409 overtaken."`
}

// Terms implements [Command].
func (Tick) Terms() Terms { return entryTerms("tick", sendersOf[*events.HealingTicked]()) }

func (c Tick) decide(t *turn) error {
	at, err := c.when(t)
	if err = cmp.Or(err, checkRange("days", c.Days, 1, MaxDays)); err != nil {
		return err
	}
	for _, tick := range slices.Backward(t.Game.Ticks()) {
		if c.After != nil && tick.ID > *c.After {
			return errOvertaken(tick, "Another daily healing came first. To heal a second day, send its number, %d, as after.", tick.ID)
		}
	}
	if c.Days == nil {
		t.begin(at, &events.HealingTicked{Healed: t.Game.Tick(at)})
		return nil
	}
	for range *c.Days {
		if err := t.step(Tick{OccurredAt: c.OccurredAt}); err != nil {
			return err
		}
	}
	return nil
}

// when returns the tick's time, or a problem if the game cannot have a tick at that time.
func (c Tick) when(t *turn) (events.Time, error) {
	at, err := t.playAt(c.OccurredAt)
	return at, cmp.Or(t.need(t.ruleset.Health, "what a rule set may lack|daily healing"), err)
}
