package imports

import (
	"cmp"
	"slices"

	"larpledger/api/commands/spreadsheet"
	"larpledger/projections"
	"larpledger/rules/plain"
)

// leftOut returns the ids of the characters that no row has matched, other than cut roles.
func (m *matching) leftOut(known projections.Reading) []string {
	ids := []string{}
	for _, c := range m.game.Characters() {
		if m.rows[c] == 0 && known.Knows(c.Created) && !known.Retired(c) {
			ids = append(ids, c.ID)
		}
	}
	return ids
}

// maxRenamePairs bounds the pairs of a new character and one that is left out, which are each compared or offered.
const maxRenamePairs = 10_000

// OffersRenames reports whether an import has characters that are new and others that are left out, and few enough to pair them.
func (i Imported) OffersRenames() bool {
	pairs := i.Created * len(i.LeftOut)
	return pairs > 0 && pairs <= maxRenamePairs
}

// suggestRenames warns of each new character whose name may be another spelling, or a correction, of one that is left out.
func suggestRenames(tally *Imported, game *projections.Game, r *remarks) {
	var names []string // among which to look for a typo
	bySpelling := map[string]*projections.Character{}
	for _, id := range slices.Backward(tally.LeftOut) {
		name := game.Now().Profile(game.Character(id)).Name
		bySpelling[plain.Spelling(name)] = game.Character(id)
		if tally.OffersRenames() {
			names = append(names, name)
		}
	}
	for i, row := range tally.Characters {
		if row.Outcome != Created {
			continue
		}
		if old := bySpelling[plain.Spelling(cmp.Or(plain.NearMiss(row.Sheet.Name, names), row.Sheet.Name))]; old != nil {
			tally.Characters[i].MayBe = old.ID
			r.add(row.Row, spreadsheet.Name, "this row makes a new character, but its name is like that of %s, who is not in the file: to rename that character instead, choose it in the preview, or write its id, %s", label(game, old), old.ID)
		}
	}
}
