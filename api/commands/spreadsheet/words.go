package spreadsheet

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"larpledger/rules"
	"larpledger/rules/flip"
	"larpledger/rules/plain"
	"larpledger/rules/sop"
)

// This file is the words that people write on slips.

var (
	parseAttribute = oneOf(newVocabulary(map[sop.Attribute]string{
		sop.Warfare:   attributeWords[Warfare],
		sop.Strength:  attributeWords[Strength],
		sop.Endurance: attributeWords[Endurance],
		sop.Psyche:    attributeWords[Psyche],
	}), "an attribute: write Warfare, Strength, Endurance or Psyche")

	parseCare = oneOf(newVocabulary(map[sop.Care]string{
		sop.NoCare:   "none nocare",
		sop.Resting:  "resting rest rests rested bedrest",
		sop.Hospital: "hospital inhospital hospitalised hospitalized",
	}), "a kind of care: write none, resting or hospital")

	parseWeapon = oneOf(newVocabulary(map[sop.Weapon]string{
		"":          "none no noweapon nothing",
		sop.Fists:   "fists fist punch kick hands barehands unarmed barehanded handtohand",
		sop.Other:   "other knife knives dagger club cudgel baton bat baseballbat staff stick cane crowbar",
		sop.Sword:   "sword swords sabre saber rapier katana cutlass scimitar longsword shortsword broadsword",
		sop.Firearm: "firearm firearms gun guns pistol handgun revolver rifle shotgun musket",
	}), "a known weapon: write fists, other (a knife, a club), sword or firearm, or leave it empty and give that side's damage")

	winners = newVocabulary(map[rules.Side]string{
		rules.Actor:    "actor attacker success",
		rules.Opponent: "opponent opp defender failure fail difficulty",
	})
)

// WinningSide returns the side that a word such as "actor" names, or "".
func WinningSide(word string) rules.Side { return winners[keyword(word)] }

var (
	cardToken = regexp.MustCompile(`[^\s,;/&+>.]+`)
	wholeCard = regexp.MustCompile(`^(\d+)[.,]0+$`) // one card, which a spreadsheet took for a number
	rankWords = newVocabulary(map[string]string{"A": "ace", "J": "jack knave", "Q": "queen", "K": "king", "JOKER": "jkr 🃏"})
	suitWords = newVocabulary(map[string]string{
		"S": "s spade spades ♠ ♤", "H": "h heart hearts ♥ ♡", "D": "d diamond diamonds ♦ ♢", "C": "c club clubs ♣ ♧",
	})
)

// parseCards reads one side's cards, a round each: "9C 4S", "9, 4", "king of spades".
func parseCards(text string) ([]sop.Card, error) {
	typed := wholeCard.ReplaceAllString(plain.Digits(plain.Key(text)), "$1")
	var cards []sop.Card
	for _, word := range cardToken.FindAllString(typed, -1) {
		last := len(cards) - 1
		switch {
		case word == "of" || word == "then" || word == "and":
		case suitWords[word] != "" && last >= 0 && cards[last] != sop.Joker && cards[last].Suit() == "":
			cards[last] += sop.Card(suitWords[word])
		default:
			card, err := sop.ParseCard(cmp.Or(rankWords[word], fmt.Sprintf("%.60s", word)))
			if err != nil {
				return nil, err
			}
			cards = append(cards, card)
		}
	}
	if len(cards) == 0 {
		return nil, fmt.Errorf("%.60q has no card in it: write one, such as 7H or K, or leave the cell empty", text)
	}
	return cards, nil
}

var coinWords = strings.NewReplacer("heads", "h", "head", "h", "tails", "t", "tail", "t")

// parseCoins reads "H T", "HT" or "heads, tails".
func parseCoins(text string) ([]flip.Face, error) {
	faces := strings.ToUpper(coinWords.Replace(keyword(text)))
	if faces == "" || strings.Trim(faces, "HT") != "" {
		return nil, fmt.Errorf("%.60q is not how coins fell: write H or T for each, such as H T", text)
	}
	var coins []flip.Face
	for _, face := range faces {
		coins = append(coins, flip.Face(face))
	}
	return coins, nil
}
