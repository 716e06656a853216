package plain

import (
	"regexp"
	"strings"
)

var zoneWord = regexp.MustCompile(`[a-z]+`)

// oddZoneWords are the words in IANA zone names that are not spelled as one capital and then small letters.
var oddZoneWords = strings.Fields(`
	ACT BajaNorte BajaSur CDT CET CHAT CST ComodRivadavia DeNoronha DumontDUrville EDT EET EST EasterIsland GB GMT
	HST IN LHI MDT MET MST McMurdo NSW NZ PDT PRC PST ROC ROK SU UCT US UTC WET au es of`)

// ZoneName returns a time zone's name as the IANA database would spell it, if the database has that zone. A name
// that loads may still be in the wrong case: macOS finds europe/berlin, and Linux does not.
func ZoneName(typed string) string {
	return zoneWord.ReplaceAllStringFunc(strings.ReplaceAll(Key(typed), " ", "_"), func(word string) string {
		for _, odd := range oddZoneWords {
			if strings.EqualFold(word, odd) {
				return odd
			}
		}
		return strings.ToUpper(word[:1]) + word[1:]
	})
}
