package pages

import (
	"regexp"
	"sync"

	"github.com/go-json-experiment/json"

	"larpledger/api/pages/assets"
	"larpledger/projections/text"
)

// A ScriptMessage is one of the script's notices. Several is empty unless its wording depends on a number.
type ScriptMessage struct{ One, Several text.Message }

// scriptCall matches a call of say or sayCount: see static/site.js/00-words.js.
var scriptCall = regexp.MustCompile(`\bsay\("([^"]+)"|\bsayCount\([^"\n]+"([^"]+)", "([^"]+)"`)

// MessagesInScript returns the messages that a script asks for.
func MessagesInScript(script []byte) (messages []ScriptMessage) {
	for _, call := range scriptCall.FindAllSubmatch(script, -1) {
		messages = append(messages, ScriptMessage{text.Message(call[1]) + text.Message(call[2]), text.Message(call[3])})
	}
	return messages
}

var scriptMessages = sync.OnceValue(func() []ScriptMessage { return MessagesInScript(static.Content("site.js")) })

// sampleCounts have, between them, each plural form that a language gives to whole numbers below a million.
var sampleCounts = []int{0, 1, 2, 3, 5, 11, 100}

// scriptWords returns a script for each language but English, which translates the messages of site.js.
// These scripts are assets, so a phone fetches its words once, and not with each page.
func scriptWords(languages text.Languages) *assets.Bundle {
	scripts := map[string][]byte{}
	for _, language := range languages.All()[1:] {
		var translations struct {
			Plain   map[text.Message]string         `json:"plain"`
			Counted map[text.Message]map[int]string `json:"counted"`
		}
		translations.Plain, translations.Counted = map[text.Message]string{}, map[text.Message]map[int]string{}
		for _, m := range scriptMessages() {
			if m.Several == "" {
				translations.Plain[m.One] = language.Wording(m.One)
				continue
			}
			translations.Counted[m.One] = map[int]string{}
			for _, count := range sampleCounts {
				translations.Counted[m.One][count] = language.WordingFor(count, m.One, m.Several)
			}
		}
		object, _ := json.Marshal(translations, json.Deterministic(true)) // a catalogue holds only valid UTF-8
		scripts[wordsFile(language)] = append([]byte("window.translations = "), object...)
	}
	return assets.Of(scripts)
}

func wordsFile(language text.Catalogue) string { return "words-" + language.Code() + ".js" }

// scriptURLs returns the page's scripts, in order. The script loads a page whole if those differ, and so if its language does.
func (r *Request) scriptURLs() []string {
	if words := r.Site.scriptWords.URL(wordsFile(r.Catalogue)); words != "" {
		return append([]string{words}, r.assetURLs("site.js")...)
	}
	return r.assetURLs("site.js")
}
