package projections

// Slip is [Reading.Slip] for the present.
func (g *Game) Slip(number int) *Entry { return g.Now().Slip(number) }

// StandingSlip returns the entry that holds a slip's number, or nil if the number is free. A void entry holds none.
func (g *Game) StandingSlip(number int) *Entry {
	if e := g.Slip(number); e != nil && !g.Now().Effect(e).Void {
		return e
	}
	return nil
}

// Slip returns the entry that was typed in from a paper slip, or nil. If the slip was
// typed more than once, it returns the entry that is not void, or else the last.
func (r Reading) Slip(number int) (found *Entry) {
	for _, found = range r.known(r.game.slips[number]) {
		if !r.Effect(found).Void {
			break
		}
	}
	return found
}
