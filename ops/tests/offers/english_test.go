package offers

import (
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/net/html"
)

var (
	// notOurs matches what the scenes and the crawl type, and the names that are the same in every language.
	notOurs = regexp.MustCompile(`https?://\S+|The (door|hall|bar)|A note|And\?|Why\?|I try|I climb|` +
		`\b(Joey|Sal|Cy|Vic|Pat|Ann|Olive|Con|Cloak|Bow|Hex|Magic|Will|Sly|Fair|So|Words|English|larpledger|con|joey|sal|[a-f]{4}|[a-f]{8})\b`)
	// apiWords matches the API's own names for fields and choices. A refusal quotes those as they must be sent.
	apiWords    = regexp.MustCompile(`\b(none|resting|hospital|warfare|strength|endurance|psyche|fists|other|sword|firearm|admin|gm|auditor|player|flip|since)\b`)
	wordOrCode  = regexp.MustCompile(`[\pL\pN_]+`)
	englishWord = regexp.MustCompile(`^[A-Za-z]?[a-z]+$`)
)

// hasEnglish reports whether words that are shown in the made-up language have any of the program's English in them.
func hasEnglish(words string) bool {
	return slices.ContainsFunc(wordOrCode.FindAllString(notOurs.ReplaceAllString(words, " "), -1), englishWord.MatchString)
}

// shownOn returns all the words that a user can read or hear in part of a page, the offline sheet included.
func shownOn(part *html.Node) (shown []string) {
	for n := range part.Descendants() {
		if n.Type == html.TextNode {
			shown = append(shown, n.Data)
		}
		for _, a := range n.Attr {
			forPeople := slices.Contains([]string{"title", "placeholder", "alt", "aria-label", "data-label", "data-announce"}, a.Key)
			typedIn := a.Key == "value" && n.Data == "input" && slices.Contains([]string{"", "text", "search"}, valueOf(n, "type"))
			if forPeople || typedIn || strings.HasPrefix(a.Key, "data-") && strings.Contains(a.Val, " ") {
				shown = append(shown, a.Val)
			}
		}
	}
	return shown
}

// notSentences are the API's fields that have words and are no sentence: a fact as it is stored, or the name of an HTTP status.
var notSentences = []string{"action", "as", "name", "title", "fingerprint"}

// sentencesIn returns the strings of a JSON answer that have several words.
func sentencesIn(body string) (sentences []string) {
	decoder := jsontext.NewDecoder(strings.NewReader(body))
	for {
		token, err := decoder.ReadToken()
		if err != nil {
			return sentences
		}
		if token.Kind() == '"' && strings.Contains(token.String(), " ") && !slices.Contains(notSentences, decoder.StackPointer().LastToken()) {
			sentences = append(sentences, token.String())
		}
	}
}
