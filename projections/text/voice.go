package text

import (
	"strings"
	"time"

	"larpledger/events"
)

// A Voice rewrites the times and field names in a text for one audience, such as the reader of a page or of a
// spreadsheet. If a field of the Voice is nil, those parts of the text stay as they are.
type Voice struct {
	Zone  *time.Location                                // where times are read
	Field func(name string) (words string, plural bool) // what a field is called
}

// In returns t in a voice.
func (t Text) In(voice Voice) Text {
	var reworded strings.Builder
	plural := false
	for role, words := range t.Parts() {
		part := Text(words)
		switch {
		case role == timeRole && voice.Zone != nil:
			var at events.Time
			if at.UnmarshalText([]byte(words)) == nil {
				part = Plain(When(at, voice.Zone))
			}
		case role == FieldRole && voice.Field != nil:
			words, plural = voice.Field(words)
			part = Field(words)
		case role == verbRole && plural:
			part = Plain(plurals[words])
		case role != OurWords:
			part = mark(role, words)
		}
		reworded.WriteString(string(part))
	}
	return Text(reworded.String())
}

// When writes a time for people.
func When(t events.Time, zone *time.Location) string {
	return t.UTC().In(zone).Format("Mon 15:04, 2 Jan")
}
