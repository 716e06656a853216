package proof

import (
	"bytes"
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/audit"
	"larpledger/projections/view"
)

// An object is a JSON object whose members are still raw JSON.
type object map[string]jsontext.Value

// A comparison is what was found by walking a history beside the ledger's own version of it.
type comparison struct {
	public      bool                // the ledger is a public copy, which has no notes
	passedOver  map[events.Seq]bool // the history's entries that a public copy cannot confirm
	differences []Difference
	// unconfirmed is set if the two differ in something that an honest history may have otherwise, such as a sentence.
	unconfirmed bool
}

// mostDifferences is how many differences a comparison keeps.
const mostDifferences = 5

// compareWith makes h again from a game, as far as that has been folded, and compares the two.
func (h History) compareWith(game *projections.Game, ledger *audit.Report) *comparison {
	reader := events.Author{Role: events.Player, ID: h.Sheet.ID}
	if h.isStaffCopy() {
		reader = events.Author{Role: events.Auditor}
	}
	v := view.New(game, reader, view.Outside{})
	if h.firstRelease {
		v = v.WithFormerPlayers()
	}
	record, err := v.Record(h.Sheet.ID)
	if err != nil {
		return &comparison{differences: []Difference{{Field: "character", History: strconv.Quote(h.Sheet.ID)}}}
	}
	var fromLedger jsontext.Value
	fromLedger, _ = json.Marshal(record.In(h.language(record))) // marshalling a view cannot fail
	_ = fromLedger.Canonicalize()                               // nor can this, which makes equal entries the same bytes

	c := &comparison{public: ledger.PublicCopy()}
	if ledger.HidesCallers {
		c.passedOver = h.anonymousIn(game)
		c.unconfirmed = len(c.passedOver) > 0
	}
	c.values(entryHeading{}, nil, h.document(), fromLedger)
	slices.SortStableFunc(c.differences, func(a, b Difference) int { return cmp.Compare(a.rank(), b.rank()) })
	c.differences = slices.Clone(c.differences[:min(len(c.differences), mostDifferences)])
	return c
}

func (c *comparison) values(entry entryHeading, path []string, history, ledger jsontext.Value) {
	var ours, theirs object
	var ourItems, theirItems []jsontext.Value
	switch {
	case bytes.Equal(history, ledger), outsideLedger(path, history, ledger):
	case c.cannotConfirm(path, ledger):
		c.unconfirmed = c.unconfirmed || canonical(history) != canonical(ledger)
	case history.Kind() == '{' && ledger.Kind() == '{' && json.Unmarshal(history, &ours) == nil && json.Unmarshal(ledger, &theirs) == nil:
		c.objects(entry, path, ours, theirs)
	case history.Kind() == '[' && ledger.Kind() == '[' && json.Unmarshal(history, &ourItems) == nil && json.Unmarshal(ledger, &theirItems) == nil:
		if slices.Equal(path, []string{"history"}) {
			ourItems, theirItems = c.pairEntries(ourItems, theirItems)
		}
		for i := range max(len(ourItems), len(theirItems)) {
			if ours, theirs := itemAt(ourItems, i), itemAt(theirItems, i); len(path) == 1 {
				c.values(headingOf(theirs), []string{""}, ours, theirs)
			} else {
				c.values(entry, path, ours, theirs)
			}
		}
	case canonical(history) != canonical(ledger):
		c.add(entry, strings.Trim(strings.Join(path, "."), "."), quoted(history), quoted(ledger))
	}
}

func (c *comparison) add(entry entryHeading, field, history, ledger string) {
	if !slices.Contains(view.Kinds(), entry.Kind) {
		entry.Kind = ""
	}
	c.differences = append(c.differences, Difference{Entry: entry.ID, Kind: entry.Kind, Field: field, History: history, Ledger: ledger})
}

func (c *comparison) objects(entry entryHeading, path []string, history, ledger object) {
	names := slices.AppendSeq(slices.Collect(maps.Keys(history)), maps.Keys(ledger))
	slices.Sort(names)
	ownNames := len(path) > 0 && hasOwnNames(path[len(path)-1])
	for _, name := range slices.Compact(names) {
		if _, has := history[name]; has || ownNames || firstReleaseFields[name] && len(path) > 0 || name == "history" {
			c.values(entry, append(slices.Clip(path), name), history[name], ledger[name])
		} else {
			c.unconfirmed = true // a history from an earlier release lacks the fields that came later
		}
	}
}

// pairEntries records the entries that only one of the two histories has, and returns the entries that both have.
func (c *comparison) pairEntries(history, ledger []jsontext.Value) (ours, theirs []jsontext.Value) {
	passedOver := func(item jsontext.Value) bool { return len(c.passedOver) > 0 && c.passedOver[headingOf(item).ID] }
	history, ledger = slices.DeleteFunc(history, passedOver), slices.DeleteFunc(ledger, passedOver)
	headings := func(items []jsontext.Value) map[entryHeading]bool {
		found := map[entryHeading]bool{}
		for _, item := range items {
			found[headingOf(item)] = true
		}
		return found
	}
	inHistory, inLedger := headings(history), headings(ledger)
	for _, item := range history {
		if heading := headingOf(item); inLedger[heading] {
			ours = append(ours, item)
		} else {
			c.add(heading, "", large, "")
		}
	}
	for _, item := range ledger {
		switch heading := headingOf(item); {
		case inHistory[heading]:
			theirs = append(theirs, item)
		case heading.Kind == view.KindNotice: // an earlier release left notices out of histories
			c.unconfirmed = true
		default:
			c.add(heading, "", "", large)
		}
	}
	return ours, theirs
}

// hasOwnNames reports whether a field's members are Traits or attributes. A game may call those anything, and each is a fact.
func hasOwnNames(field string) bool {
	return field == traitsField || field == "attributes" || field == "current" || field == "labels"
}

// fieldAt returns the name at the end of a path, and the name before that.
func fieldAt(path []string) (name, parent string) {
	if len(path) == 0 {
		return "", ""
	}
	return path[len(path)-1], path[max(len(path)-2, 0)]
}

// outsideLedger reports whether a field tells of the download, or of something else that no ledger holds.
func outsideLedger(path []string, history, ledger jsontext.Value) bool {
	switch name, parent := fieldAt(path); {
	case hasOwnNames(parent):
		return false
	case parent == "game" && name == "state":
		return canonical(history) == `"held"` && canonical(ledger) != `"closed"`
	case parent == "game" && name == "started":
		return canonical(history) == "true"
	default:
		return name == "signature" || name == "from_file" || name == "player" || parent == "game" && (name == "key" || name == "fingerprint" || name == "timezone_unknown")
	}
}

// interpreted are the fields that say what a release makes of the ledger's facts: its sentences, and
// how it sums up a review. A history from another release may honestly have other values in them.
var interpreted = []string{
	"text", "as_ruled", "when", "staff_only",
	"reviewed", "outcome", "counts", "heard", "appeal_of", "ruled_by_author", "discretionary", "helped", "harmed",
}

// cannotConfirm reports whether the ledger cannot show that a field of a history is false.
func (c *comparison) cannotConfirm(path []string, ledger jsontext.Value) bool {
	switch name, parent := fieldAt(path); {
	case hasOwnNames(parent):
	case name == "text" && (parent == "power" || parent == "powers" || parent == "finding" || parent == "call" || parent == "obstacle" ||
		parent == "condition" || parent == "conditions"): // someone typed these
	case name == "outcome" && parent == "finding": // and someone chose this
	case slices.Contains(interpreted, name), c.public && (name == "note" || name == "notes"):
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

// quoted returns a value for a [Difference].
func quoted(value jsontext.Value) string {
	written := canonical(value)
	if written != "" && (value.Kind() == '{' || value.Kind() == '[') {
		return large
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
