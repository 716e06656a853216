package proof

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/text"
	"larpledger/projections/view"
)

// A Difference is one fact that a history and the ledger do not share.
type Difference struct {
	Entry           events.Seq // 0 for the game or the sheet
	Field           string     // such as contest.played.winner
	History, Ledger string     // each side's value as JSON, "something" or "an entry" for a larger value, or "" if it is missing
	Struck          bool       // one of the two values has struck words, so both are left out
}

// Text says where the difference is, and what it is.
func (d Difference) Text() text.Text {
	where := text.Plain(d.Field)
	if d.Entry != 0 {
		where = text.Join(", ", text.Say("entry %d", d.Entry), where)
	}
	if d.Struck {
		return text.Say("In %s, the two differ in words that have been struck.", where)
	}
	say := func(value string) text.Text { return cmp.Or(text.Name(fmt.Sprintf("%.120s", value)), "nothing") }
	return text.Say("In %s, the history has %s and the ledger has %s.", where, say(d.History), say(d.Ledger))
}

// hideStruck returns d without its values, if either value contains any of the struck words.
func (d Difference) hideStruck(struck []string) Difference {
	for _, value := range []string{d.History, d.Ledger} {
		var words string
		_ = json.Unmarshal([]byte(value), &words) // a value that is not a string has no words
		if slices.ContainsFunc(struck, func(s string) bool { return strings.Contains(" "+words+" ", " "+s+" ") }) {
			return Difference{Entry: d.Entry, Field: d.Field, Struck: true}
		}
	}
	return d
}

// An object is a JSON object whose members are still raw JSON.
type object map[string]jsontext.Value

// comparison walks a history beside the ledger's own version of it.
type comparison struct {
	public      bool // the ledger is a public copy, which has no notes
	differences []Difference
}

func (h *history) differences(public bool) []Difference {
	if h.fromLedger == nil {
		return []Difference{{Field: "game.head and sheet.id", History: fmt.Sprintf("%q at seq %d", h.Sheet.ID, h.Game.Head.Seq)}}
	}
	c := comparison{public: public}
	c.values(0, nil, h.document, h.fromLedger)
	// List differences in entries first. They explain more than differences in the sheet and the head, which follow from them.
	slices.SortStableFunc(c.differences, func(a, b Difference) int { return cmp.Compare(min(b.Entry, 1), min(a.Entry, 1)) })
	return c.differences
}

func (c *comparison) values(entry events.Seq, path []string, history, ledger jsontext.Value) {
	var ours, theirs object
	var ourItems, theirItems []jsontext.Value
	switch {
	case bytes.Equal(history, ledger), c.ignores(path, history, ledger):
	case history.Kind() == '{' && ledger.Kind() == '{' && json.Unmarshal(history, &ours) == nil && json.Unmarshal(ledger, &theirs) == nil:
		c.objects(entry, path, ours, theirs)
	case history.Kind() == '[' && ledger.Kind() == '[' && json.Unmarshal(history, &ourItems) == nil && json.Unmarshal(ledger, &theirItems) == nil:
		if slices.Equal(path, []string{"history"}) {
			ourItems, theirItems = c.pairEntries(ourItems, theirItems)
		}
		for i := range max(len(ourItems), len(theirItems)) {
			if ours, theirs := itemAt(ourItems, i), itemAt(theirItems, i); len(path) == 1 {
				c.values(idOf(theirs), []string{""}, ours, theirs)
			} else {
				c.values(entry, path, ours, theirs)
			}
		}
	case canonical(history) != canonical(ledger):
		c.differences = append(c.differences, Difference{Entry: entry, Field: strings.Trim(strings.Join(path, "."), "."), History: quoted(history), Ledger: quoted(ledger)})
	}
}

func (c *comparison) objects(entry events.Seq, path []string, history, ledger object) {
	names := slices.AppendSeq(slices.Collect(maps.Keys(history)), maps.Keys(ledger))
	slices.Sort(names)
	ofTraits := len(path) > 0 && path[len(path)-1] == traitsField
	for _, name := range slices.Compact(names) {
		// A history from an earlier release lacks the fields that came later.
		if _, has := history[name]; has || ofTraits || firstReleaseFields[name] && len(path) > 0 || name == "history" {
			c.values(entry, append(slices.Clip(path), name), history[name], ledger[name])
		}
	}
}

// pairEntries records the entries that only one of the two histories has, and returns the entries that both have.
func (c *comparison) pairEntries(history, ledger []jsontext.Value) (ours, theirs []jsontext.Value) {
	ids := func(items []jsontext.Value) map[events.Seq]bool {
		found := map[events.Seq]bool{}
		for _, item := range items {
			found[idOf(item)] = true
		}
		return found
	}
	inHistory, inLedger := ids(history), ids(ledger)
	for _, item := range history {
		if inLedger[idOf(item)] {
			ours = append(ours, item)
		} else {
			c.differences = append(c.differences, Difference{Entry: idOf(item), History: "an entry"})
		}
	}
	for _, item := range ledger {
		if inHistory[idOf(item)] {
			theirs = append(theirs, item)
		} else if heading := headingOf(item); heading.Kind != view.KindNotice { // an earlier release left notices out of histories
			c.differences = append(c.differences, Difference{Entry: heading.ID, Ledger: "an entry"})
		}
	}
	return ours, theirs
}

// ignores reports whether a field is left out of the comparison, because the ledger cannot confirm it.
func (c *comparison) ignores(path []string, history, ledger jsontext.Value) bool {
	if len(path) == 0 {
		return false
	}
	name, parent := path[len(path)-1], path[max(len(path)-2, 0)]
	switch {
	case parent == traitsField: // a Trait may be called anything
	case name == "text" && (parent == "power" || parent == "powers" || parent == "finding" || parent == "call" || parent == "obstacle"): // someone typed these
	case name == "text" || name == "as_ruled" || name == "when" || name == "staff_only": // sentences, which a release may reword
		return true
	case name == "signature" || name == "from_file" || name == "player" || parent == "game" && (name == "key" || name == "fingerprint" || name == "timezone_unknown"): // kept outside the ledger
		return true
	case parent == "game" && name == "state": // state and started depend on the time of the download
		return canonical(history) == `"held"` && canonical(ledger) != `"closed"`
	case parent == "game" && name == "started":
		return canonical(history) == "true"
	case c.public && (name == "note" || name == "notes"):
		return true
	}
	return c.public && ledger.Kind() == '"' && (bytes.Contains(ledger, []byte(projections.Struck)) || bytes.Contains(ledger, []byte(projections.Withheld)))
}

// canonical writes a value so that equal values give the same string. Every empty value gives "".
func canonical(value jsontext.Value) string {
	value = value.Clone()
	if value.Canonicalize() != nil || slices.Contains([]string{"null", "[]", "{}"}, string(value)) {
		return ""
	}
	return string(value)
}

// quoted returns a value for a [Difference]. It does not spell out an object or a list, whose sentences may have struck words.
func quoted(value jsontext.Value) string {
	written := canonical(value)
	if written != "" && (value.Kind() == '{' || value.Kind() == '[') {
		return "something"
	}
	return written
}

func itemAt(items []jsontext.Value, i int) jsontext.Value {
	if i >= len(items) {
		return nil
	}
	return items[i]
}

type entryHeading struct {
	ID   events.Seq `json:"id"`
	Kind view.Kind  `json:"kind"`
}

func headingOf(item jsontext.Value) (heading entryHeading) {
	_ = json.Unmarshal(item, &heading) // an item with no id matches no entry
	return heading
}

func idOf(item jsontext.Value) events.Seq { return headingOf(item).ID }
