package plain

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hbollon/go-edlib"
)

// A Name is a name made ready for matching.
type Name struct {
	key    string
	words  []string // folded, sorted, and each only once
	joined string   // the words as they were typed, with nothing between them
}

// NameOf prepares a name for matching. It also prepares the text that someone typed to find a name.
func NameOf(text string) Name {
	key := Key(text)
	words := strings.FieldsFunc(strings.Map(inWord, Digits(foldKey(key))), func(r rune) bool {
		return unicode.IsSpace(r) || strings.ContainsRune(`-_.,:;/"()[]・·、`, r)
	})
	joined := strings.Join(words, "")
	// A search that repeats one word thousands of times must not cost that much for every character.
	slices.Sort(words)
	return Name{key, slices.Compact(words), joined}
}

// Words returns the different words of typed. If typed fits a name by [Words], the name has all of them.
func (typed Name) Words() []string { return typed.words }

// inWord drops apostrophes, and turns katakana into hiragana.
func inWord(r rune) rune {
	switch {
	case r == '\'':
		return -1
	case r >= 'ァ' && r <= 'ヶ':
		return r - 'ァ' + 'ぁ'
	}
	return r
}

// Spelling returns the same string for names that are [Alike].
func Spelling(text string) string {
	name := NameOf(text)
	if name.joined == "" {
		return name.key
	}
	return name.joined
}

// A Fit says how well typed text fits a name. A greater one is closer.
type Fit int

// The fits. Beside each is text that would fit the name Anne-Marie du Pré in that way.
const (
	NoFit Fit = iota
	Part      // mar pre
	Words     // anne pre
	Alike     // anne marie dupre
	Same      // ANNE-MARIE DU PRÉ
)

// Fit says how well typed fits a name.
func (typed Name) Fit(name Name) Fit {
	switch {
	case typed.key == name.key:
		return Same
	case typed.joined == "":
	case typed.joined == name.joined:
		return Alike
	case typed.eachWordIn(name, func(word, part string) bool { return word == part }):
		return Words
	case typed.eachWordIn(name, strings.Contains), strings.HasPrefix(name.joined, typed.joined):
		return Part
	}
	if strings.Contains(name.key, typed.key) {
		return Part
	}
	return NoFit
}

func (typed Name) eachWordIn(name Name, has func(word, part string) bool) bool {
	for _, part := range typed.words {
		if !slices.ContainsFunc(name.words, func(word string) bool { return has(word, part) }) {
			return false
		}
	}
	return true
}

// Closest returns the items whose names fit typed best. It returns none if the best fit is worse than least.
func Closest[T any](typed string, least Fit, all []T, nameOf func(T) Name) (closest []T) {
	wanted := NameOf(typed)
	for _, item := range all {
		if fit := wanted.Fit(nameOf(item)); fit > least {
			closest, least = []T{item}, fit
		} else if fit == least {
			closest = append(closest, item)
		}
	}
	return closest
}

// Respell returns the name in names that typed is another spelling of. If there is no such name, it returns typed.
func Respell(typed string, names []string) string {
	if alike := Closest(typed, Alike, names, NameOf); len(alike) > 0 && !slices.Contains(alike, typed) {
		return slices.Min(alike)
	}
	return typed
}

// NearMiss returns the name in names that typed may be a typo for, or a part of. It returns "" if
// there is no such name, or if typed is a correct spelling of one of the names.
func NearMiss(typed string, names []string) string {
	wanted := NameOf(typed)
	if wanted.joined == "" {
		return ""
	}
	// Allow one typo, or two in a long word.
	length := utf8.RuneCountInString(wanted.joined)
	allowed := min(1+length/7, 2, length-1)
	nearest, least := "", allowed+1
	for _, candidate := range slices.Sorted(slices.Values(names)) {
		name := NameOf(candidate)
		typos := allowed + 1
		if gap := utf8.RuneCountInString(name.joined) - length; max(gap, -gap) <= allowed {
			typos = edlib.OSADamerauLevenshteinDistance(wanted.joined, name.joined)
		}
		switch fit := wanted.Fit(name); {
		case fit >= Alike:
			return ""
		case fit != NoFit, name.Fit(wanted) == Words:
			typos = min(typos, allowed)
		}
		if typos < least {
			nearest, least = candidate, typos
		}
	}
	return nearest
}
