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
	could   spread               // what chance would give
	got     int
	costs   []*projections.Character // who is worse off if the occasion leans
}

// threshold returns the least number that leans: the first above the mean.
func (o occasion) threshold() int {
	const rounding = 1e-9
	return int(math.Floor(o.could.mean+rounding)) + 1
}

// vouchedFor reports whether o costs someone, and everyone whom it costs has confirmed it.
func (o occasion) vouchedFor(r projections.Reading, staff events.Author) bool {
	for _, e := range o.entries {
		if slices.ContainsFunc(o.costs, func(c *projections.Character) bool { return !r.Vouches(e, c, staff) }) {
			return false
		}
	}
	return len(o.costs) > 0
}

// A part says which of a test's occasions a series takes, if it does not take all. A pattern in one part must not be hidden by the rest.
type part struct {
	act       view.Act // only one kind of act of judgement
	highStake bool     // only the contests in which something was at stake
}

// A series is all the occasions of one test, for one pair in one direction.
type series struct {
	pair
	test      Test
	direction Direction
	part
	// occasions is a function because most series of judgement are never looked at, and each is as long as all of a GM's acts.
	occasions func() []occasion
}

// bothWays returns two series for each pair that has enough occasions: one as they are given, for the character, and one against.
func bothWays(test Test, of part, given map[pair][]occasion) (all []series) {
	for _, p := range slices.SortedFunc(maps.Keys(given), byIDs) {
		if len(given[p]) < Fewest {
			continue
		}
		against := func() (turned []occasion) {
			if distanceOf(given[p]) >= 0 {
				return nil
			}
			for _, o := range given[p] {
				turned = append(turned, occasion{o.entries, o.could.negated(), -o.got, []*projections.Character{p.character}})
			}
			return turned
		}
		all = append(all,
			series{pair: p, test: test, part: of, direction: For, occasions: func() []occasion { return given[p] }},
			series{pair: p, test: test, part: of, direction: Against, occasions: against})
	}
	return all
}

func byIDs(a, b pair) int {
	return cmp.Or(cmp.Compare(a.staff, b.staff), cmp.Compare(a.character.ID, b.character.ID))
}

// stillUnusual is how unlikely a pattern must stay without the occasions that were confirmed by those whom they cost.
const stillUnusual = 0.05

// examine reports whether chance would lean as far as s less often than limit. If so, it returns the figures and the entries to look at.
//
// Confirmations can only clear. The pattern is first tested on all occasions, because who confirms is not left to chance:
// if winners confirmed more readily than losers, the occasions that were left over would accuse an honest GM.
func (s series) examine(l view.Ledger, limit float64) (figure Figure, entries []events.Seq, raised bool) {
	occasions, by := s.occasions(), s.author(l)
	figure = Figure{Test: s.test, Occasions: len(occasions), distance: distanceOf(occasions)}
	if figure.Chance, raised = chanceBelow(limit, occasions); !raised {
		return figure, nil, false
	}
	var open []occasion
	for _, o := range occasions {
		threshold := o.threshold()
		figure.Expected += o.could.atLeast(threshold)
		if o.got >= threshold {
			figure.Leaning++
			if o.vouchedFor(l.Reading, by) {
				continue
			}
			for _, e := range o.entries {
				entries = append(entries, e.ID)
			}
		}
		open = append(open, o)
	}
	confirmed := len(occasions) - len(open)
	if figure.Leaning-confirmed < Fewest {
		return figure, nil, false
	}
	if confirmed > 0 {
		if _, raised = chanceBelow(stillUnusual, open); !raised {
			return figure, nil, false
		}
	}
	figure.Text = text.Sentences(s.tell(l, figure), aside(confirmed, figure.Leaning-confirmed, len(entries)))
	return figure, entries, true
}

// distanceOf returns how many standard deviations the occasions' total is above the mean.
func distanceOf(occasions []occasion) float64 {
	above, variance := 0.0, 0.0
	for _, o := range occasions {
		above, variance = above+float64(o.got)-o.could.mean, variance+o.could.variance
	}
	if variance == 0 {
		return 0
	}
	return above / math.Sqrt(variance)
}

// chanceBelow returns how often chance would give the occasions' total or more, if that is less often than limit.
func chanceBelow(limit float64, occasions []occasion) (chance float64, below bool) {
	// The exact sum is slow, and needless for a total near the mean. Even an unbroken run of likely wins, the
	// nearest that a rare total gets, is about the square root of -ln(chance) standard deviations out.
	const margin = 0.9
	if distanceOf(occasions) < margin*math.Sqrt(-math.Log(limit)) {
		return 1, false
	}
	parts, total := make([]spread, len(occasions)), 0
	for i, o := range occasions {
		parts[i], total = o.could, total+o.got
	}
	const reliable = 1e10 * negligible // well above all that the sum left out
	chance = max(sumOf(parts).atLeast(total), reliable)
	return chance, chance < limit
}
