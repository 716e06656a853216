package projections

import (
	"slices"
	"sort"

	"larpledger/events"
	"larpledger/rules/sop"
)

// House returns the numbers and words that an SOP game plays by now.
func (p *Phase) House() sop.House { return p.house.House() }

// OwnRules returns a copy of what differs from the rulebook now.
func (p *Phase) OwnRules() *events.HouseRulesSet { return p.house.Clone() }

func (p *Phase) setHouse(e *events.Event, d *events.HouseRulesSet) { p.house, p.HouseSet = d, e.Seq }

func (p *Phase) setLanguage(_ *events.Event, d *events.LanguageSet) { p.Language = d.Language }

// A houseVersion is the game's own rules from one event on.
type houseVersion struct {
	since  events.Seq
	inPlay bool // something had been played by then
	*events.HouseRulesSet
}

func (g *Game) noteHouse(e *Entry, d *events.HouseRulesSet) {
	push(g, &g.houses, houseVersion{e.ID, g.phase.Played, d})
}

// SetInPlay reports whether e changed the game's own rules after the first play.
func (g *Game) SetInPlay(e *Entry) bool { return g.Now().Before(e.ID + 1).houseVersion().inPlay }

// House returns the numbers and words of an SOP game as r knows them.
func (r Reading) House() sop.House { return r.houseVersion().House() }

// HouseEntry returns the entry that set the rules which r knows, or 0 while they are the rulebook's.
func (r Reading) HouseEntry() events.Seq { return r.houseVersion().since }

// BeforeHouseChanges returns r as it was before the game's own rules were first changed in play.
func (r Reading) BeforeHouseChanges() Reading {
	if i := slices.IndexFunc(r.game.houses, func(h houseVersion) bool { return h.inPlay && r.Knows(h.since) }); i >= 0 {
		return r.Before(r.game.houses[i].since)
	}
	return r
}

// houseVersion has nil rules while the game is the rulebook's.
func (r Reading) houseVersion() houseVersion {
	known := sort.Search(len(r.game.houses), func(i int) bool { return !r.Knows(r.game.houses[i].since) })
	if known == 0 {
		return houseVersion{}
	}
	return r.game.houses[known-1]
}

// HealingOf returns the table that a tick heals by, which is the table in force when the tick was recorded.
func (g *Game) HealingOf(tick *Entry) sop.HealingTable {
	return g.Now().Before(tick.ID).houseVersion().Healing()
}

// MovesFor returns the rules whose moves a contest at some time can name: those in force now, and then those in
// force at that time. So a fight that was noted out of range keeps its moves, although a GM has changed them since.
func (g *Game) MovesFor(at events.Time) [2]sop.House {
	return [2]sop.House{g.phase.House(), g.Now().KnownAt(at).House()}
}

// houseFamily is the changes of the house rules, each of which repeats the names that it keeps.
const houseFamily = "house rules"

func houseTexts(d *events.HouseRulesSet) (texts []freeText) {
	for _, names := range [][]events.AttributeName{d.ExtraAttributes, d.Labels} {
		for i := range names {
			texts = append(texts, freeText{words: &names[i].Name, use: houseWord})
		}
	}
	for i := range d.Moves {
		texts = append(texts, freeText{words: &d.Moves[i].Name, use: houseWord})
	}
	return texts
}

// usesWord reports whether an attribute or a move has a name now.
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

// UnstruckRules is [Phase.OwnRules] with the words that the ledger has. A change of the rules starts from
// these, so that revoking a strike brings the words back. Never show them.
func (g *Game) UnstruckRules() *events.HouseRulesSet {
	own := g.phase.OwnRules()
	for i := range own.ExtraAttributes { // the other names are in use, so they cannot be struck
		own.ExtraAttributes[i].Name = g.Unstruck(&g.phase.house.ExtraAttributes[i].Name)
	}
	return own
}

// UnstruckMoves returns the moves as r knows them, with the names that the ledger has. Use them for comparisons, and never show them.
func (r Reading) UnstruckMoves() []sop.Move {
	version := r.houseVersion()
	house := version.House()
	if house.OwnMoves() {
		for i := range house.Moves {
			house.Moves[i].Name = r.game.Unstruck(&version.Moves[i].Name)
		}
	}
	return house.Moves
}

// SetsHouseRules reports whether e changes the game's own rules.
func (e *Entry) SetsHouseRules() bool {
	_, sets := e.Data.(*events.HouseRulesSet)
	return sets
}
