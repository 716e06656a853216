package concern

import "larpledger/projections/text"

// Title says what a concern suggests, in a committee's words.
func (c Concern) Title() text.Text {
	staff, character := text.Name(c.By.Name), text.Name(c.Name)
	if c.Direction == For {
		return text.Say("%s may have favoured %s", staff, character)
	}
	return text.Say("%s may have been unfair to %s", staff, character)
}
