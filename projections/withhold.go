package projections

import (
	"slices"

	"larpledger/events"
)

// UnnamedPlayer is the author that a public copy gives in place of a player who called a GM.
var UnnamedPlayer = events.Author{Role: events.Player, ID: Withheld}

// Anonymous reports whether a public copy must not say whom an entry concerns. That is so for a player's call and for
// the answer to a complaint. It is also so for a ruling or a finding on an anonymous entry, and for a confirmation of only such entries.
func (g *Game) Anonymous(id events.Seq) bool {
	e := g.Entry(id)
	return e != nil && e.anonymous
}

// A withholding is a snapshot of what a public copy must leave out.
type withholding struct {
	struck    map[struckText]bool
	anonymous map[events.Seq]bool
}

// Withholding returns the function that takes struck and private words, and who called or complained, out of an
// event, for [events.WriteCopy]. That function works on a snapshot, so it can be called while g changes.
func (g *Game) Withholding() func(*events.Event) bool {
	w := withholding{make(map[struckText]bool, len(g.struck)), map[events.Seq]bool{}}
	for _, text := range g.struck {
		w.struck[text] = true
	}
	for _, e := range g.entries {
		if e.anonymous {
			w.anonymous[e.ID] = true
		}
	}
	return func(e *events.Event) bool {
		words, author, links := w.takeWords(e), w.takeAuthor(e), w.takeLinks(e)
		return words || author || links
	}
}

// takeWords reports whether it took any words out of e. It takes all that staff wrote
// about an anonymous entry, because their words may name the player.
func (w withholding) takeWords(e *events.Event) (changed bool) {
	for _, text := range KindOf(e.Data).behaviour.textsOf(e.Data) {
		switch {
		case *text.words == "":
			continue
		case text.use == staffNote:
			*text.words = ""
		case w.struck[struckText{e.Entry, *text.words, text.use, text.owner}]:
			*text.words = Struck
		case text.use == privateWords, w.anonymous[e.Entry] && text.use != reviewerName:
			*text.words = Withheld
		default:
			continue
		}
		changed = true
	}
	return changed
}

// takeAuthor reports whether it took out the player who sent e.
func (w withholding) takeAuthor(e *events.Event) bool {
	return e.By.Role == events.Player && w.anonymous[e.Entry] && replace(&e.By, UnnamedPlayer)
}

// takeLinks reports whether it took out any field of e that would lead from an anonymous entry to a character, or from a character to its groups.
func (w withholding) takeLinks(e *events.Event) bool {
	switch d := e.Data.(type) {
	case *events.CallMade:
		return replace(&d.Target, 0)
	case *events.CharacterGrouped: // even the number of groups could single a character out
		d.Groups = []string{Withheld}
		return true
	case *events.ComplaintAnswered:
		return replace(&d.Character, Withheld)
	case *events.DisputeRaised:
		return w.anonymous[d.Target] && replace(&d.Target, 0)
	case *events.RulingIssued:
		return w.anonymous[e.Entry] && replace(&d.Dispute, 0)
	case *events.TextStruck:
		return w.anonymous[e.Entry] && replace(&d.Dispute, 0)
	case *events.EntriesConfirmed:
		all := len(d.Entries)
		d.Entries = slices.DeleteFunc(d.Entries, func(id events.Seq) bool { return w.anonymous[id] })
		return len(d.Entries) < all
	}
	return false
}

// replace sets a field, and reports whether that changed it.
func replace[T comparable](field *T, value T) bool {
	changed := *field != value
	*field = value
	return changed
}
