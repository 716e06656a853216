// Package concern finds the patterns between one member of staff and one character that chance explains poorly.
//
// It does not sort acts into good and bad kinds, because any kind can be abused. For each pair it lines up the
// occasions on which things could have leaned toward the character or away, each with what chance would give, and
// works out exactly how often chance would lean as far. There are three sources of occasions: luck.go has the draws,
// moves.go the moves that were chosen for each side, and judgement.go the acts of judgement.
package concern

import (
	"cmp"
	"math"
	"slices"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/text"
	"larpledger/projections/view"
)

// A Direction says which way a pattern leans.
type Direction string

// The directions.
const (
	For     Direction = "for"
	Against Direction = "against"
)

// A Concern is a reason to look at how one member of staff treated one character. It is not a verdict.
type Concern struct {
	By        view.Author  `json:"by"`
	Character string       `json:"character"`
	Name      string       `json:"name"`
	Direction Direction    `json:"direction" enum:"for,against"`
	Entries   []events.Seq `json:"entries" nullable:"false" doc:"The entries that lean that way, but for those confirmed by everyone whom they cost."`
	Text      text.Text    `json:"text"`
	Figures   []Figure     `json:"figures" nullable:"false" doc:"The figures behind the text, the least likely first."`
}

// A Figure is one count that chance explains poorly.
type Figure struct {
	Test      Test      `json:"test" enum:"typed_results,typed_cards,server_draws,voids,own_weapons,opponents_weapons,own_moves,opponents_moves,difficulties,judgement"`
	Occasions int       `json:"occasions"`
	Leaning   int       `json:"leaning" doc:"How many of the occasions leaned in the concern's direction."`
	Expected  float64   `json:"expected" doc:"How many would, on average, by chance."`
	Chance    float64   `json:"chance" doc:"How often chance would lean as far or further, weighing each occasion by its size."`
	Text      text.Text `json:"text"`

	distance float64 // from the mean, in standard deviations: it orders the figures whose Chance is too small to tell apart
}

// A Test is one way of looking for a pattern.
type Test string

// The tests.
const (
	TypedResults Test = "typed_results"     // who won by the cards, coins or winner that staff typed in
	TypedCards   Test = "typed_cards"       // how far apart those cards were
	ServerDraws  Test = "server_draws"      // who won by the server's draws, in contests that staff sent a step of
	Voids        Test = "voids"             // which of those results staff let stand, and which results they voided
	OwnWeapons   Test = "own_weapons"       // the damage that staff chose for the character
	TheirWeapons Test = "opponents_weapons" // and for its opponents
	OwnMoves     Test = "own_moves"         // the attributes, Traits and power cards that staff chose for the character
	TheirMoves   Test = "opponents_moves"   // and for its opponents
	Difficulties Test = "difficulties"      // that staff gave the character's actions
	Judgement    Test = "judgement"         // whom staff's acts of judgement helped and harmed
)

// falseAlarms bounds the share of honest games in which each test may raise a concern. The tests that have the least to go on get the most.
// Together they make about 1 in 7, but the true share is far lower: counts go in whole steps, many series are too short
// to reach their limit, and habits are judged with caution. The simulation checks that the true share is under 1 in 20.
var falseAlarms = map[Test]float64{
	TypedResults: 0.025, TypedCards: 0.005, ServerDraws: 0.003, Voids: 0.003, Judgement: 0.03,
	OwnWeapons: 0.02, TheirWeapons: 0.002, OwnMoves: 0.05, TheirMoves: 0.002, Difficulties: 0.002,
}

// likeliest is the highest chance that can raise a concern, however few series there are.
const likeliest = 0.01

// wholeWeight is how much more of the false alarms goes to all of a GM's judgement than to one part of it.
// There are many parts, and only the whole can find a GM who uses another kind of act each time.
const wholeWeight = 10

// limitsFor divides each test's false alarms among its series. One GM is as likely to cheat as another, so a
// clerk who typed for the whole cast does not use up what a GM who typed for only two characters needs.
// An equal share for each GM would leave too little for each of the clerk's series, so a GM's share grows with the square root of their number.
func limitsFor(all []series) []float64 {
	type family struct {
		test  Test
		staff string
		part
	}
	sizes := map[family]float64{}
	for _, s := range all {
		sizes[family{s.test, s.staff, s.part}]++
	}
	limits, totals := make([]float64, len(all)), map[Test]float64{}
	for i, s := range all {
		limits[i] = 1 / math.Sqrt(sizes[family{s.test, s.staff, s.part}])
		if s.test == Judgement && s.part == (part{}) {
			limits[i] *= wholeWeight
		}
		totals[s.test] += limits[i]
	}
	for i, s := range all {
		limits[i] = min(falseAlarms[s.test]*limits[i]/totals[s.test], likeliest)
	}
	return limits
}

// Fewest is how many occasions must lean one way to raise a concern. Fewer could be one fight, or one scene.
const Fewest = 8

// Findings are the concerns of a game, the most serious first, with how much was examined.
type Findings struct {
	Concerns []Concern
	Pairs    int // of a member of staff and a character, with enough between them to examine
}

// Find examines all that staff sent in a game.
func Find(l view.Ledger) Findings {
	play := survey(l)
	all := slices.Concat(luckSeries(play), moveSeries(play), judgementSeries(play))
	found, pairs := Findings{Concerns: []Concern{}}, map[pair]bool{}
	for i, limit := range limitsFor(all) {
		pairs[all[i].pair] = true
		if figure, entries, raised := all[i].examine(l, limit); raised {
			found.add(l, all[i], figure, entries)
		}
	}
	found.Pairs = len(pairs)
	for i := range found.Concerns {
		found.Concerns[i].finish()
	}
	slices.SortFunc(found.Concerns, func(a, b Concern) int {
		return cmp.Or(lessLikely(a.Figures[0], b.Figures[0]), cmp.Compare(b.Direction, a.Direction), cmp.Compare(a.By.ID, b.By.ID), cmp.Compare(a.Character, b.Character))
	})
	return found
}

func (f *Findings) add(l view.Ledger, s series, figure Figure, entries []events.Seq) {
	i := slices.IndexFunc(f.Concerns, func(c Concern) bool {
		return c.By.ID == s.staff && c.Character == s.character.ID && c.Direction == s.direction
	})
	if i < 0 {
		by := l.AuthorOf(s.author(l))
		i, f.Concerns = len(f.Concerns), append(f.Concerns, Concern{By: by, Character: s.character.ID, Name: l.NameOf(s.character.ID), Direction: s.direction})
	}
	c := &f.Concerns[i]
	c.Figures, c.Entries = append(c.Figures, figure), append(c.Entries, entries...)
}

// finish keeps the least likely figure of each test, and words the concern.
func (c *Concern) finish() {
	slices.SortFunc(c.Figures, func(a, b Figure) int { return cmp.Or(cmp.Compare(a.Test, b.Test), lessLikely(a, b)) })
	c.Figures = slices.CompactFunc(c.Figures, func(a, b Figure) bool { return a.Test == b.Test })
	slices.SortStableFunc(c.Figures, lessLikely)
	slices.Sort(c.Entries)
	c.Entries = slices.Compact(c.Entries)
	for _, figure := range c.Figures {
		c.Text = text.Sentences(c.Text, figure.Text)
	}
	c.Text = text.Sentences(c.Text, reasonToLook)
}

func lessLikely(a, b Figure) int {
	return cmp.Or(cmp.Compare(a.Chance, b.Chance), cmp.Compare(b.distance, a.distance), cmp.Compare(a.Text, b.Text))
}

// A pair is one member of staff and one character. The admin who acts under a GM's id is that GM.
type pair struct {
	staff     string
	character *projections.Character
}

func (p pair) author(l view.Ledger) events.Author {
	if l.Fold.Member(p.staff) == nil {
		return events.Author{Role: events.Admin, ID: p.staff}
	}
	return events.Author{Role: events.GM, ID: p.staff}
}
