package projections

import (
	"slices"

	"larpledger/events"
	"larpledger/rules/flip"
)

// The words that replace free text. Struck replaces struck words, and Withheld replaces private words in a public copy.
const (
	Struck   = "[struck]"
	Withheld = "[withheld]"
)

// A strike replaces words inside the events that the fold holds. So nothing that is made from
// the fold can show those words, even a reading from before the strike.

// A freeText is one field that someone typed.
type freeText struct {
	words *string
	use   textUse
	owner string // for a name or a Trait: the id of the character or the member of staff
}

// A textUse says what a field is for. That decides whether a strike leaves the
// field alone, and whether a public copy withholds it.
type textUse int

const (
	anyWords      textUse = iota
	characterName         // a strike leaves these three names alone while they are in use
	staffName
	gameName
	houseWord    // the name of an attribute or a move, which a strike leaves alone while it is in use
	traitName    // a strike leaves it alone if the character ever had that Trait
	reviewerName // a public copy keeps it, even where it withholds what the reviewer wrote
	staffNote    // a public copy leaves it out
	privateWords // a public copy has [Withheld] in its place
)

// struckText is what a field held before it was struck.
type struckText struct {
	entry events.Seq
	words string
	use   textUse
	owner string
}

// Unstruck returns the words that a field of the fold has in the ledger, even if they
// are struck. Use the result for comparisons, and never show it.
func (g *Game) Unstruck(field *string) string {
	if struck, ok := g.struck[field]; ok {
		return struck.words
	}
	return *field
}

// StruckIn returns the words that are struck from e.
func (g *Game) StruckIn(e *Entry) (words []string) {
	for _, text := range e.texts() {
		if struck, ok := g.struck[text.words]; ok && !slices.Contains(words, struck.words) {
			words = append(words, struck.words)
		}
	}
	return words
}

// StruckOf returns the words that are struck from c's casting and power cards.
func (g *Game) StruckOf(c *Character) (words []string) {
	if len(g.struck) > 0 {
		for _, e := range g.families[characterFamily(c.ID)] {
			words = append(words, g.StruckIn(e)...)
		}
	}
	return words
}

// Strikable returns the words that a strike on e would take out now, and the words that it would leave.
func (g *Game) Strikable(e *Entry) (going, staying []string) {
	for _, text := range e.texts() {
		switch words := *text.words; {
		case words == "" || words == Struck || slices.Contains(going, words):
		case !g.mustKeep(text):
			going = append(going, words)
		case !slices.Contains(staying, words):
			staying = append(staying, words)
		}
	}
	return going, staying
}

// Strikes returns the strikes on e, by id, revoked or not.
func (r Reading) Strikes(e *Entry) []*Entry { return r.known(r.game.strikes[e.ID]) }

func (e *Entry) texts() []freeText {
	texts := e.kind.behaviour.textsOf(e.Data)
	if c := e.contest; c != nil {
		texts = append(texts, modifierTexts(c.modified)...)
		for _, reply := range c.replies {
			texts = append(texts, sideTexts(reply.opponent)...)
		}
		if c.resolved != nil {
			texts = append(texts, resolutionTexts(c.resolved)...)
		}
	}
	return texts
}

func (g *Game) addStrike(e *Entry, d *events.TextStruck) {
	push(g, &g.rulings, e)
	if target := g.Entry(d.Target); target != nil && target != e {
		e.Parties, e.Everyone, e.anonymous = target.Parties, target.Everyone, target.anonymous
		putAtEnd(g, g.strikes, target.ID, e)
		g.applyStrikes(target)
	}
	g.answerDispute(e, e.Ruling())
}

// applyStrikes strikes or restores the words of e and of its family, to match the strikes that are now in
// force. Words that are struck from one entry of a family are struck from all of its entries.
func (g *Game) applyStrikes(e *Entry) {
	if len(g.strikes) == 0 {
		return
	}
	family := []*Entry{e}
	if name := e.kind.behaviour.familyOf(e.Data); name != "" {
		family = g.families[name]
	}
	banned := map[string]bool{}
	for _, member := range family {
		if slices.ContainsFunc(g.strikes[member.ID], func(strike *Entry) bool { return g.Now().Revocation(strike) == nil }) {
			for _, text := range member.texts() {
				banned[g.Unstruck(text.words)] = true
			}
		}
	}
	for _, member := range family {
		for _, text := range member.texts() {
			g.setStruck(member, text, banned[g.Unstruck(text.words)] && !g.mustKeep(text))
		}
		if added, ok := member.Data.(*events.StaffAdded); ok {
			set(g, &g.Member(added.Staff).Name, added.Name)
		}
	}
}

func (g *Game) setStruck(e *Entry, text freeText, strike bool) {
	switch struck, isStruck := g.struck[text.words]; {
	case strike && !isStruck && *text.words != "" && *text.words != Struck:
		put(g, g.struck, text.words, struckText{e.ID, *text.words, text.use, text.owner})
		set(g, text.words, Struck)
	case !strike && isStruck:
		drop(g, g.struck, text.words)
		set(g, text.words, struck.words)
	}
}

// mustKeep reports whether a field is still needed, and so keeps its words even under a strike.
func (g *Game) mustKeep(text freeText) bool {
	switch words, c := g.Unstruck(text.words), g.byID[text.owner]; text.use {
	case characterName:
		return c != nil && words == g.Unstruck(&g.Now().Profile(c).Name)
	case staffName:
		return !g.Member(text.owner).Dismissed
	case gameName:
		return words == g.phase.Name
	case houseWord:
		return g.usesWord(words)
	case traitName:
		return c != nil && c.everHad(words)
	}
	return false
}

// everHad reports whether any casting or adjustment gave c a Trait.
func (c *Character) everHad(trait string) bool {
	in := func(traits flip.Traits) bool {
		_, has := traits.Rating(trait)
		return has
	}
	return slices.ContainsFunc(c.profiles, func(v version[*events.Profile]) bool { return in(v.value.Traits) }) ||
		slices.ContainsFunc(c.steps, func(s step) bool { return s.entry.Ruling() != nil && in(s.entry.Ruling().Traits) })
}
