package spreadsheet

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A column that is headed only "Name" may hold the players' real names, which must never be printed on a
// badge or stored in the ledger. This file tells when to ask about that.

// roleWords are words in the heading of a column that may hold the characters' names.
var roleWords = slices.Concat(characterWords, strings.Fields(`name called roles part parts plays playing as cast alias aka npc hero
	rolle rollen figur charakter rôle personnage personaje personaggio personagem personage rol roll ruolo rola rooli hahmo karakter postać`))

func isBareName(c FileColumn) bool {
	return c.Field == Name && slices.Contains([]string{"name", "names"}, headingKey(c.cell.text))
}

// settleBareName reads a column "Name" as the Player if another column is surely the
// character's name, and asks if a column that would be passed over could be that.
func (t *table) settleBareName(rows []row) {
	bare := t.findColumn(isBareName)
	// A choice that was made for an earlier file says nothing of this file's other columns.
	if bare == nil || bare.Chosen && !bare.remembered {
		return
	}
	player := t.findColumn(func(c FileColumn) bool { return c.Field == Player })
	if player != nil && (player.Chosen || t.layout.columns[headingKey(player.cell.text)] == Player) {
		return
	}
	if sure := t.findColumn(surelyNamesCharacter); sure != nil && player == nil {
		bare.Field = Player
		t.warn(t.header.number, bare.Heading, "%q was read as the player's real name, because %q has the character's", bare.Heading, sure.Heading)
		return
	}
	if t.findColumn(func(c FileColumn) bool { return c.Field == Name && c.cell.index != bare.cell.index }) != nil {
		return // two columns for one field are asked about in any case
	}
	realNames := bare.textsIn(rows)
	for i := range t.Columns {
		c := &t.Columns[i]
		if c.Chosen || c.Field != PassOver && c != player {
			continue
		}
		byHeading := slices.ContainsFunc(headingWords(c.cell.text), func(word string) bool { return slices.Contains(roleWords, word) })
		if byHeading || areFullNames(realNames) && areNames(c.textsIn(rows), len(realNames)) {
			bare.Unclear, c.Unclear = true, true
			t.ask(bare.Heading, "either this or %q could be the name for the badge, and real names belong under Player: say which column is which", c.Heading)
		}
	}
}

func surelyNamesCharacter(c FileColumn) bool {
	key := headingKey(c.cell.text)
	return c.Field == Name && !isBareName(c) && (c.Chosen || strings.Contains(key, "name") || strings.Contains(key, "called"))
}

// areFullNames reports whether at least half of texts have several words, as people's names do.
func areFullNames(texts []string) bool {
	full := 0
	for _, text := range texts {
		if strings.ContainsFunc(text, unicode.IsSpace) {
			full++
		}
	}
	return full > 0 && 2*full >= len(texts)
}

// areNames reports whether texts give most of some rows a name of its own: a few words, the first and last with a capital.
func areNames(texts []string, rows int) bool {
	const mostWords = 6
	capital := func(word string) bool {
		first, _ := utf8.DecodeRuneInString(word)
		return unicode.IsLetter(first) && !unicode.IsLower(first)
	}
	names := map[string]bool{}
	for _, text := range texts {
		if words := strings.Fields(text); len(words) > 0 && len(words) <= mostWords && capital(words[0]) && capital(words[len(words)-1]) {
			names[text] = true
		}
	}
	return 3*len(names) > 2*rows
}
