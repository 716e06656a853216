package proof

import (
	"github.com/go-json-experiment/json"

	"larpledger/events"
	"larpledger/projections/text"
	"larpledger/projections/view"
)

// language returns the language in which most of h's sentences are those of the ledger's own record. A history
// does not name its language, which is no fact of the game. The choice decides only whether the wording is confirmed.
func (h History) language(record view.Record) (best text.Catalogue) {
	var downloaded struct {
		History []struct {
			ID   events.Seq `json:"id"`
			Text string     `json:"text"`
		} `json:"history"`
	}
	_ = json.Unmarshal(h.document(), &downloaded) // a sentence that cannot be read is in no language
	sentences := map[events.Seq]string{}
	for _, item := range downloaded.History {
		sentences[item.ID] = item.Text
	}
	most := 0
	for _, language := range text.OurLanguages().All() {
		if most == len(record.History) {
			break
		}
		same := 0
		for _, moment := range record.History {
			if language.Translate(moment.Text).String() == sentences[moment.ID] {
				same++
			}
		}
		if same > most {
			best, most = language, same
		}
	}
	return best
}
