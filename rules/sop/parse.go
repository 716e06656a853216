package sop

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"larpledger/rules/plain"
)

var suitSigns = strings.NewReplacer(
	"♠", "S", "♥", "H", "♦", "D", "♣", "C",
	"♤", "S", "♡", "H", "♢", "D", "♧", "C",
	"\uFE0F", "", // phones add this to draw a suit in colour
)

// ParseCard reads one card in either letter case. Its suit may be a letter or a sign.
func ParseCard(text string) (Card, error) {
	card := Card(suitSigns.Replace(strings.ToUpper(strings.TrimSpace(text))))
	if card.Value() == 0 {
		return "", fmt.Errorf("%q is not a card: write A, 2 to 10, J, Q or K, with a suit (S, H, D, C) if you like, or JOKER", text)
	}
	return card, nil
}

// ParseRound reads the two cards of a round, and checks that one deck could have dealt both.
func ParseRound(actor, opponent string) (Round, error) {
	actorCard, actorErr := ParseCard(actor)
	opponentCard, opponentErr := ParseCard(opponent)
	if err := cmp.Or(actorErr, opponentErr); err != nil {
		return Round{}, err
	}
	round := Round{actorCard, opponentCard}
	if !round.Possible() {
		return Round{}, fmt.Errorf("one deck has only one %s", actorCard)
	}
	return round, nil
}

var (
	cardWord    = regexp.MustCompile(`[^\s,;/&+>.]+`)
	decimalRank = regexp.MustCompile(`^(\d+)[.,]0+$`) // a spreadsheet writes the card 7 as 7.0

	rankWords = map[string]string{"ace": "A", "jack": "J", "knave": "J", "queen": "Q", "king": "K", "jkr": "JOKER", "🃏": "JOKER"}
	suitWords = map[string]Card{
		"s": "S", "spade": "S", "spades": "S", "♠": "S", "♤": "S",
		"h": "H", "heart": "H", "hearts": "H", "♥": "H", "♡": "H",
		"d": "D", "diamond": "D", "diamonds": "D", "♦": "D", "♢": "D",
		"c": "C", "club": "C", "clubs": "C", "♣": "C", "♧": "C",
	}
)

// ParseCards reads the cards that one side drew, as people write them on paper:
// "9C 4S", "9, 4" or "king of spades". It returns an error if there are none.
func ParseCards(text string) ([]Card, error) {
	typed := decimalRank.ReplaceAllString(plain.Digits(plain.Key(text)), "$1")
	var cards []Card
	for _, word := range cardWord.FindAllString(typed, -1) {
		last := len(cards) - 1
		switch {
		case word == "of" || word == "then" || word == "and":
		case suitWords[word] != "" && last >= 0 && cards[last] != Joker && cards[last].Suit() == "":
			cards[last] += suitWords[word]
		default:
			card, err := ParseCard(cmp.Or(rankWords[word], fmt.Sprintf("%.60s", word)))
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
