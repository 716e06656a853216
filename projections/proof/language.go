package proof

import (
	"larpledger/events"
	"larpledger/projections/text"
	"larpledger/projections/view"
)

// language returns the language in which most of h's sentences are those of the ledger's own record. A history
// does not name its language, which is no fact of the game. The choice decides only whether the wording is confirmed.
func (h History) language(record view.Record) (best text.Catalogue) {
	type entry struct {
		ID   events.Seq `json:"id"`
		Text string     `json:"text"`
	}
	sentences := map[events.Seq]string{}
	for _, item := range entriesOf[entry](h) {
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
