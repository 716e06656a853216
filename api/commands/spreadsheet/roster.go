package spreadsheet

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"larpledger/events"
	"larpledger/rules/flip"
	"larpledger/rules/plain"
	"larpledger/rules/sop"
)

// The columns of a roster. Each attribute has one too: see [AttributeColumn].
const (
	Name     Column = "Name"
	Player   Column = "Player"
	Badge    Column = "Badge"
	ID       Column = "Id"
	Traits   Column = "Traits"
	Human    Column = "Human"
	Unlisted Column = "Unlisted"
	Notes    Column = "Notes"
	Powers   Column = "Power cards"
	Groups   Column = "Groups"
	Briefing Column = "Briefing"
	Cut      Column = "Role cut"
)

// A Character is one row of a roster. A field is nil if the file lacks its
// column. An empty cell gives a pointer to the zero value.
type Character struct {
	Row      int
	Name     string
	ID       string // or empty
	Badge    int    // or 0
	Player   *string
	Notes    *string
	Briefing *string
	Groups   *[]string
	Unlisted *bool
	Cut      bool

	Attributes events.SomeAttributes // those that have a column
	Human      *bool                 // nil for an empty cell too
	Powers     *[]Power

	Traits *flip.Traits

	// MayBeHeading marks a row that has only a name, and stands where a heading such as "House Montague" would.
	MayBeHeading bool
}

// A Roster is the rows of a file that have no error, and a report on the file.
type Roster struct {
	Report
	Characters []Character
	// Doubtful has the numbers of the rows that say so little that they could be headings. Those
	// that are more likely to be headings than characters are also marked [Character.MayBeHeading].
	Doubtful map[int]bool
}

var (
	rosterWords = map[Column]string{
		Name:     "name names character charactername charname charactersname char pc pcname namecharacter personaname rolename icname charaktername",
		Player:   "player playername playersname realname playedby nameplayer",
		Badge:    "badge badgeno badgenr badgenum badgenumber",
		ID:       "id characterid charid",
		Unlisted: "unlisted hidden",
		Notes:    "notes note gmnotes staffnotes",
		Groups:   "groups group",
		Briefing: "briefing briefings characterbriefing playerbriefing",
		Cut:      "rolecut",
	}
	sopRosterWords = map[Column]string{Human: "human ishuman", Powers: "powercards powercard powers power"}
	traitWords     = map[Column]string{Traits: "traits trait"}
)

// rosterHeader returns the columns of a game's empty roster.
func rosterHeader(ruleset events.Ruleset, house sop.House) []Column {
	if ruleset == events.Flip {
		return []Column{Name, Player, Badge, ID, Traits, Unlisted, Notes, Groups, Briefing}
	}
	return slices.Concat([]Column{Name, Player, Badge, ID}, attributeColumns(house), []Column{Human, Unlisted, Notes, Powers, Groups, Briefing})
}

func rosterLayout(ruleset events.Ruleset, house sop.House) *layout {
	l := &layout{
		rows: "characters", maxRows: MaxCharacters,
		fields:   append(rosterHeader(ruleset, house), Cut),
		lists:    []Column{Traits, Powers, Groups},
		required: [][]Column{{Name}},

		fromForms: true,
	}
	attributes := vocabulary[Column]{}
	for word, id := range attributeWords(house) {
		attributes[word] = AttributeColumn(house, id)
	}
	if ruleset == events.Flip {
		l.columns, l.thisRuleset, l.otherRuleset = headings(rosterWords, traitWords), []Column{Traits}, attributes
		return l
	}
	l.attributes, l.ownNames = attributeColumns(house), slices.ContainsFunc(house.Attributes, func(a sop.Named) bool { return a.Own })
	l.columns, l.thisRuleset, l.otherRuleset = headings(rosterWords, sopRosterWords), slices.Sorted(slices.Values(l.attributes)), headings(traitWords)
	maps.Copy(l.columns, attributes) // in a game that has an attribute Power, that word no longer stands for the power cards
	return l
}

// headings joins groups of columns, each with the keywords that can head it, into one vocabulary.
func headings(groups ...map[Column]string) vocabulary[Column] {
	all := vocabulary[Column]{}
	for _, words := range groups {
		maps.Copy(all, newVocabulary(words))
	}
	return all
}

// ReadRoster reads a roster. Its error is for a file that cannot be read at
// all, and is a [RowError] where a row is to blame.
func ReadRoster(file []byte, ruleset events.Ruleset, house sop.House, choices ...Choice) (*Roster, error) {
	t, err := readTable(file, rosterLayout(ruleset, house), choices)
	if err != nil {
		return nil, err
	}
	characters := readRows(t, func(r *record) Character { return readCharacter(r, house) })
	if last := len(characters) - 1; last > 0 && isTotal(characters[last]) {
		t.warn(characters[last].Row, t.Heading(Name), "the row looks like a sum, and was passed over: if it is a character, give it an Id")
		characters, t.Rows = characters[:last], t.Rows-1
	}
	doubtful, headings := t.possibleHeadings()
	var cards, traits int
	for i, c := range characters {
		characters[i].MayBeHeading = headings[c.Row]
		cards, traits = cards+len(*cmp.Or(c.Powers, new([]Power))), traits+len(*cmp.Or(c.Traits, new(flip.Traits)))
	}
	if cards > maxCards || traits > maxTraits {
		return nil, fmt.Errorf("%w: a roster can have %d power cards, or %d Traits; split it in parts", ErrTooLarge, maxCards, maxTraits)
	}
	return &Roster{t.Report, characters, doubtful}, nil
}

func isTotal(c Character) bool {
	return c.ID == "" && slices.Contains([]string{"total", "totals", "grandtotal", "sum"}, keyword(c.Name))
}

func readCharacter(r *record, house sop.House) Character {
	c := Character{
		Row:        r.row,
		Name:       r.line(Name),
		ID:         plain.Key(r.line(ID)),
		Badge:      parse(r, Badge, ParseSerial),
		Player:     ifHasColumn(r, Player, r.line(Player)),
		Notes:      ifHasColumn(r, Notes, r.multiline(Notes)),
		Briefing:   ifHasColumn(r, Briefing, r.multiline(Briefing)),
		Groups:     ifHasColumn(r, Groups, parse(r, Groups, ParseGroups)),
		Unlisted:   ifHasColumn(r, Unlisted, parse(r, Unlisted, parseYesNo)),
		Cut:        parse(r, Cut, parseYesNo),
		Attributes: readAttributes(r, house),
		Human:      parseIfFilled(r, Human, parseYesNo),
		Powers:     ifHasColumn(r, Powers, parse(r, Powers, parsePowers)),
		Traits:     ifHasColumn(r, Traits, parse(r, Traits, ParseTraits)),
	}
	if c.Name == "" {
		r.fail(Name, "the character has no name: write the one to print on the badge, which is never the player's, or remove the row")
	}
	return c
}

func readAttributes(r *record, house sop.House) events.SomeAttributes {
	values := map[sop.Attribute]int{}
	for _, a := range house.Attributes {
		c := Column(a.Name)
		if !r.table.has(c) {
			continue
		}
		if !r.filled(c) {
			r.warn(c, "the %s of %.60q is empty, and counts as 0", c, r.line(Name))
		}
		values[a.ID] = parse(r, c, parseWhole)
	}
	return *events.SomeAttributesOf(maps.All(values))
}

// WriteRoster returns a file that [ReadRoster] reads as the same characters.
// With no characters, it is the template. It has the column [Cut] only if a role is cut.
func WriteRoster(ruleset events.Ruleset, house sop.House, characters []Character) []byte {
	header := rosterHeader(ruleset, house)
	if slices.ContainsFunc(characters, func(c Character) bool { return c.Cut }) {
		header = append(header, Cut)
	}
	rows := make([][]string, len(characters))
	for i, c := range characters {
		cells := c.cells()
		for id, value := range c.Attributes.All() {
			cells[AttributeColumn(house, id)] = strconv.Itoa(value)
		}
		for _, column := range header {
			rows[i] = append(rows[i], cells[column])
		}
	}
	return forDownload(header, rows)
}

func (c *Character) cells() map[Column]string {
	text := func(s string) string { return s }
	return map[Column]string{
		Name:     c.Name,
		Player:   format(c.Player, text),
		Badge:    strconv.Itoa(c.Badge),
		ID:       c.ID,
		Traits:   format(c.Traits, FormatTraits),
		Human:    format(c.Human, formatYesNo),
		Unlisted: format(c.Unlisted, formatYesNo),
		Cut:      formatYesNo(c.Cut),
		Notes:    format(c.Notes, text),
		Briefing: format(c.Briefing, text),
		Groups:   format(c.Groups, FormatGroups),
		Powers:   format(c.Powers, formatPowers),
	}
}

func format[T any](value *T, write func(T) string) string {
	if value == nil {
		return ""
	}
	return write(*value)
}

func formatYesNo(yes bool) string {
	if yes {
		return "yes"
	}
	return "no"
}

// forDownload returns CSV for a person to open in a spreadsheet.
func forDownload(header []Column, rows [][]string) []byte {
	return slices.Concat([]byte(ByteOrderMark), CSV(columnNames(header)), CSV(rows...))
}
