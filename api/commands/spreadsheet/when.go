package spreadsheet

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

const oneDay = 24 * time.Hour

// A Span is the time in which a slip can have been played: from the game's
// start to now, or to its close.
type Span struct {
	Zone     *time.Location
	From, To time.Time
	// Ends is when the game was meant to end, if that is known. A game that was
	// left open has had more Saturdays since, but nobody played on them.
	Ends time.Time
	Now  time.Time // what "today" and "yesterday" count from
}

// LongOver reports whether t is more than a day after the game was meant to end.
func (s Span) LongOver(t time.Time) bool { return !s.Ends.IsZero() && t.After(s.Ends.Add(oneDay)) }

// format writes a time in a form that can mean only one moment, so that a GM can copy it from an error.
func (s Span) format(t time.Time) string { return t.In(s.Zone).Format("Mon 2 Jan 2006 15:04 MST") }

// dayNumber is what a date cell shows once it has lost its format: a number of days.
var dayNumber = regexp.MustCompile(`^\d{5}[.,]\d+$`)

// Moment returns the one moment of s that a typed time can mean.
func (s Span) Moment(text string) (time.Time, error) { return s.resolve(text, false) }

// resolve is [Span.Moment] for a cell of a sheet whose dates may count from 1904.
func (s Span) resolve(text string, date1904 bool) (time.Time, error) {
	if text == "" {
		return time.Time{}, errors.New("the slip has no time: write one, such as Sat 14:05")
	}
	readable := text
	if dayNumber.MatchString(text) {
		days, _ := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64) // the pattern admits only numbers
		readable = dateText(days, date1904, withClock)
	}
	typed, err := parseTypedTime(readable)
	if err != nil {
		return time.Time{}, fmt.Errorf("%.60q %w", text, err)
	}
	if typed.daysAgo != nil {
		year, month, day := s.Now.In(s.Zone).Date()
		typed.dates = []time.Time{time.Date(year, month, day-*typed.daysAgo, 0, 0, 0, 0, time.UTC)}
	}
	moments, skipped := s.untilLongOver().moments(typed)
	if len(moments) == 0 {
		moments, skipped = s.moments(typed)
	}
	switch {
	case len(moments) > 0 && typed.dates == nil && s.LongOver(moments[0]):
		return time.Time{}, fmt.Errorf("%.60q did not come between the game's start, %s, and its end, %s: check the day and the hour, or write %s if it was played then",
			text, s.format(s.From), s.format(s.Ends), s.format(moments[0]))
	case len(moments) == 1:
		return moments[0], nil
	case len(moments) > 1:
		return time.Time{}, fmt.Errorf("%.60q could be %s: write the one that is meant", text, s.offer(moments))
	case skipped:
		return time.Time{}, fmt.Errorf("%.60q never came in %s, because the clocks went forward: write the time by the new clock", text, s.Zone)
	case typed.zone != "" && typed.zone != "UTC":
		return time.Time{}, fmt.Errorf("%.60q is no moment of the game by a clock called %.10q: write it like %s", text, typed.zone, s.format(s.From))
	}
	return time.Time{}, fmt.Errorf("%.60q is not within the game, which runs from %s to %s: check the day and the hour", text, s.format(s.From), s.format(s.To))
}

// untilLongOver returns the part of s in which no moment is [Span.LongOver].
func (s Span) untilLongOver() Span {
	if s.LongOver(s.To) {
		s.To = s.Ends.Add(oneDay)
	}
	return s
}

// mostOffered is how many moments an error lists.
const mostOffered = 14

// offer lists the moments that a typed time could mean.
func (s Span) offer(moments []time.Time) string {
	var offered []string
	for _, t := range moments[:min(len(moments), mostOffered)] {
		offered = append(offered, s.format(t))
	}
	if len(moments) > mostOffered {
		offered = append(offered, "an earlier day")
	}
	return strings.Join(offered, " or ")
}

// moments returns the moments of s that a typed time can mean, the latest day first, and stops once there
// are too many to offer. skipped reports that one reading is a time that the clocks jumped over.
func (s Span) moments(typed typedTime) (moments []time.Time, skipped bool) {
	for day := range s.days(typed) {
		for _, clock := range typed.clocks {
			shown := s.whenClockShowed(day.Add(clock), typed.zone)
			skipped = skipped || len(shown) == 0 && typed.zone == ""
			for _, t := range shown {
				// Slips are timed to the minute, and a game can start in the middle of a minute.
				if t.Before(s.From) && t.Equal(s.From.Truncate(time.Minute)) {
					t = s.From
				}
				if !t.Before(s.From) && !t.After(s.To) && !slices.ContainsFunc(moments, t.Equal) {
					moments = append(moments, t)
				}
			}
		}
		if len(moments) > mostOffered {
			break
		}
	}
	date := func(t time.Time) string { return t.In(s.Zone).Format(time.DateOnly) }
	slices.SortFunc(moments, func(a, b time.Time) int { return cmp.Or(cmp.Compare(date(b), date(a)), a.Compare(b)) })
	return moments, skipped
}

// days yields the days that a typed time can mean, as midnights in UTC, from the latest back. It goes
// a day past each end of s, which covers every zone.
func (s Span) days(typed typedTime) iter.Seq[time.Time] {
	first, last := s.From.UTC().Truncate(oneDay).Add(-2*oneDay), s.To.UTC().Truncate(oneDay).Add(oneDay)
	return func(yield func(time.Time) bool) {
		// offer yields a day if it fits, and reports whether to go on.
		offer := func(day time.Time) bool {
			fits := !day.Before(first) && !day.After(last) && (typed.weekday == nil || day.Weekday() == *typed.weekday)
			return !fits || yield(day)
		}
		if typed.dates == nil {
			for day := last; !day.Before(first) && offer(day); {
				day = day.Add(-oneDay)
			}
		}
		for _, date := range typed.dates {
			for year := last.Year(); year >= first.Year(); year-- {
				day := time.Date(year, date.Month(), date.Day(), 0, 0, 0, 0, time.UTC)
				exists := day.Day() == date.Day() // 29 February may not
				if exists && (date.Year() == 0 || date.Year() == year) && !offer(day) {
					return
				}
			}
		}
	}
}

// whenClockShowed returns the moments at which the clock showed wall, which is given as a time in
// UTC. There are none if the clocks jumped over it, and two if they went back.
func (s Span) whenClockShowed(wall time.Time, zone string) []time.Time {
	if zone == "UTC" {
		return []time.Time{wall}
	}
	var moments []time.Time
	for _, near := range []time.Time{wall.Add(-oneDay), wall.Add(oneDay)} {
		_, offset := near.In(s.Zone).Zone()
		t := wall.Add(-time.Duration(offset) * time.Second)
		if name, actual := t.In(s.Zone).Zone(); actual == offset && (zone == "" || strings.EqualFold(name, zone)) {
			moments = append(moments, t)
		}
	}
	return moments
}
