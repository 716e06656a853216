package text

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"larpledger/events"
)

// A Voice puts a text into words for one audience, such as the reader of a page or of a spreadsheet.
// The zero Voice is English, and leaves times and the names of fields as they are.
type Voice struct {
	Catalogue Catalogue                                   // the language
	Zone      *time.Location                              // where times are read
	Field     func(name string) (words Text, plural bool) // what a field is called
}

// In returns t in a voice. Its names, quotations and fields stay marked, but its language is now fixed.
func (t Text) In(voice Voice) Text {
	if t.nextMark() == len(t) {
		return t
	}
	s := speech{Voice: voice, said: make([]byte, 0, len(t))}
	s.say(t)
	return Text(s.said)
}

// WithFieldsUnder returns t with a prefix such as "actor." before the name of each field.
func (t Text) WithFieldsUnder(prefix string) Text {
	start := string([]byte{byte(FieldRole)})
	return Text(strings.ReplaceAll(string(t), start, start+valid(prefix)))
}

// appendWords appends t in the voice, with no marks.
func (v Voice) appendWords(b []byte, t Text) []byte {
	s := speech{Voice: v, said: b, start: len(b)}
	s.say(t)
	words := slices.DeleteFunc(s.said[len(b):], func(c byte) bool { return c >= firstMark })
	return s.said[:len(b)+len(words)]
}

// A speech is a text that is being put into a voice.
type speech struct {
	Voice
	said  []byte
	start int // where in said the text begins
}

func (s *speech) say(t Text) {
	for t != "" {
		role, inside, rest := t.cut()
		switch {
		case role == messageRole:
			s.message(inside)
		case role == formatRole:
			s.format(inside)
		case role == capitalRole, role == standInRole && s.betweenSentences():
			s.capital(inside)
		case role == standInRole:
			s.say(inside)
		case role == timeRole && s.Zone != nil:
			var at events.Time
			_ = at.UnmarshalText([]byte(inside)) // the mark holds what a Time wrote
			s.say(Time(at, s.Zone))
		case role == FieldRole && s.Field != nil:
			words, plural := s.Field(string(inside))
			s.said = append(s.said, Field(s.Catalogue.Translate(words).String())...)
			if plural {
				rest = withPluralVerb(rest)
			}
		default:
			s.said = append(s.said, t[:len(t)-len(rest)]...)
		}
		t = rest
	}
}

// withPluralVerb makes an English verb at the start of t agree with the plural field before it.
func withPluralVerb(t Text) Text {
	if rest, found := strings.CutPrefix(string(t), " is "); found {
		return " are " + Text(rest)
	}
	if rest, found := strings.CutPrefix(string(t), " has "); found {
		return " have " + Text(rest)
	}
	return t
}

func (s *speech) message(packed Text) {
	var room [mostArguments]Argument
	message, args := unpack(packed, room[:0])
	one, several, counted := strings.Cut(message, pluralSeparator)
	if !counted {
		s.fill(s.Catalogue.Wording(Message(one)), args)
		return
	}
	count, _ := strconv.Atoi(string(args[0].Value)) // Count put it there
	s.fill(s.Catalogue.WordingFor(count, Message(one), Message(several)), args)
}

// fill reads only the wording for braces, so a name that has braces in it stays as it was typed.
func (s *speech) fill(wording string, args []Argument) {
	for len(args) > 0 {
		before, rest, found := strings.Cut(wording, "{")
		if !found {
			break
		}
		s.said = append(s.said, before...)
		var name string
		name, wording, _ = strings.Cut(rest, "}")
		for _, arg := range args {
			if arg.Name == name {
				s.say(arg.Value)
			}
		}
	}
	s.said = append(s.said, wording...)
}

func (s *speech) format(packed Text) {
	format, args := unpack(packed, nil)
	format = s.Catalogue.formatFor(format)
	var printed []any
	for _, arg := range args {
		if arg.Name == "" {
			printed = append(printed, verbatim(arg.Value))
		} else {
			format = strings.ReplaceAll(format, "{"+arg.Name+"}", strings.ReplaceAll(string(arg.Value), "%", "%%"))
		}
	}
	s.say(Text(fmt.Sprintf(format, printed...)))
}

func (s *speech) capital(t Text) {
	start := len(s.said)
	s.say(t)
	if first, size := utf8.DecodeRune(s.said[start:]); unicode.IsLower(first) { // a name starts with its mark
		s.said = slices.Replace(s.said, start, start+size, utf8.AppendRune(nil, unicode.ToTitle(first))...)
	}
}

// betweenSentences reports whether the next word starts a sentence. It looks past spaces, quotation marks and the marks of parts.
func (s *speech) betweenSentences() bool {
	said := bytes.TrimRightFunc(s.said[s.start:], func(r rune) bool {
		return r == utf8.RuneError || unicode.IsSpace(r) || unicode.Is(unicode.Quotation_Mark, r)
	})
	last, _ := utf8.DecodeLastRune(said)
	return len(said) == 0 || strings.ContainsRune(".?!…", last)
}
