package view

import (
	"slices"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/text"
	"larpledger/rules/sop"
)

// HouseRules are an SOP game's choices where tables differ.
type HouseRules struct {
	events.HouseRules
	Budget          int                      `json:"budget" doc:"A human's points."`
	Most            int                      `json:"most" doc:"A human's most in one attribute."`
	HealingRates    []events.HealingRate     `json:"healing_rates" nullable:"false"`
	ExtraAttributes []events.AttributeName   `json:"extra_attributes,omitempty" nullable:"false"`
	Labels          map[sop.Attribute]string `json:"labels,omitempty" doc:"The game's own names for attributes, by id."`
	Moves           []events.Move            `json:"moves,omitempty" nullable:"false" doc:"Absent while the game has the rulebook's."`
}

// House returns the numbers and words that an SOP game plays by, as far as v knows the ledger.
func (v Viewer) House() sop.House { return v.r.House() }

func houseRules(p *projections.Phase) HouseRules {
	if !p.Rules().Cards {
		return HouseRules{}
	}
	house, own := p.House(), p.OwnRules()
	out := HouseRules{
		HouseRules: p.HouseRules, Budget: house.Budget, Most: house.Most, HealingRates: events.RatesOf(house.Healing),
		ExtraAttributes: own.ExtraAttributes, Labels: map[sop.Attribute]string{}, Moves: own.Moves,
	}
	for _, label := range own.Labels {
		out.Labels[label.ID] = label.Name
	}
	return out
}

func (v Viewer) houseActions(e *projections.Entry) []staffAction {
	if command, _ := v.game.Command(e.ID); command.First == 1 { // the game was made with them
		return clerical(ActSetup)(v, e)
	}
	if slices.Equal(v.movesAround(e)) {
		return clerical(ActSettings)(v, e)
	}
	return []staffAction{{ActMoves, e.By, v.game.SetInPlay(e)}}
}

func (n noticeFacts) houseRulesSet(d *events.HouseRulesSet) text.Text {
	was, is := n.game.Now().Before(n.seq).House(), d.House()
	sentences := []text.Text{text.HouseRulesChanged(n.by, was, is)}
	if !is.OwnMoves() {
		return sentences[0]
	}
	// The moves are paired by their unstruck names, and told of by the names that may be shown.
	oldMoves, newMoves := n.movesAround(n.game.Entry(n.seq))
	shown := func(m *sop.Move, unstruck []sop.Move, house sop.House) *sop.Move {
		if m == nil {
			return nil
		}
		return &house.Moves[slices.Index(unstruck, *m)]
	}
	changes := moveChanges(oldMoves, newMoves)
	for i := range min(len(oldMoves), len(newMoves)) {
		// A move was renamed if a new one with the same numbers has its place.
		old, fresh := &oldMoves[i], &newMoves[i]
		gone, added := slices.Index(changes, moveChange{old, nil}), slices.Index(changes, moveChange{nil, fresh})
		if gone >= 0 && added >= 0 && old.Attribute == fresh.Attribute && old.Damage == fresh.Damage {
			changes[added].was = old
			changes = slices.Delete(changes, gone, gone+1)
		}
	}
	for _, change := range changes {
		sentences = append(sentences, text.MoveChanged(is, shown(change.was, oldMoves, was), shown(change.is, newMoves, is)))
	}
	return text.Sentences(sentences...)
}

// droppedMoves returns the names that e took out of the game's own moves, unless they are struck, and the entry that has them.
func (v Viewer) droppedMoves(e *projections.Entry) (names []string, from events.Seq) {
	before := v.game.Now().Before(e.ID)
	was, is := v.movesAround(e)
	for _, change := range moveChanges(was, is) {
		if change.is == nil && change.was.Own() && slices.Contains(before.House().Moves, *change.was) {
			names = append(names, change.was.Name)
		}
	}
	return names, before.HouseEntry()
}

func (n noticeFacts) languageSet(*events.LanguageSet) text.Text { return text.SettingsChanged(n.by) }
