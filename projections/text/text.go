// Package text has the sentences that tell of a game: entries, rulings, sheets and reports. Its
// functions are given only what a view holds, so they cannot say more than the view does.
//
// A [Text] remembers which of its parts are names, quotations, times and
// fields, so that nothing has to find them again in the English.
package text

import (
	"fmt"
	"io"
	"iter"
	"strings"
	"unicode/utf8"

	"larpledger/events"
)

// A Text is words for people, with its parts marked. Texts can be joined with +, and a
// string constant is a valid Text. Make any other Text with a function of this package,
// and read it with [Text.String], never by conversion.
//
// A marked part starts with its [Role] and ends with endMark. UTF-8 uses none of
// those bytes, so nothing that a user types can pass for a mark.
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
	verbRole  Role = 0xFC

	endMark = "\xFF"
)

func mark(role Role, words string) Text {
	if words == "" {
		return ""
	}
	return Text(string([]byte{byte(role)}) + valid(words) + endMark)
}

func valid(words string) string { return strings.ToValidUTF8(words, "\uFFFD") }

// Plain returns the program's own words as a text. Words that someone typed go through [Name] or [Quote].
func Plain(words string) Text { return Text(valid(words)) }

// Name marks a name that someone typed.
func Name(name string) Text { return mark(NameRole, name) }

// Quote puts someone's words in quotation marks.
func Quote(words string) Text { return "“" + mark(QuoteRole, words) + "”" }

// Field marks the name of a command's field, which a [Voice] may put in other words.
func Field(name string) Text { return mark(FieldRole, name) }

// Verbs that agree with the field before them.
var (
	Is  = mark(verbRole, "is")
	Has = mark(verbRole, "has")

	plurals = map[string]string{"is": "are", "has": "have"}
)

// Say is [fmt.Sprintf] for texts. An argument that is a Text keeps its marks, and a time is marked as a time.
func Say(format string, args ...any) Text {
	if false {
		_ = fmt.Sprintf(format, args...) // so that go vet checks the callers
	}
	marked := make([]any, len(args))
	for i, arg := range args {
		switch arg := arg.(type) {
		case Text:
			marked[i] = string(arg)
		case events.Time:
			marked[i] = string(mark(timeRole, arg.String()))
		case int, events.Seq:
			marked[i] = arg
		default:
			marked[i] = unmarked{arg}
		}
	}
	return Text(fmt.Sprintf(format, marked...))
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

// Parts yields each part of t, with its role.
func (t Text) Parts() iter.Seq2[Role, string] {
	return func(yield func(Role, string) bool) {
		for rest := string(t); rest != ""; {
			var words string
			role := Role(rest[0])
			if role >= NameRole {
				words, rest, _ = strings.Cut(rest[1:], endMark)
			} else {
				end := 0
				for end < len(rest) && Role(rest[end]) < NameRole {
					end++
				}
				role, words, rest = OurWords, rest[:end], rest[end:]
			}
			if !yield(role, words) {
				return
			}
		}
	}
}

// AppendText implements [encoding.TextAppender], with the words alone.
func (t Text) AppendText(b []byte) ([]byte, error) {
	for _, words := range t.Parts() {
		b = append(b, words...)
	}
	return b, nil
}

// MarshalText implements [encoding.TextMarshaler].
func (t Text) MarshalText() ([]byte, error) { return t.AppendText(nil) }

// UnmarshalText implements [encoding.TextUnmarshaler]. JSON does not carry the marks, so the result has none.
func (t *Text) UnmarshalText(words []byte) error {
	*t = Plain(string(words))
	return nil
}

// String returns the words alone.
func (t Text) String() string {
	if utf8.ValidString(string(t)) {
		return string(t)
	}
	words, _ := t.AppendText(make([]byte, 0, len(t)))
	return string(words)
}
