package decide

import (
	"cmp"
	"net/http"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"larpledger/projections"
	"larpledger/projections/problem"
	"larpledger/projections/text"
	"larpledger/rules/plain"
)

// The limits on what a command may hold.
const (
	MaxName       = 200
	maxText       = 4000
	maxCharacters = 10_000
	maxTraits     = 100
	maxPowers     = 100
	maxObstacles  = 1000
	maxRating     = 100 // of an SOP obstacle
	maxAmount     = 1000
	maxBadge      = 999_999
	MaxSlip       = 999_999_999
	maxNonce      = 32
	maxTicksDue   = 1000
)

// The limits on how much one player may have waiting for others. They never apply to a GM.
const (
	MaxChallenges = 50 // and one to each character
	MaxDisputes   = 10
)

// checkName checks a name that may be empty, and trims it in place.
func checkName(field string, name *string) error {
	*name = strings.TrimSpace(*name)
	if strings.ContainsFunc(*name, unicode.IsControl) {
		return problem.Invalid(field, "must be one line, with no tabs or control characters")
	}
	if plain.Blank(*name) {
		*name = ""
	}
	return checkLength(field, *name, MaxName)
}

func needName(field string, name *string) error {
	if plain.Blank(*name) {
		return problem.Missing(field, "give a name of up to %d characters", MaxName)
	}
	return checkName(field, name)
}

// needNewName is needName, but accepts an unchanged stored name even if today's rules would refuse it.
func needNewName(field string, name *string, stored string) error {
	if stored != "" && *name == stored {
		return nil
	}
	return needName(field, name)
}

func checkText(field, typed string) error { return checkLength(field, typed, maxText) }

// needText refuses a blank text. hint tells the sender what to write.
func needText(field, typed, hint string) error {
	if plain.Blank(typed) {
		return problem.Missing(field, hint, nil...)
	}
	return checkText(field, typed)
}

func checkLength(field, typed string, most int) error {
	if !utf8.ValidString(typed) {
		return problem.Invalid(field, "is not UTF-8 text")
	}
	if n := utf8.RuneCountInString(typed); n > most {
		return problem.Invalid(field, "has %d characters, and may have %d at most", n, most)
	}
	return nil
}

// checkRange checks a number that may be absent.
func checkRange(field string, n *int, least, most int) error {
	if n != nil && (*n < least || *n > most) {
		return problem.Invalid(field, "must be a whole number from %d to %d, not %d", least, most, *n)
	}
	return nil
}

func needRange(field string, n *int, least, most int) error {
	if n == nil {
		return problem.Missing(field, "give a whole number from %d to %d", least, most)
	}
	return checkRange(field, n, least, most)
}

func needAmount(field string, n *int) error { return needRange(field, n, 0, maxAmount) }

// checkChoice checks a word that may be absent.
func checkChoice[T ~string](field string, word T, choices ...T) error {
	if word == "" || slices.Contains(choices, word) {
		return nil
	}
	return problem.Invalid(field, "must be %s, not %.40q", orList(choices), word)
}

func needChoice[T ~string](field string, word T, choices ...T) error {
	if word == "" {
		return problem.Missing(field, "give %s", orList(choices))
	}
	return checkChoice(field, word, choices...)
}

// orList joins words with commas and "or". There must be at least one word.
func orList[T ~string](words []T) text.Text {
	all := make([]text.Text, len(words))
	for i, word := range words {
		all[i] = text.Say("%s", word)
	}
	last := len(all) - 1
	if last == 0 {
		return all[0]
	}
	return text.Tell("{others} or {last}", text.With("others", text.Join(", ", all[:last]...)), text.With("last", all[last]))
}

func checkNonce(field, nonce string) error {
	other := func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	if len(nonce) > maxNonce || strings.ContainsFunc(nonce, other) {
		return problem.Invalid(field, "must be up to %d letters (A to Z) and digits", maxNonce)
	}
	return nil
}

// valueOf returns a field's value, or zero if the field was left out.
func valueOf[T any](field *T) T { return *cmp.Or(field, new(T)) }

// errorOf drops a value, for a caller who needs only to know whether getting it fails.
func errorOf[T any](_ T, err error) error { return err }

// sent says whether a field was in the request.
type sent struct {
	field   string
	present bool
}

// firstSent returns the first of fields that was in the request, or "".
func firstSent(fields ...sent) string {
	for _, f := range fields {
		if f.present {
			return f.field
		}
	}
	return ""
}

// refuseAny returns a problem for the first of fields that was sent, with the reason why.
func refuseAny(why string, fields ...sent) error {
	if field := firstSent(fields...); field != "" {
		return problem.Unknown(field, why, nil...)
	}
	return nil
}

func errOnlyGM(field string) error {
	return problem.Forbidden("Only a GM can send %s.", text.Field(field)).In(field)
}

// onlyForGMs refuses a player who sent any of fields.
func (t *turn) onlyForGMs(fields ...sent) error {
	if field := firstSent(fields...); field != "" && t.isPlayer() {
		return errOnlyGM(field)
	}
	return nil
}

// onlyIf refuses any of fields that was sent, unless the rule set has the feature that the fields belong to.
func (t *turn) onlyIf(has bool, fields ...sent) error { return onlyIf(has, t.ruleset, fields...) }

func onlyIf(has bool, ruleset projections.Ruleset, fields ...sent) error {
	if field := firstSent(fields...); field != "" && !has {
		return notInRuleset(ruleset, text.Plain(field)).In(field)
	}
	return nil
}

// need refuses a whole command if the game's rule set lacks a feature. thing names the feature.
func (t *turn) need(has bool, thing text.Message) error {
	if !has {
		return notInRuleset(t.ruleset, text.Tell(thing))
	}
	return nil
}

func notInRuleset(ruleset projections.Ruleset, thing text.Text) *problem.Problem {
	return problem.New(http.StatusUnprocessableEntity, "not_in_ruleset", "This game's rule set, %s, has no %s.", ruleset.ID, thing)
}

// errOvertaken refuses a command because an earlier entry has already done the same
// thing, and the command's after field shows that the sender has not seen that entry. A command
// that has no after field is never refused in this way.
func errOvertaken(earlier *projections.Entry, format string, args ...any) error {
	return problem.Conflict("overtaken", format, args...).In("after").About(earlier.ID)
}
