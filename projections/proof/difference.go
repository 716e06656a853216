package proof

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"larpledger/events"
	"larpledger/projections/text"
	"larpledger/projections/view"
)

// A Difference is one fact that a history and the ledger do not share.
type Difference struct {
	Entry           events.Seq // 0 for the game or the sheet
	Kind            view.Kind  // the entry's, if it is a kind that exists
	Field           string     // such as contest.played.winner; "" if only one side has the entry
	History, Ledger string     // each side's value as JSON, or large, or "" if it is missing
	Struck          bool       // one of the two values has struck words, so both are left out
}

// large stands for an entry, an object or a list. None is spelled out, because its sentences may have struck words.
const large = "something"

// Text says in words where the difference is, and what it is.
func (d Difference) Text() text.Text {
	entry := text.Say("entry %d", d.Entry) + text.If(d.Kind != "", " ("+text.Plain(strings.ReplaceAll(string(d.Kind), "_", " "))+")")
	switch {
	case d.Field == "" && d.Ledger == "":
		return text.Say("The history has %s, and the ledger does not.", entry)
	case d.Field == "":
		return text.Say("The ledger has %s, and the history does not.", entry)
	}
	where := "In " + entry
	if d.Entry == 0 {
		where = "Outside the entries"
	}
	switch what := text.Name(fmt.Sprintf("%.120s", d.subject())); {
	case d.Struck:
		return text.Say("%s, the two differ in %s. Those words have been struck, so they are not shown.", where, what)
	case d.inProof():
		return text.Say("%s, the two differ in %s.", where, what)
	default:
		return text.Say("%s, the history gives %s as %s, and the ledger gives %s.", where, what, inWords(d.History), inWords(d.Ledger))
	}
}

// fieldWords names the fields whose own names would mean little to a reader. A field that is named "" adds nothing.
var fieldWords = map[string]string{
	"after": "sheet afterwards", "played": "result as played", "effective": "result as it stands", "actor": "one who acted",
	"by": "sender", "head": "last line", "receipt": "receipt", "seq": "", "hash": "", "id": "", "text": "words", "to": "recipient",
	"recorded_at": "time of recording", "occurred_at": "time", "ruled_at": "time of the ruling", "closed_at": "closing time", "made_at": "time",
	"power": "power card", "powers": "power cards", "rounds": "cards drawn", "in_force": "ruling in force", "target": "entry concerned",
	"decided_by": "way of deciding", "source": "source of the draw", "uses_left": "number of uses left", "absorbed": "damage absorbed",
	"void": "cancellation", "commitment": "fingerprint of the seed", "nonce": "phone's part in the draw",
}

// subject names d's field by the last two parts of its path, as in "the question of the dispute".
func (d Difference) subject() string {
	var nouns []string
	for _, name := range slices.Backward(strings.Split(d.Field, ".")) {
		noun, named := fieldWords[name]
		if !named {
			noun = strings.ReplaceAll(name, "_", " ")
		}
		if noun != "" && len(nouns) < 2 {
			nouns = append(nouns, "the "+noun)
		}
	}
	return cmp.Or(strings.Join(nouns, " of "), "its number")
}

// inProof reports whether the difference is in a receipt or a hash, whose digits tell a reader nothing.
func (d Difference) inProof() bool {
	return slices.ContainsFunc(strings.Split(d.Field, "."), func(name string) bool {
		return name == "receipt" || name == "head" || name == "commitment" || name == "seed" || name == "nonce"
	})
}

var valueWords = map[string]text.Text{"": "nothing", "true": "yes", "false": "no", `"actor"`: "the one who acted", `"opponent"`: "the opponent"}

func inWords(value string) text.Text {
	var words string
	if json.Unmarshal([]byte(value), &words) == nil && valueWords[value] == "" {
		return text.Quote(fmt.Sprintf("%.120s", words))
	}
	return cmp.Or(valueWords[value], text.Name(fmt.Sprintf("%.120s", value)))
}

// hideStruck returns d without its values, if either value contains any of the struck words.
func (d Difference) hideStruck(struck []string) Difference {
	for _, value := range []string{d.History, d.Ledger} {
		var words string
		_ = json.Unmarshal([]byte(value), &words) // a value that is not a string has no words
		if slices.ContainsFunc(struck, func(s string) bool { return strings.Contains(" "+words+" ", " "+s+" ") }) {
			return Difference{Entry: d.Entry, Kind: d.Kind, Field: d.Field, Struck: true}
		}
	}
	return d
}

// rank orders differences by how much they explain. Those in the sheet, the game and the receipts follow from the others.
func (d Difference) rank() int {
	switch {
	case d.inProof():
		return 2
	case d.Entry == 0:
		return 1
	}
	return 0
}
