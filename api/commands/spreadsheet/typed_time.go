package spreadsheet

import (
	"errors"
	"strings"
	"time"

	"larpledger/rules/plain"
)

// A typedTime holds every way in which a time that someone typed can be read.
type typedTime struct {
	clocks  []time.Duration // since midnight
	dates   []time.Time     // midnights in UTC, in the year 0 if none was typed; nil for any day
	weekday *time.Weekday
	daysAgo *int
	zone    string // such as "EDT" or "UTC"; empty for the game's clock
}

// The forms of a time, as layouts for [time.Parse]. It takes a fraction after any seconds.
var (
	clockLayouts = []string{"15:04", "15:04:05", "15.04", "15H04", "3:04PM", "3:04:05PM", "3.04PM", "3PM"}
	// A date in digits can have its day first or its month first, and so can match two layouts.
	digitDateLayouts = []string{
		"2006-1-2", "2006/1/2", "2006.1.2",
		"2/1/2006", "1/2/2006", "2-1-2006", "1-2-2006", "2.1.2006", "1.2.2006",
		"2/1/06", "1/2/06", "2-1-06", "1-2-06", "2.1.06", "1.2.06",
	}
	otherDateLayouts = []string{
		"2/1", "1/2", "2-1", "1-2", "2.1.", "1.2.",
		"2 Jan", "Jan 2", "2 Jan 2006", "Jan 2 2006", "2-Jan", "2-Jan-06", "2-Jan-2006",
		"2 January", "January 2", "2 January 2006", "January 2 2006",
	}
	// An offset from UTC needs a T or seconds, because 10:00-11:00 is more likely an hour of play.
	offsetLayouts = []string{
		time.RFC3339, "2006-01-02T15:04Z07:00", "2006-01-02T15:04:05Z0700",
		"2006-01-02 15:04:05Z07:00", "2006-01-02 15:04:05Z07", "2006-01-02 15:04:05 Z07:00", "2006-01-02 15:04:05 Z0700",
	}
)

var (
	weekdays = newVocabulary(map[time.Weekday]string{
		time.Monday: "monday mon mo", time.Tuesday: "tuesday tues tue tu", time.Wednesday: "wednesday weds wed we",
		time.Thursday: "thursday thurs thur thu th", time.Friday: "friday fri fr", time.Saturday: "saturday sat sa",
		time.Sunday: "sunday sun su",
	})
	daysAgo = newVocabulary(map[int]string{0: "today", 1: "yesterday yday"})
	// timeSpellings leaves one spelling of each word, and joins AM or PM to its clock.
	timeSpellings = strings.NewReplacer(
		",", " ", " AT ", " ", "NOON", "12PM",
		" AM", "AM", " A.M.", "AM", "A.M.", "AM", " PM", "PM", " P.M.", "PM", "P.M.", "PM",
	)

	errNoTime  = errors.New("is not a time that can be read: write it like Sat 14:05, 2:05 pm Saturday or 2026-10-31 14:05")
	errNoClock = errors.New("has no time of day: add one, such as 14:05 or 2:05 pm")
)

func parseTypedTime(text string) (typedTime, error) {
	const longest = 100
	if len(text) > longest {
		return typedTime{}, errNoTime
	}
	text = strings.ToUpper(plain.Digits(plain.Key(text)))
	if moments := parseLayouts(offsetLayouts, text); len(moments) > 0 {
		utc := moments[0].UTC()
		return typedTime{clocks: []time.Duration{sinceMidnight(utc)}, dates: []time.Time{utc.Truncate(oneDay)}, zone: "UTC"}, nil
	}
	if date, clock, _ := strings.Cut(text, "T"); len(parseLayouts([]string{time.DateOnly}, date)) > 0 {
		text = date + " " + clock
	}
	var t typedTime
	words := t.takeDayWords(strings.Fields(timeSpellings.Replace(text)))
	if t.setDateAndClock(words) {
		return t, nil
	}
	if len(words) == 0 || len(parseDates(words)) > 0 {
		return typedTime{}, errNoClock
	}
	// A last word that is not part of the date or the clock may be the name of a zone.
	if last := len(words) - 1; t.setDateAndClock(words[:last]) {
		t.zone = words[last]
		return t, nil
	}
	return typedTime{}, errNoTime
}

// takeDayWords takes one weekday and one word such as "yesterday" from anywhere, and returns the other words.
func (t *typedTime) takeDayWords(words []string) (rest []string) {
	for _, word := range words {
		key := strings.ToLower(strings.TrimSuffix(word, "."))
		if weekday, is := weekdays[key]; is && t.weekday == nil {
			t.weekday = &weekday
		} else if ago, is := daysAgo[key]; is && t.daysAgo == nil {
			t.daysAgo = &ago
		} else {
			rest = append(rest, word)
		}
	}
	return rest
}

// setDateAndClock reports whether words are a clock, with a date before it or after it, or no date.
func (t *typedTime) setDateAndClock(words []string) bool {
	last := len(words) - 1
	return last >= 0 && (t.set(words[:last], words[last]) || t.set(words[1:], words[0]))
}

func (t *typedTime) set(date []string, clock string) bool {
	dates, clocks := parseDates(date), parseLayouts(clockLayouts, clock)
	if len(clocks) == 0 || len(date) > 0 && (len(dates) == 0 || t.daysAgo != nil) {
		return false
	}
	t.dates, t.clocks = dates, []time.Duration{sinceMidnight(clocks[0])}
	// 2:05 can be in the afternoon too, except beside a whole date in digits, as a program writes it.
	oneDigit := clocks[0].Hour() > 0 && strings.IndexAny(clock, ":.H") == 1 && !strings.HasSuffix(clock, "M")
	if oneDigit && len(parseLayouts(digitDateLayouts, strings.Join(date, " "))) == 0 {
		t.clocks = append(t.clocks, t.clocks[0]+12*time.Hour)
	}
	return true
}

func parseDates(words []string) []time.Time {
	date := strings.Join(words, " ")
	return append(parseLayouts(digitDateLayouts, date), parseLayouts(otherDateLayouts, date)...)
}

// parseLayouts returns what text means in each of the layouts that it matches.
func parseLayouts(layouts []string, text string) (times []time.Time) {
	for _, layout := range layouts {
		if t, err := time.Parse(layout, text); err == nil {
			times = append(times, t)
		}
	}
	return times
}

func sinceMidnight(t time.Time) time.Duration {
	year, month, day := t.Date()
	return t.Sub(time.Date(year, month, day, 0, 0, 0, 0, time.UTC)).Truncate(time.Millisecond)
}
