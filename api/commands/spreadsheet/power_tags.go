package spreadsheet

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"larpledger/rules/plain"
	"larpledger/rules/sop"
)

// This file reads and writes the tags in the brackets of a power card:
//
//	red, wins, heals 2, conceals, 3 uses, bonus +2, absorbs 1, item

// maxTagsTried is more tags than a card can have, and bounds the work on a text.
const maxTagsTried = 10

var (
	// powerTag is a word and its number in either order, or else any word.
	powerTag = regexp.MustCompile(`(heals?|uses?|absorbs?|armou?r|bonus)[ :=]*([+-]? ?\d+)|([+-]?\d+)[ -]*(uses?|armou?r|bonus)\b|[^\s,;/+]+`)
	// A number with a sign is a bonus only where it stands alone: "heals 1-3" has none.
	bareBonus = regexp.MustCompile(`(^|[,;]) *([+-]\d+) *([,;]|$)`)
	oneUse    = regexp.MustCompile(`\b(once|(one|single)[ -]use)\b`)
)

// setTags applies all that is in a card's brackets, which must give a colour.
func (p *Power) setTags(tags string) error {
	if err := p.addTags(tags); err != nil || p.Color != "" {
		return err
	}
	return fmt.Errorf("the card %.60q has no colour: write red or white in its brackets", p.Name)
}

// hasTag reports whether any part of a list is written as in a card's brackets, though other parts may be misspelt.
func hasTag(list string) bool {
	parts := strings.SplitN(list, ",", maxTagsTried)
	return slices.ContainsFunc(parts, func(part string) bool {
		var p Power
		return p.addTags(part) == nil && p != Power{}
	})
}

func (p *Power) addTags(tags string) error {
	tags = bareBonus.ReplaceAllString(oneUse.ReplaceAllString(plain.Digits(plain.Key(tags)), "1 use"), "$1 bonus $2$3")
	for _, m := range powerTag.FindAllStringSubmatch(tags, -1) {
		tag, word, number := m[0], m[1]+m[4], m[2]+m[3]
		if !p.setWord(tag) && !p.setNumber(word, number) {
			return fmt.Errorf("%.60q does not belong in the brackets of %.60q: write red or white, then any of wins, heals 2, conceals, 3 uses, bonus +2, absorbs 1, item", tag, p.Name)
		}
	}
	return nil
}

// setWord applies a tag that has no number, such as "wins", and reports whether the tag is valid.
func (p *Power) setWord(word string) bool {
	switch color := sop.Color(word); {
	case (color == sop.Red || color == sop.White) && p.Color == "":
		p.Color = color
	case word == "wins" || word == "win":
		p.Wins = true
	case word == "conceals" || word == "conceal":
		p.Conceals = true
	case word == "item":
		p.Item = true
	default:
		return false
	}
	return true
}

// setNumber applies a tag that has a number, such as "heals 2", and reports whether the tag is valid.
// Only a bonus may be below 1, and no effect may be given twice.
func (p *Power) setNumber(word, number string) bool {
	var effect *int
	switch word {
	case "heal", "heals":
		effect = &p.Heals
	case "use", "uses":
		effect = &p.Uses
	case "absorb", "absorbs", "armor", "armour":
		effect = &p.Absorbs
	case "bonus":
		effect = &p.Bonus
	}
	n, err := strconv.Atoi(strings.ReplaceAll(number, " ", ""))
	if err != nil || effect == nil || *effect != 0 || n < 1 && effect != &p.Bonus {
		return false
	}
	*effect = n
	return true
}

// tags is the inverse of [Power.setTags].
func (p Power) tags() string {
	tags := []string{string(p.Color)}
	add := func(has bool, tag string) {
		if has {
			tags = append(tags, tag)
		}
	}
	add(p.Wins, "wins")
	add(p.Heals > 0, fmt.Sprint("heals ", p.Heals))
	add(p.Conceals, "conceals")
	add(p.Uses == 1, "1 use")
	add(p.Uses > 1, fmt.Sprint(p.Uses, " uses"))
	add(p.Bonus != 0, fmt.Sprintf("bonus %+d", p.Bonus))
	add(p.Absorbs > 0, fmt.Sprint("absorbs ", p.Absorbs))
	add(p.Item, "item")
	return strings.Join(tags, ", ")
}
