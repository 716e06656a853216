package pages

import (
	"larpledger/events"
	"larpledger/projections/text"
	"larpledger/projections/view"
)

// LabelOfCard returns the label for a side that shows a card and types none:
// the one that its form has in grey, if the card conceals.
func LabelOfCard(v view.Viewer, card events.Seq) string {
	if issued, err := v.Entry(card); err == nil && issued.Power != nil && issued.Power.Conceals {
		return text.Unseen
	}
	return ""
}
