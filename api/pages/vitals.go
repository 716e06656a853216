package pages

import (
	"larpledger/projections/text"
	"larpledger/projections/view"
	"larpledger/rules"
	"larpledger/rules/sop"
)

type pips struct {
	Left, Capacity int
	Each           []bool // whether it is still there
	Counted        bool
}

// vitals are the part of a sheet that does not tell whose it is, so that their partials can be reused.
type vitals struct {
	Status rules.Status
	sop.Health
	HasHealth bool
}

func vitalsOf(status rules.Status, h *view.Health) vitals {
	if h == nil {
		return vitals{Status: status}
	}
	return vitals{status, *h.Body(), true}
}

func (v vitals) Pips() pips {
	capacity := v.Capacity()
	p := pips{Left: capacity - v.Damage, Capacity: capacity, Counted: capacity > mostPips}
	if p.Counted {
		capacity = 1
	}
	for i := range capacity {
		p.Each = append(p.Each, i < p.Left)
	}
	return p
}

type attribute struct {
	Name         string
	Current, Max int
}

func (v vitals) Attributes() []attribute {
	var list []attribute
	for _, name := range sop.AllAttributes {
		list = append(list, attribute{text.AttributeName(name), v.Current().Of(name), v.Max.Of(name)})
	}
	return list
}
