package pages

import (
	"larpledger/events"
	"larpledger/projections/text"
	"larpledger/projections/view"
)

// LabelOfCard returns the label for a side that shows a power card and types no label.
// If the card conceals, that is the label which the form shows in grey. Otherwise there is none.
func LabelOfCard(v view.Viewer, card events.Seq) string {
	if issued, err := v.Entry(card); err == nil && issued.Power != nil && issued.Power.Conceals {
		return text.Unseen
	}
	return ""
}
