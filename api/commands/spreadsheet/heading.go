package spreadsheet

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"larpledger/rules/plain"
)

const maxHeading = 200

var (
	// headingHint is advice to whoever fills in a column: "(1-5)", "(yes/no)".
	headingHint = regexp.MustCompile(`(?i)[(\[] *(\d[^)\]]*|y(es)? */ *no?|optional|required|max)[)\]]`)
	// gridHeading is how a form exports each row of a grid: "Attributes [Strength]".
	gridHeading = regexp.MustCompile(`^([^\[]+)\[([^\[\]]+)\]$`)

	questionWords  = strings.Fields("what whats which is are your you the a of for please enter choose called full attribute attributes stat stats")
	characterWords = strings.Fields("character characters char pc persona role ic")
)

// headingKey returns a heading as a keyword, without any hint in brackets.
func headingKey(heading string) string {
	if len(heading) > maxHeading {
		return ""
	}
	return keyword(strings.ReplaceAll(headingHint.ReplaceAllString(heading, ""), "#", "no"))
}

// headingWords returns the words of a heading, without those that only make it a question.
func headingWords(heading string) []string {
	if len(heading) > maxHeading {
		return nil
	}
	key := strings.ReplaceAll(plain.Key(headingHint.ReplaceAllString(heading, "")), "'", "")
	words := strings.FieldsFunc(key, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return slices.DeleteFunc(words, func(word string) bool { return slices.Contains(questionWords, word) })
}

// column returns the meaning of a heading, or "".
func (l *layout) column(heading string) Column {
	if l.ownNames {
		if c := l.columns[nameKey(heading)]; l.isAttribute(c) {
			return c
		}
	}
	key := headingKey(heading)
	if c := l.columns[strings.TrimRight(key, "0123456789")]; slices.Contains(l.lists, c) {
		return c
	}
	if c := l.columns[key]; c != "" || !l.fromForms || key == "" {
		return c
	}
	if question, item := cutGridHeading(heading); item != "" {
		if c := l.columns[keyword(item)]; l.isAttribute(c) {
			return c
		}
		if l.column(question) == Traits {
			return Traits
		}
	}
	return l.askedFor(headingWords(heading))
}

func (l *layout) isAttribute(c Column) bool { return slices.Contains(l.attributes, c) }

// askedFor returns the column that a form's question asks for, or "".
func (l *layout) askedFor(words []string) Column {
	switch c := l.columns[strings.Join(words, "")]; {
	case c == Name && !mentionsCharacter(words):
		return Player // "What is your name?" asks the player, not the character
	case c == Name, c == Player, c == Traits, l.isAttribute(c) && len(words[0]) > 2:
		return c
	}
	return ""
}

func mentionsCharacter(words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(characterWords, word) })
}

// cutGridHeading splits "Attributes [Strength]" in two. Both parts are empty for any other heading.
func cutGridHeading(heading string) (question, item string) {
	if m := gridHeading.FindStringSubmatch(oneLine(headingHint.ReplaceAllString(heading, ""))); m != nil {
		return m[1], trim(m[2])
	}
	return "", ""
}
