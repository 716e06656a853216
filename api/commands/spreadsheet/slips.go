package spreadsheet

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"larpledger/events"
	"larpledger/rules"
	"larpledger/rules/flip"
	"larpledger/rules/plain"
	"larpledger/rules/sop"
)

// The columns of a file of slips. [SideColumn] gives those of a contest's sides.
const (
	SlipNumber Column = "Slip"
	When       Column = "When"
	day        Column = "Day" // for a file whose When holds only the time of day
	Difficulty Column = "Difficulty"
	Coins      Column = "Coins"
	Yielded    Column = "Yielded"
	Winner     Column = "Winner"
	Reason     Column = "Reason"
	Patient    Column = "Character"
	Damage     Column = "Damage"
	Healing    Column = "Healing"
	Care       Column = "Care"
	Cause      Column = "Cause"
	Question   Column = "Dispute"
)

// SideColumn returns the column for one field of a side, such as "weapon", or
// with no field the column that names its character.
func SideColumn(side rules.Side, field string) Column {
	name := "Actor"
	if side == rules.Opponent {
		name = "Opponent"
	}
	return Column(strings.TrimSpace(name + " " + field))
}

// A Slip is one row of slips. Exactly one of Contest, Dispute, Damage, Healing
// and Care is set. Characters are as written: a badge, an id or a name.
type Slip struct {
	Row    int
	Number int
	When   time.Time

	Contest *Contest
	Dispute *Dispute

	Character string
	Damage    *int
	Healing   *int
	Care      sop.Care
	Cause     string
}

// A Contest is a contest as a slip describes it.
type Contest struct {
	Actor, Opponent Side
	Difficulty      int // or 0
	Cards           []sop.Round
	Coins           []flip.Face
	Yielded         bool   // the opponent did
	YieldedCell     string // as written, since 1 is both a yes and a badge
	Winner          string // as written: a character, or a word that [WinningSide] knows
	Reason          string
}

// A Dispute is an argument that a real coin settled: heads for the actor, who raised it.
type Dispute struct {
	Actor, Opponent string // the opponent may be left out
	Question        string
	Coin            flip.Face
}

// A Side is one side of a [Contest].
type Side struct {
	Character string
	Action    string
	Move      string // the name of one of the game's moves
	Attribute sop.Attribute
	Trait     string
	Weapon    sop.Weapon
	Damage    *int
	Power     string // the name of a power card
	Modifier  *int
	Why       string // what the modifier is for
}

// Slips is the rows of a file that have no error, and a report on the file.
type Slips struct {
	Report
	Slips []Slip
}

var (
	sides = []rules.Side{rules.Actor, rules.Opponent}

	slipWords = map[Column]string{
		SlipNumber: "slip fightslip slipno slipnr slipnum slipnumber slipid no nr number",
		When:       "when time datetime dateandtime daytime dayandtime timestamp occurredat",
		day:        "day date",
		Yielded:    "yielded yield yields opponentyields opponentyielded",
		Winner:     "winner won wonby whowon",
		Reason:     "reason why",
		Question:   "dispute question",
		Coins:      "coins coin flips flip",
	}
	sopSlipWords = map[Column]string{
		Patient: "character charactername char patient who",
		Damage:  "damage dmg dam",
		Healing: "healing heal heals healed",
		Care:    "care",
		Cause:   "cause",
	}
	flipSlipWords = map[Column]string{Difficulty: "difficulty diff"}

	sideWords  = map[rules.Side]string{rules.Actor: "actor actors act attacker att", rules.Opponent: "opponent opponents opp defender def"}
	fieldWords = map[string]string{
		"": "name character badge", "action": "action", "attribute": "attribute attr attrib stat", "weapon": "weapon wpn",
		"damage": "damage dmg", "card": "card cards", "power": "power powercard", "trait": "trait",
		"move": "move", "modifier": "modifier mod", "why": "why",
	}

	slipLayouts = map[events.Ruleset]*layout{
		events.SOP: slipLayout(events.SOP, sopSlipWords, sideHeadings("move", "attribute", "weapon", "damage", "card", "power"),
			headings(flipSlipWords, sideHeadings("trait")), SideColumn(rules.Actor, "attribute"), Patient),
		events.Flip: slipLayout(events.Flip, flipSlipWords, sideHeadings("trait"),
			headings(sideHeadings("attribute", "card")), SideColumn(rules.Actor, "trait"), Coins),
	}
)

func slipLayout(ruleset events.Ruleset, words, sideColumns map[Column]string, otherRuleset vocabulary[Column], thisRuleset ...Column) *layout {
	return &layout{
		rows: "slips", maxRows: MaxSlips,
		fields:       slices.Insert(slipsHeader(ruleset), 2, day),
		columns:      headings(slipWords, sideHeadings("", "action", "modifier", "why"), words, sideColumns),
		required:     [][]Column{{SlipNumber}, {When, day}},
		otherRuleset: otherRuleset,
		thisRuleset:  thisRuleset,
	}
}

// sideHeadings returns the keywords for some fields of both sides, such as "attackerweapon".
func sideHeadings(fields ...string) map[Column]string {
	words := map[Column]string{}
	for side, names := range sideWords {
		for _, field := range fields {
			c := SideColumn(side, field)
			if field == "" {
				words[c] = names
			}
			for name := range strings.FieldsSeq(names) {
				for word := range strings.FieldsSeq(fieldWords[field]) {
					words[c] += " " + name + word
				}
			}
		}
	}
	return words
}

var slipTemplates = map[events.Ruleset]struct {
	sideFields []string
	rest       []Column
}{
	events.SOP:  {[]string{"", "action", "move", "attribute", "weapon", "damage", "power", "card", "modifier", "why"}, []Column{Yielded, Winner, Reason, Patient, Damage, Healing, Care, Cause, Question, Coins}},
	events.Flip: {[]string{"", "action", "trait", "modifier", "why"}, []Column{Difficulty, Coins, Yielded, Winner, Reason, Question}},
}

// SlipsTemplate returns an empty file of slips. In a game with its own moves, those take the place of the weapons.
func SlipsTemplate(ruleset events.Ruleset, house sop.House) []byte {
	unused := "move"
	if house.OwnMoves() {
		unused = "weapon"
	}
	return forDownload(slices.DeleteFunc(slipsHeader(ruleset), func(c Column) bool {
		return c == SideColumn(rules.Actor, unused) || c == SideColumn(rules.Opponent, unused)
	}), nil)
}

func slipsHeader(ruleset events.Ruleset) []Column {
	template := slipTemplates[ruleset]
	header := []Column{SlipNumber, When}
	for _, side := range sides {
		for _, field := range template.sideFields {
			header = append(header, SideColumn(side, field))
		}
	}
	return append(header, template.rest...)
}

// ReadSlips reads slips, in the file's order. Its error is as for [ReadRoster].
func ReadSlips(file []byte, ruleset events.Ruleset, house sop.House, span Span, choices ...Choice) (*Slips, error) {
	t, err := readTable(file, slipLayouts[ruleset], choices)
	if err != nil {
		return nil, err
	}
	parseAttribute := attributeParser(house)
	slips := readRows(t, func(r *record) Slip { return readSlip(r, span, parseAttribute) })
	return &Slips{t.Report, slips}, nil
}

func readSlip(r *record, span Span, parseAttribute func(string) (sop.Attribute, error)) Slip {
	s := Slip{Row: r.row, Number: parse(r, SlipNumber, ParseSerial), When: readWhen(r, span)}
	if !r.filled(SlipNumber) {
		r.fail(SlipNumber, "the slip has no number: write the one printed on it, or any that no other slip has")
	}
	switch {
	case r.filled(Question):
		s.Dispute = readDispute(r)
	case r.filled(Patient) || !r.filled(SideColumn(rules.Actor, "")) && contestColumn(r) == "" && r.table.has(Patient):
		s.readHealth(r)
	default:
		s.Contest = readContest(r, parseAttribute)
	}
	return s
}

// midnight is the 00:00 that programs add to a date. It is dropped if another column has the time of day.
var midnight = regexp.MustCompile(`[ T]00?:00(:00(\.0+)?)?Z?$`)

func readWhen(r *record, span Span) time.Time {
	column := When
	if !r.table.has(When) {
		column = day
	}
	date := r.line(day)
	if r.filled(When) {
		date = midnight.ReplaceAllString(date, "")
	}
	moment, err := span.resolve(trim(date+" "+r.line(When)), r.table.date1904)
	if err != nil {
		r.fail(column, "%v", err)
	}
	return moment
}

// contestColumn returns a filled column that only a contest has, or "".
func contestColumn(r *record) Column {
	var found []Column
	for c := range r.texts {
		if _, shared := sopSlipWords[c]; !shared && !slices.Contains([]Column{SlipNumber, When, day, Reason, Yielded}, c) {
			found = append(found, c)
		}
	}
	if len(found) == 0 {
		return ""
	}
	return slices.Min(found)
}

func (s *Slip) readHealth(r *record) {
	s.Character, s.Cause = r.line(Patient), cmp.Or(r.multiline(Cause), r.multiline(Reason))
	s.Damage, s.Healing = parseIfFilled(r, Damage, parseWhole), parseIfFilled(r, Healing, parseWhole)
	s.Care = parse(r, Care, parseCare)
	kinds := slices.DeleteFunc([]Column{Damage, Healing, Care}, func(c Column) bool { return !r.filled(c) })
	switch other := contestColumn(r); {
	case other != "":
		r.fail(other, "a slip is a contest, or one character's damage, healing or care: empty this cell or %s, or make two slips", r.table.Heading(Patient))
	case s.Character == "":
		r.fail(Patient, "the slip names nobody: fill in Actor for a contest, or this cell for damage, healing or care")
	case len(kinds) == 0:
		r.fail(Damage, "the slip does not say what happened to %.60q: fill in Damage, Healing or Care", s.Character)
	case len(kinds) > 1:
		r.fail(kinds[1], "the slip has both %s and %s: make two slips, each with its own number", kinds[0], kinds[1])
	}
}

func readDispute(r *record) *Dispute {
	actor, opponent := SideColumn(rules.Actor, ""), SideColumn(rules.Opponent, "")
	d := &Dispute{Actor: r.line(actor), Opponent: r.line(opponent), Question: r.multiline(Question)}
	for _, c := range slices.Sorted(maps.Keys(r.texts)) {
		unticked := c == Yielded && !parse(r, Yielded, parseYesNo)
		if !unticked && r.filled(c) && !slices.Contains([]Column{SlipNumber, When, day, actor, opponent, Question, Coins}, c) {
			r.fail(c, "a dispute's slip has only its two sides, the question and the coin: empty this cell or %s, or make two slips", r.table.Heading(Question))
			return d
		}
	}
	if d.Actor == "" {
		r.fail(actor, "the dispute has no actor: write the badge, id or name of whoever raised it")
	}
	switch coins := parse(r, Coins, flip.ParseCoins); {
	case !r.filled(Coins):
		r.fail(Coins, "the dispute has no coin: write H if it went the actor's way, or T")
	case len(coins) > 1:
		r.fail(Coins, "a dispute has one coin, not %d: write H if it went the actor's way, or T", len(coins))
	case len(coins) == 1:
		d.Coin = coins[0]
	}
	return d
}

func readContest(r *record, parseAttribute func(string) (sop.Attribute, error)) *Contest {
	c := &Contest{
		Actor:       readSide(r, rules.Actor, parseAttribute),
		Opponent:    readSide(r, rules.Opponent, parseAttribute),
		Difficulty:  parse(r, Difficulty, ParseSerial),
		Cards:       readRounds(r),
		Coins:       parse(r, Coins, flip.ParseCoins),
		Yielded:     parse(r, Yielded, parseYesNo),
		YieldedCell: r.line(Yielded),
		Winner:      r.line(Winner),
		Reason:      cmp.Or(r.multiline(Reason), r.multiline(Cause)),
	}
	if c.Actor.Character == "" {
		r.fail(SideColumn(rules.Actor, ""), "the contest has no actor: write a badge, an id or a name")
	}
	if c.Opponent.Character == "" && !r.filled(Difficulty) {
		r.fail(SideColumn(rules.Opponent, ""), "the contest has no opponent: write a badge, an id or a name")
	}
	if c.Yielded && r.filled(Difficulty) {
		r.fail(Yielded, "a difficulty cannot yield: empty this cell, and name the winner instead")
	}
	for _, column := range []Column{Healing, Care} {
		if r.filled(column) {
			r.fail(column, "a contest has no %s: make that a slip of its own", strings.ToLower(string(column)))
		}
	}
	// Damage on a contest's row is what the loser took, whoever that is.
	if taken := parseIfFilled(r, Damage, parseWhole); taken != nil {
		if c.Actor.Damage != nil || c.Opponent.Damage != nil {
			r.fail(Damage, "the contest's damage is given twice: keep this cell, or what each side deals")
		}
		c.Actor.Damage, c.Opponent.Damage = taken, taken
	}
	return c
}

func readSide(r *record, side rules.Side, parseAttribute func(string) (sop.Attribute, error)) Side {
	return Side{
		Character: r.line(SideColumn(side, "")),
		Action:    r.multiline(SideColumn(side, "action")),
		Attribute: parse(r, SideColumn(side, "attribute"), parseAttribute),
		Trait:     r.line(SideColumn(side, "trait")),
		Weapon:    parse(r, SideColumn(side, "weapon"), parseWeapon),
		Damage:    parseIfFilled(r, SideColumn(side, "damage"), parseWhole),
		Power:     r.line(SideColumn(side, "power")),
		Move:      r.line(SideColumn(side, "move")),
		Modifier:  parseIfFilled(r, SideColumn(side, "modifier"), parseSigned),
		Why:       r.multiline(SideColumn(side, "why")),
	}
}

// parseSigned is [parseWhole] for a number that may have any kind of minus sign.
func parseSigned(text string) (int, error) {
	digits, negative := strings.CutPrefix(strings.ReplaceAll(plain.Key(text), " ", ""), "-")
	n, err := parseWhole(digits)
	switch {
	case err != nil:
		return 0, fmt.Errorf("%.60q is not a modifier: write a whole number, such as +2 or -1", text)
	case negative:
		return -n, nil
	}
	return n, nil
}

func readRounds(r *record) []sop.Round {
	before := len(r.table.Errors)
	actor := parse(r, SideColumn(rules.Actor, "card"), sop.ParseCards)
	opponent := parse(r, SideColumn(rules.Opponent, "card"), sop.ParseCards)
	if len(r.table.Errors) > before {
		return nil
	}
	if len(actor) != len(opponent) {
		r.fail(SideColumn(rules.Opponent, "card"), "the actor has %s and the opponent %d: write one card a round for each", countCards(len(actor)), len(opponent))
		return nil
	}
	var rounds []sop.Round
	for i := range actor {
		rounds = append(rounds, sop.Round{Actor: actor[i], Opponent: opponent[i]})
	}
	return rounds
}

func countCards(n int) string {
	if n == 1 {
		return "1 card"
	}
	return fmt.Sprint(n, " cards")
}
