package text

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"larpledger/events"
)

// A Message is a whole English sentence or label that a player reads. It names each of
// its arguments in braces, so that a translation can put them in any order:
//
//	"{name} challenges {opponent}"
//
// Where the words alone would leave a translator guessing, put a context and a bar before them. The context
// is never shown, and is the msgctxt of a catalogue:
//
//	"side of a coin|heads"
//
// Write every message as a constant. Those constants are collected into the file that translators start from.
type Message string

// Split returns a message's context, which may be empty, and its English words.
func (m Message) Split() (context, words string) {
	if context, words, found := strings.Cut(string(m), "|"); found {
		return context, words
	}
	return "", string(m)
}

// An Argument is the value of one name in a [Message].
type Argument struct {
	Name  string
	Value Text
}

// With returns an argument. A string that is neither a [Text] nor a [Message] counts as a name that someone typed.
func With[T ~string | ~int | ~int64](name string, value T) Argument {
	switch value := any(value).(type) {
	case Text:
		return Argument{name, value}
	case Message:
		return Argument{name, Tell(value)}
	case string:
		return Argument{name, Name(value)}
	case int:
		return Argument{name, Number(value)}
	case events.Seq:
		return Argument{name, Number(int(value))}
	}
	return Argument{name, Name(fmt.Sprint(value))}
}

// Tell returns a message with its arguments, in no language yet. The empty message gives the empty text.
func Tell(message Message, args ...Argument) Text {
	if message == "" {
		return ""
	}
	return pack(messageRole, string(message), args)
}

// pluralSeparator stands between the two English wordings of a message that depends on a number.
const pluralSeparator = "\x00"

// Count is [Tell] for a message whose wording depends on a number, which it calls {count}. Only one takes a context.
func Count(count int, one, several Message, args ...Argument) Text {
	var room [mostArguments]Argument
	return Tell(one+pluralSeparator+several, append(append(room[:0], With("count", count)), args...)...)
}

// Format is [Say] for a refusal, which a catalogue may translate: the format is the message. A translation
// can reorder the arguments, as in %[2]s. Each argument is printed as its English verb says.
func Format(format string, args ...any) Text {
	return pack(formatRole, format, printed(format, args...))
}

// FormatOfField is [Format] for a sentence that names a field as {field}.
func FormatOfField(field, format string, args ...any) Text {
	return pack(formatRole, format, append(printed(format, args...), With("field", Field(field))))
}

// printed returns each of args as format prints it.
func printed(format string, args ...any) []Argument {
	if false {
		_ = fmt.Sprintf(format, args...) // so that go vet checks the callers
	}
	values, printers := make([]Argument, len(args)), make([]any, len(args))
	for i, arg := range args {
		printers[i] = printer{printable(arg), &values[i].Value}
	}
	_, _ = fmt.Fprintf(io.Discard, format, printers...) // io.Discard cannot fail
	return values
}

// A printer keeps what fmt would print for a value.
type printer struct {
	value any
	into  *Text
}

func (p printer) Format(f fmt.State, verb rune) {
	*p.into = Text(fmt.Sprintf(fmt.FormatString(f, verb), p.value))
}

// Capital returns t as the start of a sentence. A name that starts it is left as it was typed.
func Capital(t Text) Text { return If(t != "", Text([]byte{byte(capitalRole)})+t+endMark) }

// standIn marks words such as "the admin", which can stand wherever a name can.
func standIn(t Text) Text { return Text([]byte{byte(standInRole)}) + t + endMark }

// mostArguments is how many arguments a message can have before it needs memory of its own for them.
const mostArguments = 8

func pack(role Role, wording string, args []Argument) Text {
	size := len(wording) + 2
	for _, arg := range args {
		size += len(arg.Name) + len(arg.Value) + 3
	}
	var packed strings.Builder
	packed.Grow(size)
	packed.WriteByte(byte(role))
	packed.WriteString(valid(wording))
	for _, arg := range args {
		packed.WriteByte(byte(argumentRole))
		packed.WriteString(arg.Name)
		packed.WriteByte('=')
		packed.WriteString(string(arg.Value))
		packed.WriteString(endMark)
	}
	packed.WriteString(endMark)
	return Text(packed.String())
}

// unpack reads what is between the marks that pack wrote. It appends the arguments to args.
func unpack(packed Text, args []Argument) (wording string, _ []Argument) {
	end := packed.nextMark()
	for rest := packed[end:]; rest != ""; {
		var arg Text
		_, arg, rest = rest.cut()
		name, value, _ := strings.Cut(string(arg), "=")
		args = append(args, Argument{name, Text(value)})
	}
	return string(packed[:end]), args
}

// Number writes n in digits.
func Number(n int) Text { return Text(strconv.Itoa(n)) }

// Decimal writes a number to some places, with the language's own decimal point.
func Decimal(n float64, places int) Text {
	whole, fraction, found := strings.Cut(strconv.FormatFloat(n, 'f', places, 64), ".")
	if !found {
		return Plain(whole)
	}
	return Tell("a number with a decimal point|{whole}.{fraction}", With("whole", Plain(whole)), With("fraction", Plain(fraction)))
}
