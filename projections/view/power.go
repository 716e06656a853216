package view

import (
	"cmp"
	"math"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/text"
	"larpledger/rules/sop"
)

// A Power is a power card.
type Power struct {
	ID       events.Seq `json:"id"`
	Name     string     `json:"name"`
	Color    sop.Color  `json:"color" enum:"red,white"`
	Text     string     `json:"text"`
	Wins     bool       `json:"wins"`
	Heals    int        `json:"heals"`
	Conceals bool       `json:"conceals"`
	Uses     int        `json:"uses,omitzero" doc:"How many it was issued with, if they are limited."`
	UsesLeft *int       `json:"uses_left,omitzero" doc:"Of those, for its holder and staff. A contest's card does not have it."`
	Bonus    int        `json:"bonus,omitzero"`
	Absorbs  int        `json:"absorbs,omitzero"`
	Item     bool       `json:"item,omitzero"`
}

// UsedUp reports whether the caller knows that a card has had all its uses.
func (p Power) UsedUp() bool { return p.UsesLeft != nil && *p.UsesLeft == 0 }

// Does returns a card's effects under the rules, for putting into words.
func (p Power) Does() text.Card {
	return text.Card{
		Wins: p.Wins, Conceals: p.Conceals, Item: p.Item, Heals: p.Heals, Bonus: p.Bonus, Absorbs: p.Absorbs,
		Uses: p.Uses, UsesLeft: p.UsesLeft,
	}
}

// powerOf returns what is written on a card. Anyone who is shown the card may read all of that.
func powerOf(p *projections.Power) *Power {
	if p == nil {
		return nil
	}
	return &Power{
		ID: p.ID, Name: p.Name, Color: p.Color, Text: p.Text, Wins: p.Wins, Heals: p.Heals, Conceals: p.Conceals,
		Uses: p.Uses, Bonus: p.Bonus, Absorbs: p.Absorbs, Item: p.Item,
	}
}

// heldPower returns a card with its remaining uses, which only its holder and staff may know.
func (v Viewer) heldPower(p *projections.Power) Power {
	out := *powerOf(p)
	if left, limited := v.r.UsesLeft(p); limited {
		out.UsesLeft = &left
	}
	return out
}

// A Holding is a power card, and who has it after a command that issued, moved or withdrew it.
type Holding struct {
	Power
	Character string `json:"character"`
	Withdrawn bool   `json:"withdrawn"`
}

// HoldingAfter returns the card that an entry issued, moved or withdrew.
func (v Viewer) HoldingAfter(id events.Seq) (Holding, error) {
	entry, err := v.Entry(id)
	if err != nil {
		return Holding{}, err
	}
	return Holding{v.heldPower(v.game.Power(entry.Power.ID)), cmp.Or(entry.To, entry.Character), entry.Kind == KindPowerWithdrawn}, nil
}

// power returns a card that a character holds or once held, or nil. It has its remaining uses if the caller holds it now, or is staff.
func (v Viewer) power(holder string, id events.Seq) *Power {
	c := v.game.Character(holder)
	if c == nil {
		return nil
	}
	p := c.Power(id)
	if p != nil && v.gate.Owns(v.r.At(math.MaxInt64).Holder(p)) {
		return new(v.heldPower(p))
	}
	return powerOf(p)
}

func (p *Power) words() text.Text {
	if p == nil {
		return text.SomePowerCard
	}
	return text.PowerCard(p.Color, p.Name)
}

func (v Viewer) showPowerIssued(e *projections.Entry, d *events.PowerIssued, out *Entry) {
	v.showSingle(e, out)
	out.Character, out.Power = d.Character, v.power(d.Character, e.ID)
	out.Text = text.PowerIssued(out.By.Called(), v.name(out.Character), out.Power.words())
}

func (v Viewer) showPowerWithdrawn(e *projections.Entry, d *events.PowerWithdrawn, out *Entry) {
	v.showSingle(e, out)
	out.Character, out.Power = d.Character, v.power(d.Character, d.Power)
	out.Text = text.PowerWithdrawn(out.By.Called(), v.name(out.Character), out.Power.words())
}

func (v Viewer) showPowerGiven(e *projections.Entry, d *events.PowerGiven, out *Entry) {
	v.showSingle(e, out)
	known := func(id string) (string, text.Text) {
		if len(v.knownParties(e, []string{id})) == 0 {
			return "", text.SomeoneElse
		}
		return id, v.name(id)
	}
	var from, to text.Text
	out.Character, from = known(d.Character)
	out.To, to = known(d.To)
	if out.Power = v.power(d.Character, d.Power); e.By.Role == events.Player {
		out.Text = text.PowerIssued(from, to, out.Power.words())
	} else {
		out.Text = text.PowerMoved(out.By.Called(), from, to, out.Power.words())
	}
}

func (v Viewer) showPowerUsed(e *projections.Entry, d *events.PowerUsed, out *Entry) {
	v.showSingle(e, out)
	out.Character, out.Power, out.ShownTo = d.Character, v.power(d.Character, d.Power), v.knownParties(e, d.ShownTo)
	out.Text = text.PowerUsed(v.name(out.Character), out.Power.words(), v.names(out.ShownTo))
}
