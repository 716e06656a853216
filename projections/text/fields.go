package text

import (
	"cmp"
	"strings"

	"larpledger/rules/sop"
)

// playersFields names the fields that a player's pages send.
//
// TRANSLATORS: The name of a form's field, with no article.
var playersFields = map[string]Message{
	"action":      "field|action",
	"against":     "field|other side",
	"ago":         "field|number of minutes",
	"amount":      "field|amount",
	"answer":      "field|answer",
	"as":          "field|name to act as",
	"attribute":   "field|attribute",
	"attributes":  "field|attributes",
	"badge":       "field|badge",
	"badge_code":  "field|badge’s code",
	"card":        "field|card",
	"cards":       "field|cards",
	"care":        "field|care",
	"cause":       "field|cause",
	"character":   "field|character",
	"code":        "field|code",
	"coins":       "field|coins",
	"contests":    "field|contests",
	"damage":      "field|damage",
	"entries":     "field|entries",
	"move":        "field|move",
	"obstacle":    "field|obstacle",
	"occurred_at": "field|time",
	"opponent":    "field|opponent",
	"pin":         "field|PIN",
	"place":       "field|place",
	"power":       "field|power card",
	"question":    "field|question",
	"shown_to":    "field|list of who saw it",
	"target":      "field|entry",
	"text":        "field|text",
	"their-cards": "field|other side’s cards",
	"to":          "field|recipient",
	"trait":       "field|Trait",
	"weapon":      "field|weapon",
}

// staffFields has the other fields whose names are not already what people call them.
var staffFields = map[string]string{
	"absorbs":                "damage absorbed",
	"as_of":                  "seq to turn back to",
	"at":                     "time",
	"ends_at":                "end",
	"healing.day_length":     "length of a day",
	"healing.first_tick_at":  "next daily healing",
	"healing.mode":           "timing of daily healing",
	"house_rules.attributes": "house rule on attributes",
	"house_rules.totals":     "house rule on totals",
	"ruleset":                "rule set",
	"starts_at":              "start",
	"success":                "text for a winner",
	"supersedes":             "ruling to replace",
	"timezone":               "time zone",
	"traits":                 "Traits",
	"tries":                  "number of tries",
	"uses":                   "number of uses",
}

var pluralFields = map[string]bool{"attributes": true, "cards": true, "coins": true, "notes": true, "their-cards": true, "traits": true}

// FieldInWords says what people call a command's field, such as "the opponent’s power
// card" for opponent.power. It can be used as [Voice.Field].
func FieldInWords(name string) (words Text, plural bool) {
	switch outer, inner, nested := strings.Cut(name, "."); {
	case !nested || staffFields[name] != "":
		return theField(name), pluralFields[name]
	case outer == "traits":
		return "the Trait " + Name(inner), false
	case outer == "attributes":
		if a := sop.Rulebook.Attribute(sop.Attribute(inner)); !a.Own {
			return Attribute(a), false
		}
		return Capital(Plain(inner)), false
	case inner == "character":
		return theField(outer), false
	case outer == "actor":
		// TRANSLATORS: A field on the side of whoever starts a contest. As in "the {field}", use no article.
		return Tell("in a refusal|the actor’s {field}", With("field", noun(inner))), pluralFields[inner]
	case outer == "opponent":
		return Tell("in a refusal|the opponent’s {field}", With("field", noun(inner))), pluralFields[inner]
	default:
		return "the " + noun(outer) + "’s " + noun(inner), pluralFields[inner]
	}
}

func theField(name string) Text {
	// TRANSLATORS: How a refusal names a field of any gender or number. Use quotation marks, and no article.
	return Tell("in a refusal|the {field}", With("field", noun(name)))
}

func noun(field string) Text {
	return cmp.Or(Tell(playersFields[field]), Plain(staffFields[field]), Plain(strings.ReplaceAll(field, "_", " ")))
}
