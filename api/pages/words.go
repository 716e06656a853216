package pages

import (
	"html"

	"github.com/a-h/templ"

	"larpledger/events"
	"larpledger/projections/text"
	"larpledger/rules/sop"
)

// Say returns a message in the page's language, ready to be shown.
func (r *Request) Say(message text.Message, args ...text.Argument) string {
	if len(args) == 0 {
		return r.Catalogue.Wording(message) // it has nothing typed in it, so nothing to isolate
	}
	return r.Catalogue.Say(message, args...).Isolated()
}

// Tell returns a text in the page's language, ready to be shown.
func (r *Request) Tell(t text.Text) string { return r.Catalogue.Translate(t).Isolated() }

// Count is [Request.Say] for a message whose wording depends on a number, which it calls {count}.
func (r *Request) Count(count int, one, several text.Message, args ...text.Argument) string {
	return r.Catalogue.Count(count, one, several, args...).Isolated()
}

// Markup is [Request.Say] for a message that has tags in it, such as <b> or a link, so that the sentence
// stays whole for its translator. The message is HTML, and its arguments are escaped.
func (r *Request) Markup(message text.Message, args ...text.Argument) templ.Component {
	escaped := make([]text.Argument, len(args))
	for i, arg := range args {
		escaped[i] = text.Argument{Name: arg.Name, Value: text.Plain(html.EscapeString(r.Tell(arg.Value)))}
	}
	return templ.Raw(r.Catalogue.Say(message, escaped...).String())
}

// Attribute returns what the game calls an attribute.
func (r *Request) Attribute(id sop.Attribute) text.Text {
	return text.Attribute(r.Game.House.Attribute(id))
}

// AttributeName is [Request.Attribute], ready to be shown.
func (r *Request) AttributeName(id sop.Attribute) string { return r.Tell(r.Attribute(id)) }

// When returns a time in the game's zone, with its date.
func (r *Request) When(t events.Time) string { return r.Tell(text.Time(t, r.Zone)) }

// Clock returns a time in the game's zone, with only its weekday. It is empty for the zero time.
func (r *Request) Clock(t events.Time) string { return If(t != 0, r.Tell(text.Clock(t, r.Zone))) }

// InputTime returns a time as the value of a datetime-local field. It is empty for the zero time.
func (r *Request) InputTime(t events.Time) string { return r.format(t, InputTime) }

func (r *Request) format(t events.Time, layout string) string {
	if t == 0 {
		return ""
	}
	return t.UTC().In(r.Zone).Format(layout)
}

// If returns words where they apply, and else nothing. It is for a class or a few words that come and go.
func If(applies bool, words string) string {
	if !applies {
		return ""
	}
	return words
}

// Either returns the first wording where it applies, and else the second.
func Either[T ~string](applies bool, first, second T) T {
	if applies {
		return first
	}
	return second
}
