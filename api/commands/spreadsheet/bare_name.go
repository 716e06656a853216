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

// settleBareName reads a column "Name" as the Player if another column is surely the character's name, and asks
// the GM if a column that would be passed over could be the character's name. A choice that was made for an earlier file settles nothing.
func (t *table) settleBareName(rows []row) {
	bare := t.findColumn(func(c FileColumn) bool { return isBareName(c) || c.Field == Name && c.Recalled })
	if bare == nil || bare.isSettled() {
		return
	}
	player := t.findColumn(func(c FileColumn) bool { return c.Field == Player })
	headedPlayer := player != nil && t.layout.columns[headingKey(player.cell.text)] == Player
	if player != nil && player.isSettled() || headedPlayer && areNames(player.textsIn(rows)) {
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
	for i := range t.Columns {
		c := &t.Columns[i]
		unknown := c.Field == PassOver && t.layout.otherRuleset[headingKey(c.cell.text)] == ""
		open := unknown && !c.Chosen || c != bare && c.Recalled || c == player && !headedPlayer
		byHeading := slices.ContainsFunc(headingWords(c.cell.text), func(word string) bool { return slices.Contains(roleWords, word) })
		if open && (byHeading || areNames(c.textsIn(rows))) {
			bare.Unclear, c.Unclear = true, true
			t.ask(bare.Heading, "either this or %q could be the name for the badge, and real names belong under Player: say which column is which", c.Heading)
		}
	}
	if !bare.Unclear && bare.Remembered == Player {
		bare.Unclear = true
		t.ask(bare.Heading, "in an earlier file this column had real names, which must not go on a badge: say which column is which")
	}
}

func surelyNamesCharacter(c FileColumn) bool {
	key := headingKey(c.cell.text)
	return c.Field == Name && !isBareName(c) && !c.Recalled && (c.Chosen || strings.Contains(key, "name") || strings.Contains(key, "called"))
}

// areNames reports whether most of texts could be names, each unlike the others.
func areNames(texts []string) bool {
	names := map[string]bool{}
	for _, text := range texts {
		if couldBeName(text) {
			names[text] = true
		}
	}
	return 2*len(names) > len(texts)
}

// couldBeName reports whether text has a capital, or a letter of a script without capitals, and is no date, address, yes or no.
func couldBeName(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	_, isYesOrNo := yesOrNo[headingKey(text)]
	return !isYesOrNo && !isDash(text) && !unicode.IsDigit(first) && !strings.Contains(text, "@") && !strings.Contains(text, "://") &&
		strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) && !unicode.IsLower(r) })
}
