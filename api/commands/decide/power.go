package decide

import (
	"cmp"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/problem"
	"larpledger/rules"
	"larpledger/rules/sop"
)

// IssuePower gives a character a power card.
type IssuePower struct {
	Character string `json:"character"`
	PowerCard
}

// A PowerCard is the body of an [IssuePower].
type PowerCard struct {
	Name     string    `json:"name,omitzero" required:"true"`
	Color    sop.Color `json:"color,omitzero" enum:"red,white" required:"true"`
	Text     string    `json:"text,omitzero" doc:"What the players act out."`
	Wins     bool      `json:"wins,omitzero" doc:"The card wins the contest for its holder, if it prevails over any card of the other side's."`
	Heals    int       `json:"heals,omitzero" doc:"Its holder may heal any character by this much."`
	Conceals bool      `json:"conceals,omitzero" doc:"Its holder may act under a label."`
	Uses     *int      `json:"uses,omitzero" minimum:"1" maximum:"1000" doc:"How often the card can be shown in a resolved contest, heal, or be used. If left out, there is no limit."`
	Bonus    int       `json:"bonus,omitzero" minimum:"-20" maximum:"20" doc:"Added to its holder's total where it is shown, unless the other side's card prevails."`
	Absorbs  int       `json:"absorbs,omitzero" minimum:"0" maximum:"1000" doc:"While the card is held, each hit on its holder in a contest is this much less. Of several such cards, only the best counts."`
	Item     bool      `json:"item,omitzero" doc:"Its holder may give it away."`
}

// cardLike returns the fields that would issue a fresh copy of a card.
func cardLike(p *projections.Power) PowerCard {
	card := PowerCard{
		Name: p.Name, Color: p.Color, Text: p.Text, Wins: p.Wins, Heals: p.Heals, Conceals: p.Conceals,
		Bonus: p.Bonus, Absorbs: p.Absorbs, Item: p.Item,
	}
	if p.Uses > 0 {
		card.Uses = new(p.Uses)
	}
	return card
}

// Terms implements [Command].
func (IssuePower) Terms() Terms {
	return Terms{Kind: "issue_power", Roles: sendersOf[*events.PowerIssued]()}
}

func (c IssuePower) decide(t *turn) error {
	holder, err := t.characterInPath(c.Character)
	if err = cmp.Or(
		err,
		t.need(t.ruleset.Powers, "what a rule set may lack|power cards"),
		needName("name", &c.Name),
		needChoice("color", c.Color, sop.Red, sop.White),
		checkText("text", c.Text),
		checkRange("heals", &c.Heals, 0, maxAmount),
		checkRange("uses", c.Uses, 1, maxAmount),
		checkRange("bonus", &c.Bonus, -sop.MaxBonus, sop.MaxBonus),
		checkRange("absorbs", &c.Absorbs, 0, maxAmount),
	); err != nil {
		return err
	}
	if len(t.Game.Now().Powers(holder)) >= maxPowers {
		return problem.Invalid("name", "would be one power card too many: a character can hold %d", maxPowers)
	}
	id := t.begin(t.Now, &events.PowerIssued{
		Character: holder.ID, Name: c.Name, Color: c.Color, Text: c.Text, Wins: c.Wins, Heals: c.Heals, Conceals: c.Conceals,
	})
	effects := events.PowerEffects{Uses: valueOf(c.Uses), Bonus: c.Bonus, Absorbs: c.Absorbs, Item: c.Item}
	if effects != (events.PowerEffects{}) {
		t.extend(id, t.Now, &effects)
	}
	return nil
}

// WithdrawPower takes a power card back.
type WithdrawPower struct {
	Power events.Seq `json:"power"`
}

// Terms implements [Command].
func (WithdrawPower) Terms() Terms {
	return Terms{Kind: "withdraw_power", Roles: sendersOf[*events.PowerWithdrawn]()}
}

func (c WithdrawPower) decide(t *turn) error {
	holder, err := t.holderInPath(c.Power)
	if err != nil {
		return err
	}
	t.begin(t.Now, &events.PowerWithdrawn{Character: holder.ID, Power: c.Power})
	return nil
}

// UsePower records that a card was shown outside a contest.
type UsePower struct {
	Character string     `json:"character,omitzero" doc:"Its holder. A player may leave it out."`
	Power     events.Seq `json:"power,omitzero" required:"true"`
	ShownTo   []string   `json:"shown_to,omitzero"`
}

// Terms implements [Command].
func (UsePower) Terms() Terms { return Terms{Kind: "use_power", Roles: sendersOf[*events.PowerUsed]()} }

func (c UsePower) decide(t *turn) error {
	holder, err := t.actingCharacter("character", c.Character)
	if err = cmp.Or(t.need(t.ruleset.Powers, "what a rule set may lack|power cards"), err); err != nil {
		return err
	}
	at, err := t.playAt(0)
	if err != nil {
		return err
	}
	if _, err := t.usableCard(holder, c.Power, at); err != nil {
		return err
	}
	shownTo, err := t.characters("shown_to", c.ShownTo)
	if err != nil {
		return err
	}
	if status := t.Game.Now().State(holder).Status; status != rules.Playing && t.isPlayer() {
		return errHolderOut(status)
	}
	t.begin(at, &events.PowerUsed{Character: holder.ID, Power: c.Power, ShownTo: shownTo})
	return nil
}

// holderInPath returns who holds the card that a route's path names.
func (t *turn) holderInPath(id events.Seq) (*projections.Character, error) {
	card := t.gate.Power(id)
	if card == nil {
		return nil, problem.NotFound("There is no power card %d.", id)
	}
	switch holder := t.Game.Now().Holder(card); {
	case t.isPlayer() && holder != t.gate.Self():
		return nil, problem.Forbidden("You no longer hold that power card.")
	case holder == nil:
		return nil, problem.Conflict("already_withdrawn", "That power card has already been withdrawn.")
	default:
		return holder, nil
	}
}

// usableCard returns the card that the field power names, if holder has that card at the given time and it has a use left.
func (t *turn) usableCard(holder *projections.Character, id events.Seq, at events.Time) (*projections.Power, error) {
	switch card := t.Game.Power(id); {
	case id == 0:
		return nil, problem.Missing("power", "give the id of a power card")
	case holder == nil || card == nil || t.Game.Now().At(at).Holder(card) != holder:
		return nil, problem.NoMatch("power", "that character does not hold a power card %d", id)
	case t.Game.Now().UsedUp(card):
		return nil, problem.Conflict("used_up", "The card %q is used up.", card.Name).In("power")
	default:
		return card, nil
	}
}
