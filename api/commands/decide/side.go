package decide

import (
	"cmp"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/problem"
	"larpledger/rules/sop"
)

// A Side is what one party to a contest declares.
type Side struct {
	Character string        `json:"character,omitzero" doc:"A player may leave out their own."`
	Action    string        `json:"action,omitzero"`
	Move      string        `json:"move,omitzero" doc:"SOP: the name of one of the game's moves, which gives the attribute and the damage. If those are sent too, they must be the move's."`
	Attribute sop.Attribute `json:"attribute,omitzero" doc:"SOP: warfare, strength, endurance, psyche, or the id of an extra attribute."`
	Trait     string        `json:"trait,omitzero" doc:"Flip: the Trait to use. With no Trait, or one that the character lacks, the rating is 2."`
	Weapon    sop.Weapon    `json:"weapon,omitzero" enum:"none,fists,other,sword,firearm"`
	Damage    *int          `json:"damage,omitzero" minimum:"0" maximum:"1000" doc:"Damage that both sides agree on, in place of the weapon's own."`
	Power     events.Seq    `json:"power,omitzero" doc:"A power card to show."`
	Nonce     string        `json:"nonce,omitzero" doc:"Up to 32 letters and digits, mixed into the draw."`
	As        string        `json:"as,omitzero" doc:"A label that hides the character. For a GM, or the holder of a card that conceals."`
	Modifier  *int          `json:"modifier,omitzero" minimum:"-20" maximum:"20" doc:"GMs only, with a challenge: for numbers, cover or troops. In SOP it is added to the total. In Flip it is from -4 to 4, and is added to the rating."`
	Why       string        `json:"why,omitzero" doc:"What the modifier is for. Both players read it."`

	moveChecked bool // the move's attribute and damage have been filled in
}

// Declared returns s as it is stored. Its modifier is stored in another event, since no answer can change a modifier.
func (s Side) Declared() events.Side {
	return events.Side{
		Character: s.Character, Action: s.Action, Move: s.Move, Attribute: s.Attribute, Trait: s.Trait,
		Weapon: s.Weapon, Damage: s.Damage, Power: s.Power, Nonce: s.Nonce, As: s.As,
	}
}

// NoWeapon is how an opponent says that they do not use the weapon that the actor proposed for them.
const NoWeapon sop.Weapon = "none"

// checkSide checks what c declares for its side, and returns the side as it is
// stored. prefix comes before each field's name in a problem.
func (t *turn) checkSide(prefix string, s Side, c *projections.Character, at events.Time) (events.Side, error) {
	side, err := t.checkDeclared(prefix, s, c, at)
	if err != nil {
		return side, err
	}
	if err := t.checkSideHasCards(&side, c, at); err != nil {
		return events.Side{}, problem.From(err).Within(prefix)
	}
	// A Trait that is proposed for another player stays as typed. Correcting its spelling would reveal what is on their sheet.
	if t.gate.Owns(c) {
		side.Trait = t.spellTrait(side.Trait, c, at)
	}
	return side, nil
}

// checkDeclared is the part of checkSide whose refusals reveal nothing about c.
func (t *turn) checkDeclared(prefix string, s Side, c *projections.Character, at events.Time) (events.Side, error) {
	s, err := t.withMove(prefix, s, at)
	if err != nil {
		return events.Side{}, err
	}
	s.Character = c.ID
	err = cmp.Or(
		t.onlyIf(t.ruleset.Attributes, sent{"attribute", s.Attribute != ""}),
		t.onlyIf(t.ruleset.Health, sent{"weapon", s.Weapon != ""}, sent{"damage", s.Damage != nil}),
		t.onlyIf(t.ruleset.Powers, sent{"power", s.Power != 0}),
		t.onlyIf(t.ruleset.Traits, sent{"trait", s.Trait != ""}),
		t.checkModifier(s),
		checkText("action", s.Action),
		checkChoice("attribute", s.Attribute, t.phase.House().IDs()...),
		checkName("trait", &s.Trait),
		checkChoice("weapon", s.Weapon, NoWeapon, sop.Fists, sop.Other, sop.Sword, sop.Firearm),
		checkRange("damage", s.Damage, 0, maxAmount),
		checkNonce("nonce", s.Nonce),
	)
	// A label of only spaces is refused. Treating it as no label would reveal a character who meant to hide.
	if err == nil && s.As != "" {
		err = cmp.Or(needName("as", &s.As), t.checkLabelIsNoName(s.As, c))
	}
	if err != nil {
		return events.Side{}, problem.From(err).Within(prefix)
	}
	if s.Weapon == NoWeapon {
		s.Weapon = ""
	}
	return s.Declared(), nil
}

// needAttribute refuses a field that names none of the game's attributes, if its rule set has attributes.
func (t *turn) needAttribute(field string, a sop.Attribute) error {
	if !t.ruleset.Attributes {
		return nil
	}
	return needChoice(field, a, t.phase.House().IDs()...)
}

// agreedDamageField returns the field in which a side declares other damage than its weapon's own, or "".
func agreedDamageField(actor, opponent *events.Side) string {
	return firstSent(sent{"actor.damage", !actor.OwnDamage()}, sent{"opponent.damage", !opponent.OwnDamage()})
}

// checkSideHasCards checks that c holds the power card that its side shows, and a card that conceals if a player uses a label.
func (t *turn) checkSideHasCards(s *events.Side, c *projections.Character, at events.Time) error {
	if err := t.checkConcealed(s, c, at); err != nil {
		return err
	}
	if s.Power == 0 {
		return nil
	}
	return errorOf(t.usableCard(c, s.Power, at))
}

// withDefaults returns s with its empty fields filled in from the side that the actor proposed.
// If the answer keeps a proposed move, it keeps the damage that the move had when it was proposed. If not, that damage is dropped too.
func (s Side) withDefaults(proposed *events.Side) Side {
	switch {
	case s.keeps(proposed):
		s.Move, s.Damage, s.moveChecked = proposed.Move, proposed.Damage, true
	case proposed.Move == "":
		s.Damage = cmp.Or(s.Damage, proposed.Damage)
	}
	// The proposed action describes the proposed move, so it is dropped if the answer has another move.
	if s.Move == "" || s.Move == proposed.Move {
		s.Action = cmp.Or(s.Action, proposed.Action)
	}
	s.Character, s.Modifier, s.Why = proposed.Character, nil, ""
	s.Attribute, s.Trait = cmp.Or(s.Attribute, proposed.Attribute), cmp.Or(s.Trait, proposed.Trait)
	s.Weapon, s.Nonce = cmp.Or(s.Weapon, proposed.Weapon), cmp.Or(s.Nonce, proposed.Nonce)
	return s
}

// isExpectedAnswer reports whether an SOP acceptance has an attribute and damage that the
// actor could expect. If not, the actor is asked to agree before the draw.
func isExpectedAnswer(accepted, proposed, actor *events.Side) bool {
	attribute := accepted.Move != "" || accepted.Attribute == proposed.Attribute || accepted.Attribute == actor.Attribute || accepted.Weapon.Suits(accepted.Attribute)
	return attribute && (accepted.OwnDamage() || proposed.Damage != nil && accepted.Deals() == *proposed.Damage)
}
