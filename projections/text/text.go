// Package text has the sentences that tell of a game: entries, rulings, sheets and reports. Its
// functions are given only what a view holds, so they cannot say more than the view does.
//
// Language is applied last. A [Text] remembers which of its parts are messages, names, quotations, times
// and fields. So whatever makes a Text needs no language, and one Text can be read in any: see [Text.In].
//
// Whatever a player can read is a [Message], made into a Text by [Tell] or [Count]. What only staff
// read stays in English: it is made by [Say], and most of it is in the files named staff_*.go.
package text

import (
	"fmt"
	"io"
	"iter"
	"strings"
	"unicode/utf8"

	"larpledger/events"
	"larpledger/projections"
)

// A Text is words for people, with its parts marked. Texts can be joined with +, and a
// string constant is a valid Text. Make any other Text with a function of this package,
// and read it with [Text.String], never by conversion.
//
// A marked part starts with its [Role] and ends with endMark, and a message has further parts inside it.
// UTF-8 uses none of those bytes, so nothing that a user types can pass for a mark.
type Text string

// A Role says what a part of a text is.
type Role byte

// The roles.
const (
	OurWords  Role = 0
	NameRole  Role = 0xF8 // of a character, a GM, a Trait or a card, as someone typed it
	QuoteRole Role = 0xF9 // anything else that someone typed
	timeRole  Role = 0xFA
	FieldRole Role = 0xFB // the name of a command's field

	// These parts have other parts inside them. [Text.In] turns them into words.
	messageRole  Role = 0xF5 // a Message, and then its arguments
	formatRole   Role = 0xF6 // a format for printf, and then its arguments
	capitalRole  Role = 0xF7 // a text that starts a sentence
	standInRole  Role = 0xFC // words in place of a name, which take a capital only at the start of a sentence
	argumentRole Role = 0xFD // a name, an equals sign and a text

	firstMark = 0xF5
	endMark   = "\xFF"
)

func mark(role Role, words string) Text {
	if words == "" {
		return ""
	}
	return Text(string([]byte{byte(role)}) + valid(words) + endMark)
}

func valid(words string) string {
	if utf8.ValidString(words) { // much the faster check
		return words
	}
	return strings.ToValidUTF8(words, "\uFFFD")
}

// Plain returns the program's own words as a text. Words that someone typed go through [Name] or [Quote].
func Plain(words string) Text { return Text(valid(words)) }

// Name marks a name that someone typed.
func Name(name string) Text { return mark(NameRole, name) }

// Quote puts someone's words in quotation marks.
func Quote(words string) Text { return quoted(typedWords(words)) }

func typedWords(words string) Text {
	if words == projections.Struck {
		return struck
	}
	return mark(QuoteRole, words)
}

func quoted(words Text) Text { return Tell("“{words}”", With("words", words)) }

// Field marks the name of a command's field, which a [Voice] may put in other words.
func Field(name string) Text { return mark(FieldRole, name) }

// Say is [fmt.Sprintf] for texts that stay in English. An argument that is a Text keeps its marks, and a time is marked as a time.
func Say(format string, args ...any) Text {
	if false {
		_ = fmt.Sprintf(format, args...) // so that go vet checks the callers
	}
	marked := make([]any, len(args))
	for i, arg := range args {
		marked[i] = printable(arg)
	}
	return Text(fmt.Sprintf(valid(format), marked...))
}

// printable returns what fmt should print for an argument of [Say] or [Format].
func printable(arg any) any {
	switch arg := arg.(type) {
	case Text:
		return verbatim(arg)
	case Message:
		return verbatim(Tell(arg))
	case events.Time:
		return verbatim(mark(timeRole, arg.String()))
	case int, events.Seq:
		return arg
	}
	return unmarked{arg}
}

// verbatim prints a text whole and with its marks, whatever the verb.
type verbatim Text

func (v verbatim) Format(f fmt.State, _ rune) {
	_, _ = io.WriteString(f, string(v)) // fmt's buffer cannot fail
}

// unmarked prints a value without any byte that could pass for a mark. Words that run right to
// left are never the program's own, so they are marked as a quotation.
type unmarked struct{ value any }

func (u unmarked) Format(f fmt.State, verb rune) {
	words := valid(fmt.Sprintf(fmt.FormatString(f, verb), u.value))
	if reorders(words) {
		words = string(mark(QuoteRole, words))
	}
	_, _ = io.WriteString(f, words) // fmt's buffer cannot fail
}

// Join joins texts with a separator, leaving out the empty ones.
func Join(separator string, texts ...Text) Text {
	size := 0
	for _, t := range texts {
		size += len(separator) + len(t)
	}
	var joined strings.Builder
	joined.Grow(size)
	for _, t := range texts {
		if joined.Len() > 0 && t != "" {
			joined.WriteString(separator)
		}
		joined.WriteString(string(t))
	}
	return Text(joined.String())
}

// Sentences joins whole sentences, of which any may be empty.
func Sentences(texts ...Text) Text { return Join(" ", texts...) }

// cut splits off the first part of t, which must not be empty. inside is the part without its own two marks.
func (t Text) cut() (role Role, inside, rest Text) {
	if t[0] < firstMark {
		end := t.nextMark()
		return OurWords, t[:end], t[end:]
	}
	depth := 1
	for i := 1; i < len(t); i++ {
		if t[i] < firstMark {
			continue
		}
		if t[i] != endMark[0] {
			depth++
		} else if depth--; depth == 0 {
			return Role(t[0]), t[1:i], t[i+1:]
		}
	}
	return Role(t[0]), t[1:], ""
}

// nextMark returns the index of the first mark in t, or else the length of t.
func (t Text) nextMark() int {
	for i := range len(t) {
		if t[i] >= firstMark {
			return i
		}
	}
	return len(t)
}

// Parts yields each part of t, with its role. A message that is still in no language is read in English.
func (t Text) Parts() iter.Seq2[Role, string] {
	return func(yield func(Role, string) bool) {
		for rest := t.In(Voice{}); rest != ""; {
			role, words, after := rest.cut()
			if rest = after; !yield(role, string(words)) {
				return
			}
		}
	}
}

// AppendText implements [encoding.TextAppender], with the words alone, in English.
func (t Text) AppendText(b []byte) ([]byte, error) { return Voice{}.appendWords(b, t), nil }

// MarshalText implements [encoding.TextMarshaler].
func (t Text) MarshalText() ([]byte, error) { return t.AppendText(nil) }

// UnmarshalText implements [encoding.TextUnmarshaler]. JSON does not carry the marks, so the result has none.
func (t *Text) UnmarshalText(words []byte) error {
	*t = Plain(string(words))
	return nil
}

// String returns the words alone, in English unless [Text.In] has put them in another language.
func (t Text) String() string {
	if t.nextMark() == len(t) {
		return string(t)
	}
	words, _ := t.AppendText(make([]byte, 0, len(t)))
	return string(words)
}
