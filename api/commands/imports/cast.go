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

// An index finds characters by a key made from their names.
type index map[string][]*projections.Character

func newIndex(game *projections.Game, key func(name string) string) index {
	names := index{}
	for _, c := range game.Characters() {
		k := key(game.Now().Profile(c).Name)
		names[k] = append(names[k], c)
		// An old file may still call it by a name that has been struck since.
		for _, struck := range game.StruckOf(c) {
			if k := key(struck); !slices.Contains(names[k], c) {
				names[k] = append(names[k], c)
			}
		}
	}
	return names
}

// label tells a character from its namesakes.
func label(game *projections.Game, c *projections.Character) string {
	profile := game.Now().Profile(c)
	return fmt.Sprintf("%s (badge %d)", profile.Name, profile.Badge)
}

// A cast finds the characters that slips name.
type cast struct {
	game  *projections.Game
	byKey index
	names map[*projections.Character]plain.Name // filled as they are needed
}

func newCast(game *projections.Game) cast {
	return cast{game, newIndex(game, plain.Key), map[*projections.Character]plain.Name{}}
}

func (c cast) name(character *projections.Character) plain.Name {
	name, known := c.names[character]
	if !known {
		name = plain.NameOf(c.game.Now().Profile(character).Name)
		c.names[character] = name
	}
	return name
}

// candidates returns every character with cell for a badge, an id or a name, or
// failing that those whose names fit it best. Nobody watches a file being read,
// so half a word is not enough.
func (c cast) candidates(cell string) []*projections.Character {
	key := plain.Key(cell)
	found := slices.Clip(c.byKey[key])
	badge, _ := spreadsheet.ParseSerial(cell) // 0, which nobody wears, if it is no number
	if len(found) > 0 && strings.ContainsFunc(cell, unicode.IsLetter) {
		badge = 0 // "Number 6" is a name before it is a badge
	}
	for _, other := range []*projections.Character{c.game.Badge(badge), c.game.Character(key)} {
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
	return plain.Closest(cell, least, c.game.Characters(), c.name)
}
