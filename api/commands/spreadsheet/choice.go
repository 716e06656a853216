package spreadsheet

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"larpledger/rules/plain"
)

// PassOver is the field of a column that is not read.
const PassOver Column = "-"

// A Choice says what a column of a file holds, whatever its heading would mean by itself.
type Choice struct {
	Heading string `json:"heading"`
	Field   Column `json:"field"` // a heading of the template, or [PassOver]
	// Remembered marks a choice that was made for an earlier file. This file need not have
	// the heading, and the choice never answers a question about whose names a column holds.
	Remembered bool `json:"remembered,omitzero"`
}

// ErrChoice is wrapped by the error for a choice that could fit no file.
var ErrChoice = errors.New("must be HEADING:FIELD")

// ParseChoices reads choices that are written as HEADING:FIELD. They are checked when a file is read.
func ParseChoices(texts []string) (choices []Choice) {
	for _, text := range texts {
		colon := strings.LastIndex(text, ":") // a heading may have colons of its own
		choices = append(choices, Choice{Heading: text[:max(colon, 0)], Field: Column(strings.TrimSpace(text[colon+1:]))})
	}
	return choices
}

// String is the inverse of [ParseChoices].
func (c Choice) String() string { return c.Heading + ":" + withoutColons(c.Field) }

// choiceKey is the same for two headings that differ only in their case or spacing.
func choiceKey(heading string) string { return plain.Key(oneLine(heading)) }

// with returns a copy of l that follows choices. Of two choices for one heading, the later counts.
func (l layout) with(choices []Choice) (*layout, error) {
	l.chosen = map[string]Choice{}
	for _, choice := range choices {
		field := l.fieldCalled(choice.Field)
		if field == "" && choice.Remembered {
			continue // the game has renamed that attribute since, or dropped it
		}
		if choiceKey(choice.Heading) == "" || field == "" {
			return nil, fmt.Errorf("%w, not %.100q. FIELD is one of %s, or %s to pass the column over", ErrChoice, choice, joinColumns(l.fields), PassOver)
		}
		choice.Field = field
		l.chosen[choiceKey(choice.Heading)] = choice
	}
	return &l, nil
}

// fieldCalled returns the field that a choice names, or "". An attribute also goes by its id.
func (l *layout) fieldCalled(name Column) Column {
	if name == PassOver {
		return PassOver
	}
	key := nameKey(string(name))
	if at := slices.IndexFunc(l.fields, func(field Column) bool { return nameKey(withoutColons(field)) == key }); at >= 0 {
		return l.fields[at]
	}
	if c := l.columns[key]; l.isAttribute(c) {
		return c
	}
	return ""
}

// withoutColons returns a field as a choice spells it, since the choice's last colon ends its heading.
func withoutColons(field Column) string { return strings.ReplaceAll(string(field), ":", "") }

func joinColumns(columns []Column) string { return strings.Join(columnNames(columns), ", ") }

func columnNames(columns []Column) []string {
	names := make([]string, len(columns))
	for i, c := range columns {
		names[i] = string(c)
	}
	return names
}
