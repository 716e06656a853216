package imports

import (
	"slices"

	"larpledger/api/commands/decide"
	"larpledger/api/commands/spreadsheet"
	"larpledger/projections"
	"larpledger/projections/view"
)

// A cardPlan says how one character's power cards must change to match a roster's cell.
//
// A roster is imported again and again, and may be older than the game. So an import never
// undoes play: it refills no card, and neither withdraws nor issues again a card that has changed hands.
type cardPlan struct {
	issue    []spreadsheet.Power
	withdraw []*projections.Power

	gone     []*projections.Power // in the cell, but spent or given away
	reworded []*projections.Power // in the cell with other words or effects, but already used or passed on
	received []*projections.Power // not in the cell, but passed to this character by another
}

func planCards(game *projections.Game, r projections.Reading, c *projections.Character, cell []spreadsheet.Power) cardPlan {
	var own, received, gone []*projections.Power
	for _, p := range r.EverHeld(c) {
		switch held := r.Holder(p) == c; {
		case held && p.Character == c.ID:
			own = append(own, p)
		case held:
			received = append(received, p)
		case played(r, p):
			gone = append(gone, p)
		}
	}
	d := cardPlan{issue: withoutStruckCards(cell, game, r, c)}
	var wanted []spreadsheet.Power // each of d.issue, made comparable
	for _, written := range d.issue {
		wanted = append(wanted, written.Comparable())
	}
	// claim pairs cards with the cell's cards that fit them. It removes both, and returns the paired cards.
	claim := func(cards *[]*projections.Power, find func(*projections.Power) int) (claimed []*projections.Power) {
		*cards = slices.DeleteFunc(*cards, func(p *projections.Power) bool {
			i := find(p)
			if i >= 0 {
				d.issue, wanted, claimed = slices.Delete(d.issue, i, i+1), slices.Delete(wanted, i, i+1), append(claimed, p)
			}
			return i >= 0
		})
		return claimed
	}
	same := func(p *projections.Power) int { return slices.Index(wanted, PowerRow(p).Comparable()) }
	namesake := func(p *projections.Power) int {
		if !played(r, p) {
			return -1
		}
		name := PowerRow(p).Comparable().Name
		return slices.IndexFunc(wanted, func(written spreadsheet.Power) bool { return written.Name == name })
	}
	claim(&own, same)
	claim(&received, same)
	d.gone = claim(&gone, same)
	d.reworded = slices.Concat(claim(&own, namesake), claim(&received, namesake))
	d.gone = append(d.gone, claim(&gone, namesake)...)
	d.withdraw, d.received = own, received
	return d
}

// played reports whether a card has been used, or has changed hands.
func played(r projections.Reading, p *projections.Power) bool {
	left, _ := r.UsesLeft(p)
	return left < p.Uses || r.Moved(p)
}

// withoutStruckCards returns a copy of a cell, without the words that were struck from c or from any card that it has had.
func withoutStruckCards(cell []spreadsheet.Power, game *projections.Game, r projections.Reading, c *projections.Character) []spreadsheet.Power {
	struck := game.StruckOf(c)
	for _, p := range r.EverHeld(c) {
		struck = append(struck, game.StruckIn(game.Entry(p.ID))...)
	}
	cards := slices.Clone(cell)
	for i, card := range cards {
		cards[i].Name, cards[i].Text = unlessStruck(card.Name, struck, projections.Struck), unlessStruck(card.Text, struck, projections.Struck)
	}
	return cards
}

// setPowers withdraws the cards that are not wanted, and issues those that are missing.
func setPowers(t decide.Steps, c *projections.Character, wanted []spreadsheet.Power) error {
	d := planCards(t.Game, t.Game.Now(), c, wanted)
	for _, p := range d.withdraw {
		if err := t.Step(decide.WithdrawPower{Power: p.ID}); err != nil {
			return err
		}
	}
	for _, card := range d.issue {
		if err := t.Step(decide.IssuePower{Character: c.ID, PowerCard: powerCard(card)}); err != nil {
			return err
		}
	}
	return nil
}

// warnOfCards warns of each card in which an imported row differs from the game, because the import did not undo play.
func warnOfCards(r *remarks, l view.Ledger, c *projections.Character, row spreadsheet.Character) {
	if row.Powers == nil {
		return
	}
	d, who := planCards(l.Fold, l.Reading, c, *row.Powers), label(l.Fold, c)
	for _, p := range d.gone {
		r.add(row.Row, spreadsheet.Powers, "the card %q is not issued again, because %s has spent it or passed it on: for another, issue one on their page", p.Name, who)
	}
	for _, p := range d.reworded {
		r.add(row.Row, spreadsheet.Powers, "the card %q stays as it was, because it has been used or has changed hands: to change it, take it back and issue another on the page of %s", p.Name, who)
	}
	for _, p := range d.received {
		r.add(row.Row, spreadsheet.Powers, "%s keeps the card %q, which this cell does not have, because it was given to them: to remove it, take it back on their page", who, p.Name)
	}
}

// PowerRow returns a card as a roster has it: as it was issued, with all its uses.
func PowerRow(p *projections.Power) spreadsheet.Power {
	return spreadsheet.Power{
		Name: p.Name, Color: p.Color, Text: p.Text, Wins: p.Wins, Heals: p.Heals, Conceals: p.Conceals,
		Uses: p.Uses, Bonus: p.Bonus, Absorbs: p.Absorbs, Item: p.Item,
	}
}

func powerCard(p spreadsheet.Power) decide.PowerCard {
	card := decide.PowerCard{
		Name: p.Name, Color: p.Color, Text: p.Text, Wins: p.Wins, Heals: p.Heals, Conceals: p.Conceals,
		Bonus: p.Bonus, Absorbs: p.Absorbs, Item: p.Item,
	}
	if p.Uses > 0 {
		card.Uses = &p.Uses
	}
	return card
}
