package decide

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"larpledger/events"
	"larpledger/projections/problem"
	"larpledger/rules/plain"
)

const maxID = 64

var idPattern = regexp.MustCompile(`^[a-z0-9-]{1,64}$`)

// ValidID reports whether id could be that of a game or a character.
func ValidID(id string) bool { return idPattern.MatchString(id) }

// FreeID returns the id that was sent, if it is valid and free. If none was sent, it makes a free
// id from name, or from fallback if the name has no Latin letters or digits.
func FreeID(sentID, name, fallback string, taken func(id string) bool) (string, error) {
	switch {
	case sentID == "":
		sentID, _ = nextID(idStem(name, fallback), 0, taken)
	case !ValidID(sentID):
		return "", problem.Invalid("id", "must be 1 to %d of a-z, 0-9 and -", maxID)
	case taken(sentID):
		return "", errIDTaken(sentID)
	}
	return sentID, nil
}

// opaqueStem returns the stem of an id that spells no name, so that striking a name leaves no trace of it in links or in
// the public copy. Stems differ between games too, so that one game's roster matches no stranger in another game.
func (t *turn) opaqueStem() string {
	sum := sha256.Sum256(fmt.Append(nil, t.id, " ", t.Now, " ", t.nextSeq()))
	return fmt.Sprintf("x%x", sum[:4])
}

// characterID is [FreeID] for a new character. It remembers the last suffix that each name was given, so
// that importing many characters of one name does not try every suffix again for each.
func (t *turn) characterID(c CreateCharacter, profile *events.Profile) (string, error) {
	if c.ID != "" {
		return FreeID(c.ID, "", "", func(id string) bool { return t.Game.Character(id) != nil })
	}
	if t.suffixes == nil {
		t.suffixes = map[string]int{}
	}
	stem := idStem(profile.Name, "character-"+strconv.Itoa(profile.Badge))
	if c.OpaqueID {
		stem = t.opaqueStem()
	}
	stem = stem[:min(len(stem), maxID)]
	id, taken := nextID(stem, t.suffixes[stem], func(id string) bool { return t.Game.Character(id) != nil || t.reserved.IDs[id] != 0 })
	t.suffixes[stem] = taken
	return id, nil
}

func errIDTaken(id string) error {
	return problem.Conflict("id_taken", "The id %q is taken. Send another, or none to have one made.", id).In("id")
}

func idStem(name, fallback string) string {
	words := strings.FieldsFunc(strings.ReplaceAll(plain.Fold(name), "'", ""), func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < '0' || r > '9')
	})
	return cmp.Or(strings.Join(words, "-"), fallback)
}

// nextID returns the first free id of stem, stem-2, stem-3 and so on, and its number in that
// series. The first known ids of the series are taken, and are not tried again.
func nextID(stem string, known int, taken func(id string) bool) (id string, n int) {
	for n = known + 1; ; n++ {
		var suffix string
		if n > 1 {
			suffix = "-" + strconv.Itoa(n)
		}
		if id = strings.TrimRight(stem[:min(len(stem), maxID-len(suffix))], "-") + suffix; !taken(id) {
			return id, n
		}
	}
}
