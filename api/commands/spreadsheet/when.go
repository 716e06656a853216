package spreadsheet

import (
	"errors"
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A Span is the time in which a slip can have been played: from the game's
// start to now, or to its close.
type Span struct {
	Zone     *time.Location
	From, To time.Time
	// Ends is when the game was meant to end, if that is known. One that was left
	// open has had more Saturdays since, but nobody played on them.
	Ends time.Time
	Now  time.Time // what "today" and "yesterday" count from
}

// LongOver reports whether t is more than a day after the game was meant to end.
func (s Span) LongOver(t time.Time) bool { return !s.Ends.IsZero() && t.After(s.Ends.Add(oneDay)) }

// momentLayout is a form that resolve reads as one moment, so that a message's
// own words are the cure.
const momentLayout = "Mon 2 Jan 2006 15:04 MST"

var serialDay = regexp.MustCompile(`^\d{5}[.,]\d+$`)

// Moment returns the one moment of s that a typed time can mean.
func (s Span) Moment(text string) (time.Time, error) { return s.resolve(text, epoch1900) }

// resolve returns the one moment of s that text can mean. A bare number counts
// days from epoch, as a date cell does that has lost its format.
func (s Span) resolve(text string, epoch time.Time) (time.Time, error) {
	if text == "" {
		return time.Time{}, errors.New("the slip has no time: write one, such as Sat 14:05")
	}
	plain := text
	if serialDay.MatchString(text) {
		days, _ := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64) // the pattern admits only numbers
		plain = serialText(days, epoch, withClock)
	}
	w, err := parseWritten(plain)
	if err != nil {
		return time.Time{}, fmt.Errorf("%.60q %w", text, err)
	}
	if w.daysAgo != nil {
		year, month, day := s.Now.In(s.Zone).AddDate(0, 0, -*w.daysAgo).Date()
		w.dates = []date{{year, int(month), day}}
	}
	moments, skipped := s.moments(w)
	if len(moments) > 1 && !s.LongOver(moments[0]) && s.LongOver(moments[1]) {
		moments = moments[:1]
	}
	switch {
	case len(moments) > 0 && w.dates == nil && s.LongOver(moments[0]):
		return time.Time{}, fmt.Errorf("%.60q did not come between the game's start, %s, and its end, %s: check the day and the hour, or write %s if it was played then",
			text, s.format(s.From), s.format(s.Ends), s.format(moments[0]))
	case len(moments) == 1:
		return moments[0], nil
	case len(moments) > 1:
		return time.Time{}, fmt.Errorf("%.60q could be %s or %s: write the one that is meant", text, s.format(moments[0]), s.format(moments[1]))
	case skipped:
		return time.Time{}, fmt.Errorf("%.60q never came in %s, because the clocks went forward: write the time by the new clock", text, s.Zone)
	case w.zoneName != "":
		return time.Time{}, fmt.Errorf("%.60q is no moment of the game by a clock called %.10q: write it like %s", text, w.zoneName, s.format(s.From))
	}
	return time.Time{}, fmt.Errorf("%.60q is not within the game, which runs from %s to %s: check the day and the hour", text, s.format(s.From), s.format(s.To))
}

func (s Span) format(t time.Time) string { return t.In(s.Zone).Format(momentLayout) }

// moments returns what w can mean within s, in order, and stops once that is
// more than one. skipped says that a reading fell in a gap of the clock.
func (s Span) moments(w written) (moments []time.Time, skipped bool) {
	for day := range s.days(w) {
		for _, clock := range w.clocks {
			wall := day.Add(clock)
			readings := s.readings(wall, w)
			skipped = skipped || len(readings) == 0 && w.zoneName == ""
			for _, t := range readings {
				// Slips are timed to the minute, and a game can start within one.
				if t.Before(s.From) && t.Equal(s.From.Truncate(time.Minute)) {
					t = s.From
				}
				if !t.Before(s.From) && !t.After(s.To) && !slices.ContainsFunc(moments, t.Equal) {
					moments = append(moments, t)
				}
			}
		}
		if len(moments) > 1 {
			break
		}
	}
	slices.SortFunc(moments, time.Time.Compare)
	return moments, skipped
}

const oneDay = 24 * time.Hour

// days yields the days that w can mean, as midnights in UTC. It goes a day past
// each end of s, which covers every zone.
func (s Span) days(w written) iter.Seq[time.Time] {
	first, last := s.From.UTC().Truncate(oneDay).Add(-2*oneDay), s.To.UTC().Add(oneDay)
	return func(yield func(time.Time) bool) {
		offer := func(day time.Time) bool {
			return day.Before(first) || day.After(last) || w.weekday != nil && day.Weekday() != *w.weekday || yield(day)
		}
		if w.dates == nil {
			for day := first; !day.After(last) && offer(day); {
				day = day.Add(oneDay)
			}
		}
		for _, d := range w.dates {
			for year := first.Year(); year <= last.Year(); year++ {
				if day, exists := d.in(year); exists && !offer(day) {
					return
				}
			}
		}
	}
}

// readings returns the moments at which the clock showed wall: none when it
// jumped over it, two when it went back.
func (s Span) readings(wall time.Time, w written) []time.Time {
	if w.offset != nil {
		return []time.Time{wall.Add(-*w.offset)}
	}
	var moments []time.Time
	for _, near := range []time.Time{wall.Add(-oneDay), wall.Add(oneDay)} {
		_, offset := near.In(s.Zone).Zone()
		t := wall.Add(-time.Duration(offset) * time.Second)
		if name, actual := t.In(s.Zone).Zone(); actual == offset && (w.zoneName == "" || strings.EqualFold(name, w.zoneName)) {
			moments = append(moments, t)
		}
	}
	return moments
}
