package auditor

import (
	"slices"
	"testing"
	"time"

	"larpledger/events"
	"larpledger/projections/view"
)

func TestTheAxisKeepsToTheWallClockAsItChanges(t *testing.T) {
	zone, err := time.LoadLocation("America/New_York")
	if err != nil {
		t.Fatal(err)
	}
	// The clocks go back that night, so these are 25 hours apart.
	from, to := events.At(time.Date(2026, 10, 31, 18, 0, 0, 0, zone)), events.At(time.Date(2026, 11, 1, 18, 0, 0, 0, zone))
	want := []timeLabel{{0, "18:00", "Sat"}, {24, "00:00", "Sun"}, {52, "06:00", "Sun"}, {76, "12:00", "Sun"}, {100, "18:00", "Sun"}}
	if got := newTimeAxis(from, to, zone).Labels; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	for length := events.Second; length < 1e5*events.Hour; length = length * 3 / 2 {
		axis := newTimeAxis(from, from.Add(length), zone)
		if n := len(axis.Labels); n < 1 || n > mostLabels+1 {
			t.Errorf("a game of %v has %d labels", length, n)
		}
		counted := 0
		for _, column := range chartActivity(axis, []events.Time{from, from, from.Add(length / 2), axis.To}).Columns {
			counted += column.Count
		}
		if counted != 4 {
			t.Errorf("a game of %v has %d of its 4 contests in columns", length, counted)
		}
	}
}

func TestARulingIsMarkedWhereItTakesEffect(t *testing.T) {
	start := events.At(time.Date(2026, 10, 30, 18, 0, 0, 0, time.UTC))
	hour := func(n events.Duration) events.Time { return start.Add(n * events.Hour) }
	hurt := func(damage int) view.Sheet {
		return view.Sheet{Health: &view.Health{Attributes: events.Attributes{Strength: 2, Endurance: 2}, Damage: damage}}
	}
	moment := func(id events.Seq, at events.Time, damage int) view.Moment {
		return view.Moment{Entry: view.Entry{Header: view.Header{ID: id, OccurredAt: at}}, After: hurt(damage)}
	}
	c := chartHealth(newTimeAxis(start, hour(10), time.UTC), hurt(0),
		[]view.Moment{moment(10, hour(2), 3), moment(20, hour(4), 3), moment(40, hour(5), 1)},
		[]view.Ruling{
			{Header: view.Header{ID: 30, OccurredAt: hour(9)}, Target: 20},
			{Header: view.Header{ID: 40, OccurredAt: hour(5)}, Stands: true},
		})
	if want := "M0 0H20V75H50V25H100"; c.Line != want {
		t.Errorf("the line is %s, want %s", c.Line, want)
	}
	if m := c.Marks; len(m) != 2 || m[0].X != 40 || m[0].Y != 75 || m[0].Stands || m[1].X != 50 || !m[1].Stands {
		t.Errorf("the marks are %+v", m)
	}
}
