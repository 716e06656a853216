package auditor

import (
	"larpledger/projections/concern"
)

// concernLink returns the address of a concern's case.
func (p page) concernLink(c concern.Concern) link {
	return p.to("concern").with("by", c.By.ID).with("character", c.Character).with("direction", string(c.Direction))
}
