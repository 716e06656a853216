package imports

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"larpledger/api/commands/spreadsheet"
	"larpledger/projections"
	"larpledger/rules/plain"
)

// A nameIndex finds characters by a key made from their names.
type nameIndex map[string][]*projections.Character

func newNameIndex(game *projections.Game, key func(name string) string) nameIndex {
	names := nameIndex{}
	for _, c := range game.Characters() {
		k := key(game.Now().Profile(c).Name)
		names[k] = append(names[k], c)
		// An old file may still call the character by a name that has been struck since.
		for _, struck := range game.StruckOf(c) {
			if k := key(struck); !slices.Contains(names[k], c) {
				names[k] = append(names[k], c)
			}
		}
	}
	return names
}

// label returns a character's name and badge, since two characters can share a name.
func label(game *projections.Game, c *projections.Character) string {
	profile := game.Now().Profile(c)
	return fmt.Sprintf("%s (badge %d)", profile.Name, profile.Badge)
}

// A characterFinder finds the characters that slips name.
type characterFinder struct {
	game                      *projections.Game
	byKey, bySpelling, byWord nameIndex
	prepared                  map[string]plain.Name // filled as they are needed
}

func newCharacterFinder(game *projections.Game) characterFinder {
	f := characterFinder{game, newNameIndex(game, plain.Key), nameIndex{}, nameIndex{}, map[string]plain.Name{}}
	for _, c := range game.Characters() {
		spelling := plain.Spelling(game.Now().Profile(c).Name)
		f.bySpelling[spelling] = append(f.bySpelling[spelling], c)
		for _, word := range f.name(c).Words() {
			f.byWord[word] = append(f.byWord[word], c)
		}
	}
	return f
}

// prepare is [plain.NameOf] for a name that is compared with many cells.
func (f characterFinder) prepare(text string) plain.Name {
	name, known := f.prepared[text]
	if !known {
		name = plain.NameOf(text)
		f.prepared[text] = name
	}
	return name
}

func (f characterFinder) name(character *projections.Character) plain.Name {
	return f.prepare(f.game.Now().Profile(character).Name)
}

// candidates returns every character whose badge, id or name is the text of a cell. If there
// is none, it returns the characters whose names fit best by whole words. A part of a word is
// not enough, because nobody checks each match as a file is read.
func (f characterFinder) candidates(cell string) []*projections.Character {
	key := plain.Key(cell)
	found := slices.Clip(f.byKey[key])
	badge, _ := spreadsheet.ParseSerial(cell) // 0 if the cell is not a number, and no badge is 0
	if len(found) > 0 && strings.ContainsFunc(cell, unicode.IsLetter) {
		badge = 0 // "Number 6" is a name, if a character has that name
	}
	for _, other := range []*projections.Character{f.game.Badge(badge), f.game.Character(key)} {
		if other != nil && !slices.Contains(found, other) {
			found = append(found, other)
		}
	}
	if len(found) > 0 {
		return found
	}
	alike, words := f.bySpelling[plain.Spelling(cell)], plain.NameOf(cell).Words()
	if len(alike) > 0 || badge != 0 || len(words) == 0 { // badge 7 is not Guard 7
		return slices.Clip(alike)
	}
	rarest := slices.MinFunc(words, func(a, b string) int { return cmp.Compare(len(f.byWord[a]), len(f.byWord[b])) })
	return plain.Closest(cell, plain.Words, f.byWord[rarest], f.name)
}
