package proof

import (
	"bytes"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// firstReleaseFields are the names of the fields in a history of the first release. A history of any
// release must have each of these fields wherever the ledger's version has it.
var firstReleaseFields = func() map[string]bool {
	names := map[string]bool{}
	for name := range strings.FieldsSeq(`
		action actor affected after against against_as amount as as_ruled attribute attributes backdated badge before by card care cause
		changes character characters closed_at coin coins color commitment conceals consent contest current damage day_length decided_by
		default difficulty dispute effective ends_at endurance first_tick_at flipper game hash head healed healer healing heals history
		house_rules human id in_force kind knock_on lapses_at mode name next_tick_at nonce note notes occurred_at opponent penalty
		played player points power powers prevailing psyche question rating reason receipt recorded_at restores revoked_by role rounds
		ruled_at rules ruleset ruling scheduled seed seq sheet shown_to slip source stands started starts_at state status strength
		superseded_by supersedes target text tie_break timezone to total totals trait traits unconscious unlisted value void waiting_for
		warfare weapon when winner wins wounded`) {
		names[name] = true
	}
	return names
}()

// traitsField is the only object in a history of the first release whose member names were typed by someone.
const traitsField = "traits"

// fromFirstRelease reports whether a history has only the fields of the first release.
func fromFirstRelease(document jsontext.Value) bool {
	decoder := jsontext.NewDecoder(bytes.NewReader(document))
	for {
		token, err := decoder.ReadToken()
		if err != nil {
			return true
		}
		kind, tokens := decoder.StackIndex(decoder.StackDepth())
		if isName := kind == '{' && tokens%2 == 1; isName && !firstReleaseFields[token.String()] && decoder.StackPointer().Parent().LastToken() != traitsField {
			return false
		}
	}
}
