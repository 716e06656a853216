package imports

import (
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
	game  *projections.Game
	byKey nameIndex
	names map[*projections.Character]plain.Name // filled as they are needed
}

func newCharacterFinder(game *projections.Game) characterFinder {
	return characterFinder{game, newNameIndex(game, plain.Key), map[*projections.Character]plain.Name{}}
}

func (f characterFinder) name(character *projections.Character) plain.Name {
	name, known := f.names[character]
	if !known {
		name = plain.NameOf(f.game.Now().Profile(character).Name)
		f.names[character] = name
	}
	return name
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
	least := plain.Words
	if badge != 0 {
		least = plain.Alike // badge 7 is not Guard 7
	}
	return plain.Closest(cell, least, f.game.Characters(), f.name)
}
