package pages

import (
	"fmt"

	"larpledger/projections"
	"larpledger/projections/view"
)

// briefingVersion differs between any two briefings of a game. A strike changes a briefing's words, and not its entry.
func briefingVersion(b view.Briefing) string {
	return fmt.Sprint(b.Entry, "-", b.Text == projections.Struck)
}
