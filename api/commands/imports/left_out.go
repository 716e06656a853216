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
func (i Imported) OffersRenames() bool { return offersRenames(i.Created, i.LeftOut) }

func offersRenames(created int, leftOut []string) bool {
	pairs := created * len(leftOut)
	return pairs > 0 && pairs <= maxRenamePairs
}

// suggestRenames warns of each new character whose name may be another spelling, or a correction, of one that is left out.
func (t *Tally) suggestRenames(game *projections.Game, r *remarks) {
	var names []string // among which to look for a typo
	bySpelling := map[string]*projections.Character{}
	for _, id := range slices.Backward(t.LeftOut) {
		name := game.Now().Profile(game.Character(id)).Name
		if bySpelling[plain.Spelling(name)] = game.Character(id); offersRenames(t.Created, t.LeftOut) {
			names = append(names, name)
		}
	}
	for i, row := range t.Characters {
		if row.Outcome != Created {
			continue
		}
		if old := bySpelling[plain.Spelling(cmp.Or(plain.NearMiss(row.Sheet.Name, names), row.Sheet.Name))]; old != nil {
			t.Characters[i].MayBe = old.ID
			r.add(row.Row, spreadsheet.Name, "this is a new character beside %s, whom the file lacks: to rename that one instead, choose it in the preview, or write its id, %s", label(game, old), old.ID)
		}
	}
}
