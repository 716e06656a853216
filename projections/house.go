package projections

import (
	"slices"

	"larpledger/events"
	"larpledger/rules/sop"
)

// House returns the numbers and words that an SOP game plays by now.
func (p *Phase) House() sop.House { return p.house.House() }

// OwnRules returns a copy of the game's own rules, which hold only what differs from the rulebook.
func (p *Phase) OwnRules() *events.HouseRulesSet { return p.house.Clone() }

func (p *Phase) setHouse(e *events.Event, d *events.HouseRulesSet) { p.house, p.HouseSet = d, e.Seq }

func (p *Phase) setLanguage(_ *events.Event, d *events.LanguageSet) { p.Language = d.Language }

// A houseChange is the game's own rules after one change. The zero houseChange has the rulebook's.
type houseChange struct {
	*events.HouseRulesSet
	inPlay bool // something had been played before the change
}

func (g *Game) noteHouse(e *Entry, d *events.HouseRulesSet) {
	g.houses.add(g, e.ID, houseChange{d, g.phase.Played})
}

// SetInPlay reports whether e changed the game's own rules after the first play.
func (g *Game) SetInPlay(e *Entry) bool { return g.Now().Before(e.ID + 1).houseChange().inPlay }

// House returns the numbers and words of an SOP game as r knows them.
func (r Reading) House() sop.House { return r.houseChange().House() }

// HouseEntry returns the entry that set the rules which r knows, or 0 while they are the rulebook's.
func (r Reading) HouseEntry() events.Seq { return r.game.houses.knownTo(r).since }

// BeforeHouseChanges returns r as it was before the game's own rules were first changed in play.
func (r Reading) BeforeHouseChanges() Reading {
	if i := slices.IndexFunc(r.game.houses, func(h version[houseChange]) bool { return h.value.inPlay && r.Knows(h.since) }); i >= 0 {
		return r.Before(r.game.houses[i].since)
	}
	return r
}

func (r Reading) houseChange() houseChange { return r.game.houses.knownTo(r).value }

// HealingOf returns the table that a tick heals by, which is the table in force when the tick was recorded.
func (g *Game) HealingOf(tick *Entry) sop.HealingTable {
	return g.Now().Before(tick.ID).houseChange().Healing()
}

// MovesFor returns the two sets of house rules whose moves a contest at some time can name: the present rules, and
// then the rules of that time. So a late fight keeps its moves, even if a GM has changed them since.
func (g *Game) MovesFor(at events.Time) [2]sop.House {
	return [2]sop.House{g.phase.House(), g.Now().KnownAt(at).House()}
}

// usesWord reports whether name is the present name of an attribute or a move.
func (g *Game) usesWord(name string) bool {
	d := g.phase.house
	if d == nil {
		return false
	}
	is := func(field *string) bool { return g.Unstruck(field) == name }
	for i, extra := range d.ExtraAttributes {
		relabelled := slices.ContainsFunc(d.Labels, func(label events.AttributeName) bool { return label.ID == extra.ID })
		if !relabelled && is(&d.ExtraAttributes[i].Name) {
			return true
		}
	}
	return slices.ContainsFunc(houseTexts(d)[len(d.ExtraAttributes):], func(text freeText) bool { return is(text.words) })
}

// UnstruckRules is [Phase.OwnRules] with any struck names put back. A change of the rules starts from
// the result, so that revoking a strike brings the names back. Never show the result.
func (g *Game) UnstruckRules() *events.HouseRulesSet {
	own := g.phase.OwnRules()
	for i := range own.ExtraAttributes { // the other names are in use, so they cannot be struck
		own.ExtraAttributes[i].Name = g.Unstruck(&g.phase.house.ExtraAttributes[i].Name)
	}
	return own
}

// UnstruckMoves returns the moves as r knows them, with any struck names put back. Use the result for comparisons, and never show it.
func (r Reading) UnstruckMoves() []sop.Move {
	change := r.houseChange()
	house := change.House()
	if house.OwnMoves() {
		for i := range house.Moves {
			house.Moves[i].Name = r.game.Unstruck(&change.Moves[i].Name)
		}
	}
	return house.Moves
}

// SetsHouseRules reports whether e changes the game's own rules.
func (e *Entry) SetsHouseRules() bool { return events.Is[*events.HouseRulesSet](e.Data) }
