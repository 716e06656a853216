package view

import (
	"slices"
	"strings"
	"unicode"

	"larpledger/projections"
	"larpledger/projections/text"
	"larpledger/rules/plain"
)

// A search is the words that an entry must all have, however they are typed.
type search []string

func searchFor(typed string) search {
	return slices.Compact(slices.Sorted(strings.FieldsSeq(plain.Fold(typed))))
}

// finds reports whether a caller's view of an entry, with the briefing in it, has every word. Only those are searched, so
// that nothing is found which the caller may not read, or which has been struck.
func (s search) finds(e Entry, foldedBriefing string, language text.Catalogue) bool {
	readable := []string{language.Translate(text.Sentences(e.Text, e.AsRuled)).String(), e.Cause, orZero(e.Power).Text, orZero(e.Ruling).Note, orZero(e.Finding).Words}
	if e.Call != nil {
		readable = append(readable, e.Call.Place, e.Call.Words)
	}
	if e.Obstacle != nil {
		readable = append(readable, e.Obstacle.Text, e.Obstacle.Success)
	}
	if c := e.Contest; c != nil {
		readable = append(readable, c.Actor.Action, orZero(c.Opponent).Action, c.Reason, c.Success)
	}
	words := plain.Fold(strings.Join(readable, " "))
	return !slices.ContainsFunc(s, func(word string) bool {
		return !strings.Contains(words, word) && !strings.Contains(foldedBriefing, word)
	})
}

// EntriesSaying returns the first entries whose free text has any of the phrases as whole words,
// ignoring case, accents and punctuation. It returns nothing to a player.
func (v Viewer) EntriesSaying(typed []string, limit int) []Entry {
	wanted := phrasesOf(typed)
	if !v.gate.Staff() || len(wanted) == 0 {
		return nil
	}
	// Folding is slow, and most texts are the same few names of moves.
	answers := map[string]bool{}
	says := func(words string) bool {
		answer, known := answers[words]
		if !known {
			answer = wanted.anyIn(plain.Fold(words))
			answers[words] = answer
		}
		return answer
	}
	keep := func(e *projections.Entry) bool {
		if briefing := v.game.FoldedBriefing(e); briefing != "" {
			return v.visible(e) && wanted.anyIn(briefing)
		}
		going, staying := v.game.Strikable(e)
		return v.visible(e) && (slices.ContainsFunc(going, says) || slices.ContainsFunc(staying, says))
	}
	return pageOf(v.game.Entries(), Paging{Limit: limit}, entryID, keep, v.entry).Items
}

// phrases are lists of folded words. None is empty.
type phrases [][]string

func phrasesOf(typed []string) (all phrases) {
	for _, phrase := range typed {
		if words := wordsOf(plain.Fold(phrase)); len(words) > 0 {
			all = append(all, words)
		}
	}
	return all
}

// anyIn reports whether a folded text has one of the phrases as whole words.
func (p phrases) anyIn(folded string) bool {
	spaced := func(words []string) string { return " " + strings.Join(words, " ") + " " }
	lacks := func(word string) bool { return !strings.Contains(folded, word) }
	return slices.ContainsFunc(p, func(phrase []string) bool {
		// The first test is only quicker: it saves splitting a long briefing into words.
		return !slices.ContainsFunc(phrase, lacks) && strings.Contains(spaced(wordsOf(folded)), spaced(phrase))
	})
}

func wordsOf(folded string) []string {
	return strings.FieldsFunc(folded, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsPunct(r) })
}
