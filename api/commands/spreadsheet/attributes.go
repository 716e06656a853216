package spreadsheet

import (
	"slices"
	"strings"

	"larpledger/rules/plain"
	"larpledger/rules/sop"
)

// AttributeColumn returns the column of one of a game's attributes, which is headed by the game's name for it.
func AttributeColumn(house sop.House, id sop.Attribute) Column {
	return Column(house.Attribute(id).Name)
}

func attributeColumns(house sop.House) []Column {
	columns := make([]Column, len(house.Attributes))
	for i, a := range house.Attributes {
		columns[i] = Column(a.Name)
	}
	return columns
}

// attributeWords returns the words for a game's attributes: their names and ids, and the short forms of the rulebook's.
// Where two words are alike, the one that is added later counts.
func attributeWords(house sop.House) vocabulary[sop.Attribute] {
	words := vocabulary[sop.Attribute]{}
	for _, a := range sop.Rulebook.Attributes {
		for n := range len(a.ID) {
			words[string(a.ID[:n+1])] = a.ID
		}
	}
	words["wf"] = words["warf"]
	for _, keyOf := range []func(string) string{keyword, plain.Spelling} {
		for _, a := range house.Attributes {
			words[keyOf(string(a.ID))], words[keyOf(a.Name)] = a.ID, a.ID
		}
	}
	delete(words, "")
	return words
}

// attributeParser returns a function that reads a cell which names one of a game's attributes.
func attributeParser(house sop.House) func(string) (sop.Attribute, error) {
	words, names := attributeWords(house), columnNames(attributeColumns(house))
	byKeyword := oneOf(words, "an attribute: write "+strings.Join(names[:len(names)-1], ", ")+" or "+names[len(names)-1])
	return func(text string) (sop.Attribute, error) {
		if id := words[nameKey(text)]; id != "" {
			return id, nil
		}
		return byKeyword(text)
	}
}

// nameKey returns a cell as it is matched with a name that a GM chose. Such a name may have no letters at all.
func nameKey(text string) string {
	if len(text) > 4*maxLineLength {
		return ""
	}
	return plain.Spelling(unescapeFormula(text))
}

// IsRosterHeading reports whether a word could be taken for a column of the roster other than an attribute's, or for [PassOver].
func IsRosterHeading(word string) bool {
	return strings.Trim(word, string(PassOver)+": ") == "" ||
		slices.ContainsFunc([]Column{Name, Player, Badge, ID, Traits, Human, Unlisted, Notes, Powers, Groups, Briefing, Cut},
			func(c Column) bool { return plain.Spelling(string(c)) == plain.Spelling(word) })
}
