package projections

import (
	"sync"

	"larpledger/events"
	"larpledger/rules/plain"
)

// Briefing returns c's briefing as r knows it, with the entry that wrote it. The entry is nil if c never had one.
func (r Reading) Briefing(c *Character) (words string, written *Entry) {
	if written = r.last(c.briefings); written != nil {
		words = written.Data.(*events.CharacterBriefed).Text
	}
	return words, written
}

// FoldedBriefing returns the briefing that e wrote as [plain.Fold] gives it, or "" if e wrote none or it is struck. Each
// briefing is folded only once, because folding all of a large cast's briefings for every search would hold up play.
func (g *Game) FoldedBriefing(e *Entry) string {
	if d, is := e.Data.(*events.CharacterBriefed); !is || d.Text == Struck {
		return ""
	}
	return g.foldedBriefings[e]()
}

// Groups returns the names of the groups that c is in, as r knows them.
func (r Reading) Groups(c *Character) []string {
	if e := r.last(c.groupings); e != nil {
		return e.Data.(*events.CharacterGrouped).Groups
	}
	return nil
}

func (g *Game) addBriefing(e *Entry, d *events.CharacterBriefed) {
	words := d.Text
	put(g, g.foldedBriefings, e, sync.OnceValue(func() string { return plain.Fold(words) }))
	for _, c := range e.Parties {
		push(g, &c.briefings, e)
	}
}

// addGrouping does not make the character a party to the entry. So no player learns of the entry, or of a strike or a finding on it.
func (g *Game) addGrouping(e *Entry, d *events.CharacterGrouped) {
	if c := g.byID[d.Character]; c != nil {
		push(g, &c.groupings, e)
	}
}
