package view

import (
	"slices"
	"strings"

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
