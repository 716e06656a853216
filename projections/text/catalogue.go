package text

import (
	"fmt"
	"strings"

	"github.com/leonelquinteros/gotext"
)

// A Message is a whole English sentence or label that a player reads. It names each of
// its arguments in braces, so that a translation can put them in any order:
//
//	"{name} challenges {opponent}"
//
// Write every message as a constant. Those constants are collected into the file that translators start from.
type Message string

// An Argument is the value of one name in a [Message].
type Argument struct {
	Name  string
	Value Text
}

// With returns an argument. A value that is not a [Text] counts as a name that someone typed.
func With[T ~string | ~int | ~int64](name string, value T) Argument {
	if marked, ok := any(value).(Text); ok {
		return Argument{name, marked}
	}
	return Argument{name, Name(fmt.Sprint(value))}
}

// A Catalogue has the messages in one language. The zero Catalogue is English,
// and a message that a catalogue lacks stays in English.
type Catalogue struct{ translations *gotext.Po }

var english = gotext.NewPo()

// ReadCatalogue returns the catalogue in a gettext PO file.
func ReadCatalogue(po []byte) Catalogue {
	translations := gotext.NewPo()
	translations.Parse(po)
	return Catalogue{translations}
}

func (c Catalogue) po() gotext.Translator {
	if c.translations == nil {
		return english
	}
	return c.translations
}

// Wording returns a message in c's language, with the names of its arguments still in it.
func (c Catalogue) Wording(message Message) string { return c.po().Get(string(message), nil...) }

// Say returns a message in c's language, with its arguments filled in.
func (c Catalogue) Say(message Message, args ...Argument) Text {
	return fill(c.Wording(message), args)
}

// Count is [Catalogue.Say] for a message whose wording depends on a number, which it calls {count}.
func (c Catalogue) Count(count int, one, several Message, args ...Argument) Text {
	return fill(c.po().GetN(string(one), string(several), count), append(args, With("count", count)))
}

// fill reads only the wording for braces, so a name that has braces in it stays as it was typed.
func fill(wording string, args []Argument) Text {
	if len(args) == 0 {
		return Plain(wording)
	}
	var filled strings.Builder
	filled.Grow(2 * len(wording))
	for {
		before, rest, found := strings.Cut(wording, "{")
		filled.WriteString(valid(before))
		if !found {
			return Text(filled.String())
		}
		var name string
		name, wording, _ = strings.Cut(rest, "}")
		for _, arg := range args {
			if arg.Name == name {
				filled.WriteString(string(arg.Value))
			}
		}
	}
}
