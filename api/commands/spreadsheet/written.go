package spreadsheet

import (
	"cmp"
	"errors"
	"regexp"
	"strconv"
	"strings"
	"time"

	"larpledger/rules/plain"
)

// A written time is every reading of what someone wrote.
type written struct {
	clocks   []time.Duration // since midnight
	dates    []date          // nil for any day
	weekday  *time.Weekday
	daysAgo  *int           // in place of dates
	offset   *time.Duration // from UTC
	zoneName string         // such as "edt"
}

// A date's year is 0 if it was left out, and below 100 if its century was.
type date struct{ year, month, day int }

// in returns d in a year, if it can be in that one.
func (d date) in(year int) (midnight time.Time, exists bool) {
	midnight = time.Date(year, time.Month(d.month), d.day, 0, 0, 0, 0, time.UTC)
	return midnight, (d.year == 0 || d.year == year || d.year == year%100) && int(midnight.Month()) == d.month && midnight.Day() == d.day
}

const (
	monthPattern  = `(jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)`
	dayPattern    = `(\d\d?)(?:st|nd|rd|th)?`
	halfPattern   = `([ap])(?:\.? ?m)?\b\.?`
	offsetPattern = `(?: ?(z|utc|gmt)\b)?(?: ?([+-])(\d\d?):?(\d\d)?\b)?`
	longestTime   = 100
)

var (
	yearFirstDate = regexp.MustCompile(`\b(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:t|\b)`)
	numericDate   = regexp.MustCompile(`\b(\d\d?)[-/.](\d\d?)[-/.](\d{4}|\d\d)\b`)
	shortDate     = regexp.MustCompile(`\b(\d\d?)(?:[-/](\d\d?)\b|\.(\d\d?)\.)`)
	dayMonthDate  = regexp.MustCompile(`\b` + dayPattern + `(?: of |[-/. ]*)` + monthPattern + `\b(?:[., ]+(\d{4})\b|[-/](\d{4}|\d\d)\b)?`)
	monthDayDate  = regexp.MustCompile(`\b` + monthPattern + `[-/. ]*` + dayPattern + `\b(?:[-/, ]+(\d{4})\b)?`)

	fullClock  = regexp.MustCompile(`\b(\d\d?)[:h](\d\d)(?::(\d\d(?:[.,]\d+)?))?(?: ?` + halfPattern + `)?` + offsetPattern)
	halfClock  = regexp.MustCompile(`\b(\d\d?)(?:\.?(\d\d))? ?` + halfPattern)
	looseClock = regexp.MustCompile(`\b(?:(\d\d?)\.(\d\d)|(\d\d)(\d\d)h?|(\d\d?)h)\b`)
	clockRange = regexp.MustCompile(`(^|\s)\d\d?:\d\d[-–]\d`) // 10:00-11:00 is no offset from UTC

	weekdays = newVocabulary(map[time.Weekday]string{
		time.Monday: "monday mon mo", time.Tuesday: "tuesday tues tue tu", time.Wednesday: "wednesday weds wed we",
		time.Thursday: "thursday thurs thur thu th", time.Friday: "friday fri fr", time.Saturday: "saturday sat sa",
		time.Sunday: "sunday sun su",
	})
	daysAgo  = newVocabulary(map[int]string{0: "today", 1: "yesterday yday"})
	zoneName = regexp.MustCompile(`^[a-z]{1,4}t$|^msk$`)

	errNoTime  = errors.New("is not a time that can be read: write it like Sat 14:05, 2:05 pm Saturday or 2026-10-31 14:05")
	errNoClock = errors.New("has no time of day: add one, such as 14:05 or 2:05 pm")
)

// A timeParser takes the parts of a time out of its text, in any order.
type timeParser struct {
	written
	rest string
}

func parseWritten(text string) (written, error) {
	if len(text) > longestTime || clockRange.MatchString(text) {
		return written{}, errNoTime
	}
	p := timeParser{rest: strings.Replace(plain.Digits(plain.Key(text)), "noon", "12:00 pm", 1)}
	// In this order no part is mistaken for a piece of another.
	p.takeFullDate()
	programWrote := p.dates != nil
	found := p.takeClock(programWrote)
	if p.dates == nil {
		p.takeShortDate()
	}
	if m := p.takeIf(!found, looseClock); m != nil {
		found = true
		p.setClock(m[1]+m[3]+m[5], m[2]+m[4], "", "", programWrote)
	}
	switch {
	case !p.takeWords(), found && p.clocks == nil:
		return written{}, errNoTime
	case !found:
		return written{}, errNoClock
	}
	return p.written, nil
}

// take removes the first match of a pattern, and returns its groups.
func (p *timeParser) take(pattern *regexp.Regexp) []string {
	m := pattern.FindStringSubmatch(p.rest)
	if m != nil {
		at := pattern.FindStringIndex(p.rest)
		p.rest = p.rest[:at[0]] + " " + p.rest[at[1]:]
	}
	return m
}

func (p *timeParser) takeIf(wanted bool, pattern *regexp.Regexp) []string {
	if !wanted {
		return nil
	}
	return p.take(pattern)
}

func (p *timeParser) takeFullDate() {
	if m := p.take(yearFirstDate); m != nil {
		p.dates = []date{{digits(m[1]), digits(m[2]), digits(m[3])}}
	} else if m := p.take(numericDate); m != nil {
		p.dates = eitherWay(digits(m[3]), digits(m[1]), digits(m[2]))
	}
}

func (p *timeParser) takeShortDate() {
	if m := p.take(dayMonthDate); m != nil {
		p.dates = []date{{digits(m[3] + m[4]), month(m[2]), digits(m[1])}}
	} else if m := p.take(monthDayDate); m != nil {
		p.dates = []date{{digits(m[3]), month(m[1]), digits(m[2])}}
	} else if m := p.take(shortDate); m != nil {
		p.dates = eitherWay(0, digits(m[1]), digits(m[2]+m[3]))
	}
}

// eitherWay returns the readings of a date whose day may come first or second.
func eitherWay(year, a, b int) []date { return []date{{year, a, b}, {year, b, a}} }

func (p *timeParser) takeClock(is24Hour bool) (found bool) {
	if m := p.take(fullClock); m != nil {
		p.setClock(m[1], m[2], m[3], m[4], is24Hour)
		if utc, sign := m[5], m[6]; utc != "" || sign != "" {
			offset := time.Duration(digits(m[7]))*time.Hour + time.Duration(digits(m[8]))*time.Minute
			if p.offset = &offset; sign == "-" {
				offset = -offset
			}
		}
		return true
	}
	m := p.take(halfClock)
	if m != nil {
		p.setClock(m[1], m[2], "", m[3], is24Hour)
	}
	return m != nil
}

// setClock leaves clocks nil for a time that no clock shows. An hour of one
// digit, with no am or pm, can be either, unless is24Hour.
func (p *timeParser) setClock(hours, minutes, seconds, half string, is24Hour bool) {
	const halfDay = 12 * time.Hour
	hour, minute := digits(hours), digits(minutes)
	second, _ := time.ParseDuration(strings.Replace(cmp.Or(seconds, "0"), ",", ".", 1) + "s") // the patterns admit only numbers
	clock := time.Duration(hour)*time.Hour + time.Duration(minute)*time.Minute + second.Truncate(time.Millisecond)
	switch {
	case minute > 59 || second >= time.Minute || clock > oneDay:
	case half == "a" && hour <= 12:
		p.clocks = []time.Duration{clock % halfDay}
	case half == "p" && hour > 0 && hour < 24:
		p.clocks = []time.Duration{clock%halfDay + halfDay}
	case half != "":
	case len(hours) == 1 && hour > 0 && !is24Hour:
		p.clocks = []time.Duration{clock, clock + halfDay}
	default:
		p.clocks = []time.Duration{clock}
	}
}

// takeWords reports whether all that is left is a day, a zone and filler.
func (p *timeParser) takeWords() bool {
	for word := range strings.FieldsFuncSeq(p.rest, func(r rune) bool { return strings.ContainsRune(" ,.-@()", r) }) {
		weekday, isWeekday := weekdays[word]
		ago, isRelative := daysAgo[word]
		switch {
		case isRelative && p.daysAgo == nil && p.dates == nil:
			p.daysAgo = &ago
		case isWeekday && (p.weekday == nil || *p.weekday == weekday):
			p.weekday = &weekday
		case word == "at" || word == "on" || word == "the" || word == "h" || word == "hrs" || word == "uhr":
		case !isWeekday && word != "night" && zoneName.MatchString(word) && p.zoneName == "" && p.offset == nil:
			p.zoneName = word
		default:
			return false
		}
	}
	return true
}

// digits returns the value of a pattern's group of digits, or 0 if it is empty.
func digits(group string) int {
	n, _ := strconv.Atoi(group)
	return n
}

func month(name string) int {
	return strings.Index("jan feb mar apr may jun jul aug sep oct nov dec", name[:3])/4 + 1
}
