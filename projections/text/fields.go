package text

import (
	"cmp"
	"strings"
)

// fieldWords has the fields whose names are not already what people call them.
var fieldWords = map[string]string{
	"against":                "other side",
	"as":                     "name to act as",
	"as_of":                  "seq to turn back to",
	"at":                     "time",
	"ends_at":                "end",
	"healing.day_length":     "length of a day",
	"healing.first_tick_at":  "next tick",
	"healing.mode":           "way that ticks fall",
	"house_rules.attributes": "house rule on attributes",
	"house_rules.totals":     "house rule on totals",
	"badge_code":             "badge’s code",
	"success":                "text for a winner",
	"uses":                   "number of uses",
	"tries":                  "number of tries",
	"absorbs":                "damage absorbed",
	"occurred_at":            "time",
	"pin":                    "PIN",
	"power":                  "power card",
	"ruleset":                "rule set",
	"shown_to":               "list of who saw it",
	"starts_at":              "start",
	"supersedes":             "ruling to replace",
	"target":                 "entry",
	"their-cards":            "other side’s cards",
	"timezone":               "time zone",
	"to":                     "recipient",
	"trait":                  "Trait",
	"traits":                 "Traits",
}

var pluralFields = map[string]bool{"attributes": true, "cards": true, "coins": true, "notes": true, "their-cards": true, "traits": true}

// FieldInWords says what people call a command's field, such as "the opponent’s power
// card" for opponent.power. It can be used as [Voice.Field].
func FieldInWords(name string) (words Text, plural bool) {
	english, plural := fieldInEnglish(name)
	return Plain(english), plural
}

func fieldInEnglish(name string) (words string, plural bool) {
	switch outer, inner, nested := strings.Cut(name, "."); {
	case !nested || fieldWords[name] != "":
		return "the " + noun(name), pluralFields[name]
	case outer == "traits":
		return "the Trait " + inner, false
	case outer == "attributes":
		return Capitalised(inner), false
	case inner == "character":
		return "the " + noun(outer), false
	default:
		return "the " + noun(outer) + "’s " + noun(inner), pluralFields[inner]
	}
}

func noun(field string) string { return cmp.Or(fieldWords[field], strings.ReplaceAll(field, "_", " ")) }

// Capitalised returns words with a capital first letter, to start a sentence. It handles only the letters a to z.
func Capitalised(words string) string {
	if words == "" || words[0] < 'a' || words[0] > 'z' {
		return words
	}
	return strings.ToUpper(words[:1]) + words[1:]
}

// Verbs for after a field's name.
const (
	Is  Text = "is"
	Has Text = "has"
)
