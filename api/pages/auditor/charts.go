package auditor

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"larpledger/events"
	"larpledger/projections/report"
	"larpledger/projections/text"
	"larpledger/projections/view"
	"larpledger/rules/sop"
)

// A healthChart is the points that a character has left, over the game.
type healthChart struct {
	Axis   timeAxis
	Levels []level
	Line   string // a path in 100 by 100
	Marks  []mark
	Steps  []step // the corners of the line, for its table
}

type step struct {
	At             events.Time
	Entry          events.Seq // 0 for the start
	What           text.Text
	Left, Capacity int
}

// A mark is the rulings on one entry, drawn where that entry is.
type mark struct {
	X, Y    percent
	Number  int
	Lift    int // in pixels, to clear the mark before it
	Stands  bool
	Rulings []view.Ruling
}

func stepOf(entry view.Header, s view.Sheet) step {
	capacity := sop.Unhurt(sop.Attributes(s.Attributes)).Capacity()
	return step{entry.OccurredAt, entry.ID, entry.Text, capacity - s.Damage, capacity}
}

func chartHealth(axis timeAxis, first view.Sheet, history []view.Moment, rulings []view.Ruling) *healthChart {
	all := []step{stepOf(view.Header{OccurredAt: axis.From}, first)}
	for _, m := range history {
		all = append(all, stepOf(m.Header, m.After))
	}
	top := slices.MaxFunc(all, func(a, b step) int { return cmp.Compare(a.Capacity, b.Capacity) }).Capacity
	y := func(s step) percent { return share(top-s.Left, top) }
	c := &healthChart{Axis: axis, Levels: levelsUpTo(top)}

	rulingsOn := map[events.Seq][]view.Ruling{}
	for _, ruling := range rulings {
		entry := cmp.Or(ruling.Target, ruling.ID) // an adjust is an entry of its own
		rulingsOn[entry] = append(rulingsOn[entry], ruling)
	}
	for _, s := range all {
		if rulings := rulingsOn[s.Entry]; len(rulings) > 0 {
			c.addMark(mark{X: axis.x(s.At), Y: y(s), Rulings: rulings})
		}
	}
	c.Steps = slices.CompactFunc(all, func(a, b step) bool { return a.Left == b.Left && a.Capacity == b.Capacity })
	var line strings.Builder
	fmt.Fprintf(&line, "M0 %g", y(c.Steps[0]))
	for _, s := range c.Steps[1:] {
		fmt.Fprintf(&line, "H%gV%g", axis.x(s.At), y(s))
	}
	c.Line = line.String() + "H100"
	return c
}

func (c *healthChart) addMark(m mark) {
	const crowded, lift, rows = 8, 22, 2
	m.Number = len(c.Marks) + 1
	m.Stands = slices.ContainsFunc(m.Rulings, func(r view.Ruling) bool { return r.Stands && r.Kind != view.Act(events.Revoke) })
	if n := len(c.Marks); n > 0 && m.X-c.Marks[n-1].X < crowded {
		m.Lift = (c.Marks[n-1].Lift + lift) % (rows * lift)
	}
	c.Marks = append(c.Marks, m)
}

// An activityChart is how many contests were played when.
type activityChart struct {
	Axis    timeAxis
	Levels  []level
	Step    events.Duration
	Columns []column // those that are not empty
	Busiest column
}

type column struct {
	X, Y, Width, Height percent
	From                events.Time
	Count               int
}

const mostColumns = 60

// chartActivity counts contests by their times, which must be in order. It returns nil if there are none.
func chartActivity(axis timeAxis, times []events.Time) *activityChart {
	if len(times) == 0 {
		return nil
	}
	minutes := axis.step(mostColumns)
	c := &activityChart{Axis: axis, Step: events.Duration(minutes) * events.Minute}
	edges := slices.Compact(slices.Concat([]events.Time{axis.From}, axis.every(minutes)))
	for i, from := range edges {
		to := axis.To + 1
		if i+1 < len(edges) {
			to = edges[i+1]
		}
		count, _ := slices.BinarySearch(times, to)
		if times = times[count:]; count > 0 {
			c.Columns = append(c.Columns, column{X: axis.x(from), Width: max(share(to-from, axis.To-axis.From), 1), From: from, Count: count})
		}
	}
	c.Busiest = slices.MaxFunc(c.Columns, func(a, b column) int { return cmp.Compare(a.Count, b.Count) })
	c.Levels = levelsUpTo(c.Busiest.Count)
	for i, col := range c.Columns {
		c.Columns[i].Y, c.Columns[i].Height = share(c.Busiest.Count-col.Count, c.Busiest.Count), share(col.Count, c.Busiest.Count)
	}
	return c
}

// A bar is one bin of a sample, beside what chance would give.
type bar struct {
	report.Bin
	Length, Mark percent
	Low, Spread  percent // two standard deviations each way, if there are enough draws
}

func barsOf(s report.Sample) []bar {
	reach := func(b report.Bin) float64 { return 2 * math.Sqrt(b.Expected*(1-b.Expected/float64(s.Count))) }
	var top float64
	for _, b := range s.Bins {
		top = max(top, float64(b.Observed), b.Expected+reach(b))
	}
	bars := make([]bar, len(s.Bins))
	for i, b := range s.Bins {
		bars[i] = bar{Bin: b, Length: share(float64(b.Observed), top), Mark: share(b.Expected, top)}
		if s.Finding != report.TooFew {
			bars[i].Low, bars[i].Spread = share(b.Expected-reach(b), top), share(2*reach(b), top)
		}
	}
	return bars
}

// A tiltBar draws harm to the left of the middle, and help to the right.
type tiltBar struct {
	report.Tilt
	From, Harm, Help percent
}

func tiltBarsOf(tilts []report.Tilt) []tiltBar {
	most := 3 // so that one act does not fill the scale
	for _, t := range tilts {
		most = max(most, t.Helped, t.Harmed)
	}
	bars := make([]tiltBar, len(tilts))
	for i, t := range tilts {
		bars[i] = tiltBar{t, share(most-t.Harmed, 2*most), share(t.Harmed, 2*most), share(t.Helped, 2*most)}
	}
	return bars
}

// ownTilts returns the tilts of the characters whom a GM helped or harmed other than by typing in a slip.
func ownTilts(all []report.Tilt) []report.Tilt {
	return slices.DeleteFunc(slices.Clone(all), func(t report.Tilt) bool { return t.Helped+t.Harmed == 0 })
}

// slipTilts returns what the slips that a GM typed in say, as Helped and Harmed, with the most affected character first.
func slipTilts(all []report.Tilt) (tilts []report.Tilt) {
	for _, t := range all {
		if t.HelpedOnSlips+t.HarmedOnSlips > 0 {
			tilts = append(tilts, report.Tilt{Character: t.Character, Name: t.Name, Helped: t.HelpedOnSlips, Harmed: t.HarmedOnSlips})
		}
	}
	slices.SortStableFunc(tilts, func(a, b report.Tilt) int { return cmp.Compare(b.Helped+b.Harmed, a.Helped+a.Harmed) })
	return tilts
}
