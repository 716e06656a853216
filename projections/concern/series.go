package concern

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/text"
	"larpledger/projections/view"
)

// An occasion is one chance that things had to lean toward a character. A higher number leans further.
type occasion struct {
	entries []*projections.Entry // one, but for the rounds of a fight in which a choice was repeated
	could   *spread              // what chance would give
	got     int
	onSlip  bool
}

// threshold returns the least number that leans: the first above the mean.
func (o occasion) threshold() int {
	const rounding = 1e-9
	return int(math.Floor(o.could.mean+rounding)) + 1
}

// A part says which of a test's occasions a series takes, if it does not take all. A pattern in one part must not be hidden by the rest.
type part struct {
	act       view.Act // only one kind of act of judgement
	conscious bool     // and of those, only the healing of characters who were not unconscious
	small     bool     // or only those that were worth little
	highStake bool     // only the contests in which something was at stake
	offSlips  bool     // only the contests that had no paper slip
}

// A series is all the occasions of one test, for one pair in one direction.
type series struct {
	pair
	test      Test
	direction Direction
	part
	distance float64 // of the occasions' total above the mean, in standard deviations
	// occasions is a function because most series are too near the mean to be looked at any further.
	occasions func() []occasion
}

// byPair holds one test's occasions.
type byPair map[pair][]occasion

// bothWays returns two series for each pair that has enough occasions: one as they are given, for the character, and one against.
func (given byPair) bothWays(test Test, of part) (all []series) {
	for _, p := range slices.SortedFunc(maps.Keys(given), byIDs) {
		if len(given[p]) < Fewest {
			continue
		}
		against := func() []occasion {
			turned := slices.Clone(given[p])
			for i, o := range turned {
				turned[i].could, turned[i].got = o.could.negated(), -o.got
			}
			return turned
		}
		var sum lead
		for _, o := range given[p] {
			sum.add(o.got, o.could, 1)
		}
		all = append(all,
			series{p, test, For, of, sum.distance(), func() []occasion { return given[p] }},
			series{p, test, Against, of, -sum.distance(), against})
	}
	return all
}

// withAndWithoutSlips returns the series of all the occasions, and of those that had no slip. A clerk
// who copies hundreds of honest slips could otherwise hide a few contests of their own among them.
func (given byPair) withAndWithoutSlips(test Test) []series {
	offSlips := given.without(1, func(_ pair, o occasion) bool { return o.onSlip })
	return slices.Concat(given.bothWays(test, part{}), offSlips.bothWays(test, part{offSlips: true}))
}

// without leaves out some occasions. It returns only the pairs that have at least fewest to leave out.
func (given byPair) without(fewest int, leftOut func(pair, occasion) bool) byPair {
	narrowed := byPair{}
	for p, occasions := range given {
		drop := func(o occasion) bool { return leftOut(p, o) }
		if !slices.ContainsFunc(occasions, drop) {
			continue
		}
		if kept := slices.DeleteFunc(slices.Clone(occasions), drop); len(occasions)-len(kept) >= fewest {
			narrowed[p] = kept
		}
	}
	return narrowed
}

func byIDs(a, b pair) int {
	return cmp.Or(cmp.Compare(a.staff, b.staff), cmp.Compare(a.character.ID, b.character.ID))
}

// What must be left of a pattern without the occasions that were confirmed by those whom they cost. It
// can be less than raises a concern, since players often confirm a contest without reading it if they won.
const (
	stillUnusual = 0.05
	fewestOpen   = Fewest / 2
)

// examine reports whether chance would lean as far as s less often than limit. If so, it returns the figures and the entries to look at.
//
// Confirmations can only clear. The pattern is first tested on all occasions, because who confirms is not left to chance:
// if winners confirmed more readily than losers, the occasions that were left over would accuse an honest GM.
func (s series) examine(l view.Ledger, limit float64) (figure Figure, entries []events.Seq, raised bool) {
	// The exact sum is slow, and needless for a total near the mean. Even an unbroken run of likely wins, the
	// nearest that a rare total gets, is about the square root of -ln(chance) standard deviations out.
	const margin = 0.9
	if s.distance < margin*math.Sqrt(-math.Log(limit)) {
		return figure, nil, false
	}
	occasions := s.occasions()
	figure = Figure{Test: s.test, Occasions: len(occasions), Chance: chanceOf(occasions), distance: s.distance}
	if figure.Chance >= limit {
		return figure, nil, false
	}
	var open []occasion
	for _, o := range occasions {
		threshold := o.threshold()
		figure.Expected += o.could.atLeast(threshold)
		if o.got >= threshold {
			figure.Leaning++
			if s.vouchedFor(l, o) {
				continue
			}
			for _, e := range o.entries {
				entries = append(entries, e.ID)
			}
		}
		open = append(open, o)
	}
	confirmed := len(occasions) - len(open)
	if figure.Leaning < Fewest || figure.Leaning-confirmed < fewestOpen || confirmed > 0 && chanceOf(open) >= stillUnusual {
		return figure, nil, false
	}
	figure.Text = text.Sentences(s.tell(l, figure), s.alsoCounted(occasions), aside(confirmed, figure.Leaning-confirmed, len(entries)))
	return figure, entries, true
}

// vouchedFor reports whether an occasion that leans costs someone, and everyone whom it costs has confirmed it.
func (s series) vouchedFor(l view.Ledger, o occasion) bool {
	for _, e := range o.entries {
		costs := s.costs(l, e)
		if len(costs) == 0 || slices.ContainsFunc(costs, func(c *projections.Character) bool { return !l.Reading.Vouches(e, c, s.author(l)) }) {
			return false
		}
	}
	return true
}

// costs returns who is worse off for an entry that leans.
func (s series) costs(l view.Ledger, e *projections.Entry) []*projections.Character {
	switch {
	case s.direction == Against:
		return []*projections.Character{s.character}
	case s.test == Judgement:
		return costOf(l.FavoursIn(e))
	}
	return slices.DeleteFunc(slices.Clone(e.Parties), func(c *projections.Character) bool { return c == s.character })
}

// A lead is how far the total of some occasions is above the mean.
type lead struct{ above, variance float64 }

// add counts some occasions that each could have given the same, and together got a total.
func (l *lead) add(total int, could *spread, occasions int) {
	l.above += float64(total) - float64(occasions)*could.mean
	l.variance += float64(occasions) * could.variance
}

// distance returns l in standard deviations.
func (l lead) distance() float64 {
	if l.variance == 0 {
		return 0
	}
	return l.above / math.Sqrt(l.variance)
}

// chanceOf returns how often chance would give the occasions' total or more.
func chanceOf(occasions []occasion) float64 {
	parts, total := make([]*spread, len(occasions)), 0
	for i, o := range occasions {
		parts[i], total = o.could, total+o.got
	}
	const reliable = 1e10 * negligible // well above all that the sum left out
	return max(sumOf(parts).atLeast(total), reliable)
}
