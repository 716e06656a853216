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

// House returns the numbers and words that an SOP game plays by now.
func (v Viewer) House() sop.House { return v.game.Phase().House() }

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

// housesAround returns the rules just before and just after the entry that changed them.
func (v Viewer) housesAround(e *projections.Entry) (was, is sop.House) {
	return v.game.Now().Before(e.ID).House(), e.Data.(*events.HouseRulesSet).House()
}

func (v Viewer) houseActions(e *projections.Entry) []staffAction {
	if was, is := v.housesAround(e); slices.Equal(was.Moves, is.Moves) {
		return clerical(ActSettings)(v, e)
	}
	return []staffAction{{ActMoves, e.By, v.game.SetInPlay(e)}}
}

func (n noticeFacts) houseRulesSet(*events.HouseRulesSet) text.Text {
	return text.SettingsChanged(n.by)
}

func (n noticeFacts) languageSet(*events.LanguageSet) text.Text { return text.SettingsChanged(n.by) }
