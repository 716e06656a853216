package spreadsheet

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"larpledger/rules/flip"
	"larpledger/rules/sop"
)

// This file reads and writes the notation for lists inside one cell:
//
//	Hacking 4; Fortune telling: 3, "Area 51" (2)
//	Fireball (red, wins): Burns all in reach; Salve (white, heals 2, 1 use, item)

// maxItems is above what a game takes, and bounds the work on a cell.
const maxItems = 1000

var errTooManyItems = errors.New("the list is far too long: shorten it")

// cutQuotation reads the quotation that opens text, if there is one, in
// straight or curly quotation marks.
func cutQuotation(text string) (inside, after string, quoted bool) {
	if curled, is := strings.CutPrefix(text, "“"); is {
		inside, after = cutAny(curled, "“”")
		after, quoted = strings.CutPrefix(after, "”")
		return inside, after, quoted
	}
	if strings.HasPrefix(text, `"`) {
		return cutQuoted(text)
	}
	return "", "", false
}

// skipSeparators returns text from its next item on.
func skipSeparators(text, separators string) string {
	return strings.TrimLeft(text, separators+" \t")
}

const (
	traitSeparators = ";,\n；，、"
	ratingPattern   = `(?:\s*[:=：]\s*|\s*[-–—]\s+|[-–—]|\s+|\s*[(\[]\s*)(\d+)(?:\.0+)?\s*[)\]]?\.?\s*$`
)

var (
	ratedTrait  = regexp.MustCompile(`^(.*?[^\s-])` + ratingPattern)
	ratingAlone = regexp.MustCompile(`^` + ratingPattern)
	innerRating = regexp.MustCompile(`[\s:=(\[][1-5][)\]]?\s`) // a rating inside a name shows that a separator was left out
	plainTrait  = regexp.MustCompile(`^\pL([\pL\pM' -]*[\pL\pM])?$`)
)

// ParseTraits reads a list such as "Hacking 4; Stealth 2".
func ParseTraits(text string) (flip.Traits, error) {
	traits, seen := flip.Traits{}, map[string]bool{}
	for text = skipSeparators(text, traitSeparators); text != ""; text = skipSeparators(text, traitSeparators) {
		name, rating, rest, err := cutTrait(text)
		if err != nil {
			return nil, err
		}
		if seen[flip.TraitKey(name)] {
			return nil, fmt.Errorf("the Trait %.60q is there twice: keep one", name)
		}
		if len(traits) == maxItems {
			return nil, errTooManyItems
		}
		traits[name], seen[flip.TraitKey(name)], text = rating, true, rest
	}
	return traits, nil
}

func cutTrait(text string) (name string, rating int, rest string, err error) {
	var digits string
	item, rest := cutAny(text, traitSeparators)
	if inside, after, quoted := cutQuotation(text); quoted {
		tail, afterTail := cutAny(after, traitSeparators)
		if m := ratingAlone.FindStringSubmatch(tail); m != nil {
			name, digits, rest = inside, m[1], afterTail
		}
	}
	if m := ratedTrait.FindStringSubmatch(item); m != nil && digits == "" && !innerRating.MatchString(m[1]) {
		name, digits = m[1], m[2]
	}
	if rating, err = strconv.Atoi(digits); err != nil {
		return "", 0, "", fmt.Errorf(`%.60q is not one Trait and its rating: write them like Hacking 4; Stealth 2, with quotation marks around a name that has a comma or a number: "Area 51" 3`, item)
	}
	if rating < flip.MinRating || rating > flip.MaxRating {
		return "", 0, "", fmt.Errorf("%.60q is rated %d: write a rating from %d to %d after its name", name, rating, flip.MinRating, flip.MaxRating)
	}
	return oneLine(name), rating, rest, nil
}

// FormatTraits writes Traits as a roster has them.
func FormatTraits(traits flip.Traits) string {
	var items []string
	for _, name := range slices.Sorted(maps.Keys(traits)) {
		items = append(items, fmt.Sprintf("%s %d", quoteUnless(plainTrait, name), traits[name]))
	}
	return strings.Join(items, "; ")
}

// quoteUnless puts text in quotation marks, unless it matches safe.
func quoteUnless(safe *regexp.Regexp, text string) string {
	if safe.MatchString(text) {
		return text
	}
	return quote(text)
}

// A Power is a power card.
type Power struct {
	Name     string
	Color    sop.Color
	Text     string
	Wins     bool
	Heals    int
	Conceals bool
	Uses     int // 0 for no limit
	Bonus    int
	Absorbs  int
	Item     bool
}

const (
	powerSeparators = ";\n"
	powerExample    = "Salve (white, heals 2): Closes any wound"
)

var (
	powerTags       = regexp.MustCompile(`^[ \t]*[(\[]([^)\]\n]*)[)\]][ \t]*([:–—-][ \t]*)?`)
	brackets        = regexp.MustCompile(`[(\[]([^()\[\]]*)[)\]]( *:)?`)
	cardCount       = regexp.MustCompile(`(?i)^\d+ ?[x×] |^\d+ ?×|^[x×] ?\d+ |( x|×) ?\d+$| \d+ ?[x×]$`) // 2x Salve, Salve x2
	powerAhead      = regexp.MustCompile(`^;[ \t]*(?:["“]|[^;\n(\[]*[(\[]|[^;\n]*:|\n|$)`)
	plainPowerWords = regexp.MustCompile(`^[\pL\pN][^;\n(\[]*$`)
)

func parsePowers(text string) ([]Power, error) {
	var powers []Power
	for text = skipSeparators(text, powerSeparators); text != ""; text = skipSeparators(text, powerSeparators) {
		power, rest, err := cutPower(text)
		if err != nil {
			return nil, err
		}
		if len(powers) == maxItems {
			return nil, errTooManyItems
		}
		powers, text = append(powers, power), rest
	}
	return powers, nil
}

func cutPower(text string) (p Power, rest string, err error) {
	name, rest, quoted := cutQuotation(text)
	if !quoted {
		name, rest = cutAny(text, "(["+powerSeparators)
	}
	tags := powerTags.FindStringSubmatch(rest)
	if p.Name = oneLine(name); tags == nil || p.Name == "" {
		item, _ := cutAny(text, powerSeparators)
		return p, "", fmt.Errorf("%.60q is not a power card: write one a line, like %s, with quotation marks around a text that has a semicolon or a line break", item, powerExample)
	}
	if err := p.setTags(tags[1]); err != nil {
		return p, "", err
	}
	if !quoted && cardCount.MatchString(p.Name) {
		return p, "", fmt.Errorf("%.60q could be a card's name, or several cards: write each card on a line of its own, or put quotation marks around the name", p.Name)
	}
	rest = rest[len(tags[0]):]
	if next, listed := strings.CutPrefix(rest, ","); listed {
		return p, next, nil
	}
	if after, _ := cutAny(rest, powerSeparators); tags[2] == "" {
		if trim(after) != "" {
			return p, "", fmt.Errorf("%.60q could be the text of %.60q, or more cards: put a colon before a text, and write each card on a line of its own", after, p.Name)
		}
		return p, rest, nil
	}
	p.Text, rest, err = cutPowerText(rest)
	return p, rest, err
}

// cutPowerText reads to the end of the line, or to a semicolon before what
// could be another card.
func cutPowerText(text string) (inside, rest string, err error) {
	if inside, after, quoted := cutQuotation(text); quoted {
		if tail, rest := cutAny(after, powerSeparators); trim(tail) == "" {
			return trim(inside), rest, nil
		}
	}
	_, rest = cutAny(text, powerSeparators)
	for strings.HasPrefix(rest, ";") && len(rest) < len(text) && !powerAhead.MatchString(rest) {
		_, rest = cutAny(rest[1:], powerSeparators)
	}
	inside = trim(text[:len(text)-len(rest)])
	for _, m := range brackets.FindAllStringSubmatch(inside, maxItems) {
		if beforeColon := m[2] != ""; beforeColon || hasTag(m[1]) {
			return "", "", fmt.Errorf("%.60q could be a card's text, or hold another card: write one card a line, or put quotation marks around the text", inside)
		}
	}
	return inside, rest, nil
}

func formatPowers(powers []Power) string {
	lines := make([]string, len(powers))
	for i, p := range powers {
		name := oneLine(p.Name)
		if cardCount.MatchString(name) || !plainPowerWords.MatchString(name) {
			name = quote(name)
		}
		lines[i] = fmt.Sprintf("%s (%s)", name, p.tags())
		if text := tidy(p.Text); text != "" {
			lines[i] += ": " + quoteUnless(plainPowerWords, text)
		}
	}
	return strings.Join(lines, "\n")
}

// Comparable returns p in a form that is equal for two cards that have the same effects, and the same words by [SameText].
func (p Power) Comparable() Power {
	p.Name, p.Text = oneLine(p.Name), oneLine(p.Text)
	return p
}
