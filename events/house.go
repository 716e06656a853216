package events

import (
	"cmp"
	"slices"

	"larpledger/rules/sop"
)

// HouseRulesSet gives an SOP game its own numbers and words. It holds everything that differs from the rulebook, not only
// what changed. It is separate from [Settings] so that an earlier release refuses the ledger, instead of playing by the rulebook.
type HouseRulesSet struct {
	Budget          int             `json:"budget,omitzero"`
	Most            int             `json:"most,omitzero"`
	ExtraAttributes []AttributeName `json:"extra_attributes,omitempty"`
	HealingRates    []HealingRate   `json:"healing_rates,omitempty"`
	Labels          []AttributeName `json:"labels,omitempty"` // in the order of the attributes
	Moves           []Move          `json:"moves,omitempty"`
}

// An AttributeName is what a game calls an attribute.
type AttributeName struct {
	ID   sop.Attribute `json:"id" required:"false" doc:"Of a-z, 0-9, - and _. Made from the name if left out."`
	Name string        `json:"name"`
}

// HealingRate is [sop.Rate] with its stored field names.
type HealingRate struct {
	Endurance int     `json:"endurance" doc:"The least maximum Endurance that heals at this rate."`
	Points    float64 `json:"points" doc:"A day: 0.5, 1, 1.5 and so on."`
}

// A Move is a move that a game's house rules define, in place of the rulebook's moves.
type Move struct {
	Name      string        `json:"name"`
	Attribute sop.Attribute `json:"attribute"`
	Damage    int           `json:"damage"`
}

// House returns the rules that a game plays by under d. They share no memory with d. A nil d gives the rulebook's.
func (d *HouseRulesSet) House() sop.House {
	h := sop.Rulebook
	if d == nil {
		return h
	}
	h.Budget, h.Most, h.Healing = cmp.Or(d.Budget, h.Budget), cmp.Or(d.Most, h.Most), d.Healing()
	h.Attributes = slices.Clone(h.Attributes)
	for _, extra := range d.ExtraAttributes {
		h.Attributes = append(h.Attributes, sop.Named{ID: extra.ID, Name: extra.Name, Own: true})
	}
	for _, label := range d.Labels {
		if i := slices.IndexFunc(h.Attributes, func(a sop.Named) bool { return a.ID == label.ID }); i >= 0 {
			h.Attributes[i].Name, h.Attributes[i].Own = label.Name, true
		}
	}
	if len(d.Moves) > 0 {
		h.Moves = make([]sop.Move, len(d.Moves))
		for i, m := range d.Moves {
			h.Moves[i] = sop.Move{Name: m.Name, Attribute: m.Attribute, Damage: m.Damage}
		}
	}
	return h
}

// Healing returns the healing table of [HouseRulesSet.House].
func (d *HouseRulesSet) Healing() sop.HealingTable {
	if d == nil || len(d.HealingRates) == 0 {
		return sop.Rulebook.Healing
	}
	table := make(sop.HealingTable, len(d.HealingRates))
	for i, rate := range d.HealingRates {
		table[i] = sop.Rate(rate)
	}
	return table
}

// RatesOf returns a healing table as it is stored.
func RatesOf(table sop.HealingTable) []HealingRate {
	rates := make([]HealingRate, len(table))
	for i, rate := range table {
		rates[i] = HealingRate(rate)
	}
	return rates
}

// FixedChange compares the fields that may not change once play has begun. It returns the name
// of the first one that differs from old's, or "".
func (d *HouseRulesSet) FixedChange(old *HouseRulesSet) string {
	switch {
	case d.Budget != old.Budget:
		return "budget"
	case d.Most != old.Most:
		return "most"
	case !slices.Equal(d.ExtraAttributes, old.ExtraAttributes):
		return "extra_attributes"
	case !slices.Equal(d.HealingRates, old.HealingRates):
		return "healing_rates"
	}
	return ""
}

// Equal reports whether d and other are the same rules.
func (d *HouseRulesSet) Equal(other *HouseRulesSet) bool {
	return d.FixedChange(other) == "" && slices.Equal(d.Labels, other.Labels) && slices.Equal(d.Moves, other.Moves)
}

// Clone returns a copy that shares no memory with d. A nil d gives an empty copy.
func (d *HouseRulesSet) Clone() *HouseRulesSet {
	if d == nil {
		return new(HouseRulesSet)
	}
	return &HouseRulesSet{d.Budget, d.Most, slices.Clone(d.ExtraAttributes), slices.Clone(d.HealingRates), slices.Clone(d.Labels), slices.Clone(d.Moves)}
}
