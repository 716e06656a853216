package text

import (
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/leonelquinteros/gotext"
	"github.com/leonelquinteros/gotext/plurals"
)

// A Catalogue has the messages in one language. The zero Catalogue is English, and a message
// that a catalogue lacks stays in English. A Catalogue never changes, so reading one takes no lock.
type Catalogue struct{ *translation }

type translation struct {
	code, name string
	wordings   map[Message][]string // one for each plural form
	pluralForm plurals.Expression   // nil if the file has no rule that can be read
	inJSON     json.Options
}

// ReadCatalogue returns the catalogue in a gettext PO file. The file's header gives
// its Language, its Plural-Forms, and in X-Language-Name the language's own name.
func ReadCatalogue(file []byte) Catalogue {
	po := gotext.NewPo()
	po.Parse([]byte(valid(string(file))))
	c := Catalogue{&translation{code: po.Language, name: po.Headers.Get("X-Language-Name"), wordings: map[Message][]string{}}}
	if _, rule, found := strings.Cut(po.PluralForms, "plural="); found {
		c.pluralForm, _ = plurals.Compile(strings.TrimRight(rule, "; ")) // without a rule, counted messages stay in English
	}
	c.add("", po.GetDomain().GetTranslations())
	for context, translations := range po.GetDomain().GetCtxTranslations() {
		c.add(context+"|", translations)
	}
	c.inJSON = json.WithMarshalers(json.MarshalToFunc(func(to *jsontext.Encoder, t Text) error {
		return to.WriteToken(jsontext.String(string(Voice{Catalogue: c}.appendWords(make([]byte, 0, len(t)), t))))
	}))
	return c
}

func (c Catalogue) add(prefix string, translations map[string]*gotext.Translation) {
	delete(translations, "") // the header
	for id, t := range translations {
		forms := make([]string, len(t.Trs))
		for i := range forms {
			forms[i] = t.Trs[i]
		}
		c.wordings[Message(prefix+id)] = forms
	}
}

// Code returns the language's code, such as "de".
func (c Catalogue) Code() string {
	if c.translation == nil {
		return "en"
	}
	return c.code
}

// Name returns what the language calls itself, such as "Deutsch".
func (c Catalogue) Name() string {
	if c.translation == nil {
		return "English"
	}
	return c.name
}

// JSON returns the option that makes a marshaller write every [Text] in c's language.
func (c Catalogue) JSON() json.Options {
	if c.translation == nil {
		return json.WithMarshalers(nil)
	}
	return c.inJSON
}

// Translate returns t in c's language.
func (c Catalogue) Translate(t Text) Text { return t.In(Voice{Catalogue: c}) }

// Say is [Tell] in c's language.
func (c Catalogue) Say(message Message, args ...Argument) Text {
	s := speech{Voice: Voice{Catalogue: c}, said: make([]byte, 0, 2*len(message))}
	s.fill(c.Wording(message), args)
	return Text(s.said)
}

// Count is [Count] in c's language.
func (c Catalogue) Count(count int, one, several Message, args ...Argument) Text {
	return c.Translate(Count(count, one, several, args...))
}

// Wording returns a message in c's language, with the names of its arguments still in it.
func (c Catalogue) Wording(message Message) string {
	if wording := c.form(message, 0); wording != "" {
		return wording
	}
	_, english := message.Split()
	return english
}

// WordingFor is [Catalogue.Wording] for a message whose wording depends on a number.
func (c Catalogue) WordingFor(count int, one, several Message) string {
	count = max(count, -count)
	if c.translation != nil && c.pluralForm != nil {
		if wording := c.form(one, c.pluralForm.Eval(uint32(count))); wording != "" {
			return wording
		}
	}
	if count != 1 {
		one = several
	}
	return Catalogue{}.Wording(one)
}

func (c Catalogue) formatFor(format string) string {
	if translated := c.form(Message(format), 0); translated != "" {
		return translated
	}
	return format
}

// form returns one plural form of a message's translation, or "" if c lacks it.
func (c Catalogue) form(message Message, form int) string {
	if c.translation == nil {
		return ""
	}
	if forms := c.wordings[message]; 0 <= form && form < len(forms) {
		return forms[form]
	}
	return ""
}
