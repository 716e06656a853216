package audit

import (
	"slices"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/rules/sop"
)

// checkHouseRules checks that a game's own rules can be played, that they change nothing
// which is fixed once play has begun, and that every sheet still fits.
func (a *auditor) checkHouseRules(seq events.Seq, d *events.HouseRulesSet) {
	phase, house := a.game.Phase(), d.House()
	fixed := d.FixedChange(a.game.UnstruckRules())
	switch {
	case !phase.Rules().Attributes || !isPlayable(house):
		a.object(seq, "this game cannot have the house rules %.300s", asJSON(d))
	case fixed == "":
	case phase.Played:
		a.object(seq, "the house rules' %s cannot change once something has been played", fixed)
	default:
		for _, c := range a.game.Characters() {
			if !fits(house, a.game.Now().Profile(c)) {
				a.object(seq, "the sheet of %q does not fit these house rules", c.ID)
			}
		}
	}
}

func isPlayable(h sop.House) bool {
	ids := h.IDs()
	slices.Sort(ids)
	playable := h.Budget > 0 && h.Budget <= sop.MaxBudget && h.Most > 0 && h.Most <= sop.MaxAttribute && h.Healing[0].Endurance == 0 &&
		len(h.Extra()) <= sop.MaxExtraAttributes && len(slices.Compact(ids)) == len(h.Attributes) && len(h.Moves) <= sop.MaxMoves
	for i, rate := range h.Healing {
		playable = playable && rate.Valid() && (i == 0 || rate.Endurance > h.Healing[i-1].Endurance)
	}
	for i, m := range h.Moves {
		twice := m.Name != projections.Struck && slices.ContainsFunc(h.Moves[:i], func(other sop.Move) bool { return other.Name == m.Name })
		playable = playable && m.Name != "" && !twice && h.Has(m.Attribute) && m.Damage >= 0
	}
	return playable
}

// fits reports whether a character can be cast with a profile.
func fits(house sop.House, p *events.Profile) bool {
	if p.Attributes == nil {
		return true
	}
	attributes := sop.Attributes(*p.Attributes)
	return house.Lacks(attributes) == "" && (!p.Human || house.Allows(attributes))
}

func (a *auditor) checkBudget(seq events.Seq, p *events.Profile) {
	if house := a.game.Phase().House(); !fits(house, p) {
		a.checkAttribute(seq, house.Lacks(sop.Attributes(*p.Attributes))) // of two objections at one seq, the first is kept
		a.object(seq, "a human cannot spend more than %d points, or have more than %d in one attribute", house.Budget, house.Most)
	}
}

// checkAttribute checks that the game has an attribute. An empty id passes.
func (a *auditor) checkAttribute(seq events.Seq, id sop.Attribute) {
	if id != "" && !a.game.Phase().House().Has(id) {
		a.object(seq, "this game has no attribute %.64q", id)
	}
}

// checkDeclared checks that a side in e has one of the game's attributes, and that
// any move which the side names has the side's attribute and damage.
func (a *auditor) checkDeclared(e *events.Event, s *events.Side) {
	if a.checkAttribute(e.Seq, s.Attribute); s.Move == "" {
		return
	}
	for _, house := range a.game.MovesFor(e.OccurredAt) {
		if slices.ContainsFunc(house.Moves, func(m sop.Move) bool { return m.Own() && plays(s, m) }) {
			return
		}
	}
	a.object(e.Seq, "no move %.200q with %.64s and damage %d was in force", s.Move, s.Attribute, s.Deals())
}

// checkAnswering is checkDeclared for an answer, which may keep a proposed move although a GM has changed it since.
func (a *auditor) checkAnswering(e *events.Event, s, proposed *events.Side) {
	if proposed.Move == "" || !plays(s, sop.Move{Name: proposed.Move, Attribute: proposed.Attribute, Damage: proposed.Deals()}) {
		a.checkDeclared(e, s)
	}
}

// plays reports whether a side is exactly a move. A name that is struck cannot be compared.
func plays(s *events.Side, m sop.Move) bool {
	named := s.Move == m.Name || s.Move == projections.Struck || m.Name == projections.Struck
	return named && s.Attribute == m.Attribute && s.Weapon == "" && s.Deals() == m.Damage
}
