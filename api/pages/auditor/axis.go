package auditor

import (
	"fmt"
	"math"
	"slices"
	"time"

	"larpledger/events"
)

// A percent places a part of a chart. Charts use no view box, so they
// stretch to any width while their text keeps its size.
type percent float64

func (p percent) String() string { return fmt.Sprintf("%g%%", p) }

func share[N int | float64 | events.Time](part, whole N) percent {
	if whole == 0 {
		return 0
	}
	return percent(math.Round(10_000*float64(part)/float64(whole)) / 100)
}

// mostLabels is how many labels fit side by side on a phone.
const mostLabels = 6

const minutesADay = 24 * 60

// roundSteps are the lengths of time that an axis is divided by, in minutes.
var roundSteps = []int{1, 5, 15, 30, 60, 120, 180, 360, 720, minutesADay}

// A timeAxis runs from left to right, in a game's zone.
type timeAxis struct {
	From, To events.Time
	Labels   []timeLabel
	zone     *time.Location
}

type timeLabel struct {
	X          percent
	Clock, Day string
}

func newTimeAxis(from, to events.Time, zone *time.Location) timeAxis {
	a := timeAxis{From: from, To: max(to, from.Add(5*events.Minute)), zone: zone}
	step := a.step(mostLabels)
	for _, t := range a.every(step) {
		local := t.UTC().In(zone)
		label := timeLabel{a.x(t), local.Format("15:04"), local.Format("Mon")}
		if step >= minutesADay {
			label.Clock, label.Day = local.Format("2 Jan"), local.Format("Mon")
		}
		a.Labels = append(a.Labels, label)
	}
	return a
}

func (a timeAxis) x(t events.Time) percent { return min(max(share(t-a.From, a.To-a.From), 0), 100) }

// step returns the shortest round number of minutes that cuts the axis into fewer than most parts.
func (a timeAxis) step(most int) int {
	least := int(events.Duration(a.To-a.From)/events.Minute)/most + 1
	if i := slices.IndexFunc(roundSteps, func(step int) bool { return step >= least }); i >= 0 {
		return roundSteps[i]
	}
	return (least/minutesADay + 1) * minutesADay
}

// every returns the moments on the axis at which the wall clock shows a multiple of step minutes.
func (a timeAxis) every(step int) []events.Time {
	var moments []events.Time
	year, month, day := a.From.UTC().In(a.zone).Date()
	for minute := 0; ; minute += step {
		t := events.At(time.Date(year, month, day, 0, minute, 0, 0, a.zone))
		if t > a.To {
			return moments
		}
		// An hour that the clocks skip would come out twice.
		if t >= a.From && (len(moments) == 0 || t > moments[len(moments)-1]) {
			moments = append(moments, t)
		}
	}
}

// A level is a line across a chart.
type level struct {
	Y     percent
	Value int
}

// levelsUpTo returns a few levels at round values, from 0 to top.
func levelsUpTo(top int) []level {
	step := 1
	for i := 0; top/step > 5; i++ {
		step = step * [...]int{4, 5, 4}[i%3] / 2 // 1, 2, 5, 10, 20
	}
	var levels []level
	for value := 0; value <= top; value += step {
		levels = append(levels, level{share(top-value, top), value})
	}
	return levels
}
