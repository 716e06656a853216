package projections

// Together returns all the entries by which one command dealt the same damage or healing
// to several characters. It returns nil unless e is one such entry.
func (g *Game) Together(e *Entry) []*Entry {
	command, ok := g.Command(e.ID)
	if !ok || e.kind.Result != AmountResult || command.First == command.Receipt.Seq {
		return nil
	}
	var together []*Entry
	for seq := command.First; seq <= command.Receipt.Seq; seq++ {
		other := g.Entry(seq)
		// A file of slips is one command too, but there each entry has a slip of its own.
		if other == nil || other.kind != e.kind || seq > command.First && other.Slip() != 0 {
			return nil
		}
		together = append(together, other)
	}
	return together
}
