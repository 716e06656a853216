package text

import (
	"time"

	"larpledger/events"
)

var (
	weekdays = [...]Message{"weekday|Sun", "weekday|Mon", "weekday|Tue", "weekday|Wed", "weekday|Thu", "weekday|Fri", "weekday|Sat"}
	months   = [...]Message{
		"month|Jan", "month|Feb", "month|Mar", "month|Apr", "month|May", "month|Jun",
		"month|Jul", "month|Aug", "month|Sep", "month|Oct", "month|Nov", "month|Dec",
	}
)

// Time writes a time with its date, such as "Fri 22:00, 30 Oct".
func Time(t events.Time, zone *time.Location) Text {
	at := t.UTC().In(zone)
	return Tell("date|{weekday} {time}, {day} {month}",
		With("weekday", weekdays[at.Weekday()]), With("time", Plain(at.Format("15:04"))), With("day", at.Day()), With("month", months[at.Month()-1]))
}

// Clock writes a time with only its weekday, such as "Fri 22:00".
func Clock(t events.Time, zone *time.Location) Text {
	at := t.UTC().In(zone)
	return Tell("date|{weekday} {time}", With("weekday", weekdays[at.Weekday()]), With("time", Plain(at.Format("15:04"))))
}

// When is [Time] in English, for staff.
func When(t events.Time, zone *time.Location) string { return Time(t, zone).String() }
