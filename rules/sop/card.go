package sop

import (
	"slices"
	"strings"
)

// A Card is a rank and a suit ("AS", "10D"), a bare rank ("7") or [Joker].
type Card string

// Joker is either of the deck's two jokers.
const Joker Card = "JOKER"

// DeckSize counts 52 cards and two jokers.
const DeckSize = 54

const suits = "SHDC"

var (
	ranks = []string{"A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"}
	deck  = Deck()
)

// Deck returns a fresh deck. The order matters: a server draw is a position in this list.
func Deck() []Card {
	cards := make([]Card, 0, DeckSize)
	for _, suit := range suits {
		for _, rank := range ranks {
			cards = append(cards, Card(rank+string(suit)))
		}
	}
	return append(cards, Joker, Joker)
}

// Suit returns "S", "H", "D" or "C", or "" for a joker or a bare rank.
func (c Card) Suit() string {
	if n := len(c); n > 1 && strings.IndexByte(suits, c[n-1]) >= 0 {
		return string(c[n-1:])
	}
	return ""
}

// Rank returns c without its suit.
func (c Card) Rank() string { return string(c[:len(c)-len(c.Suit())]) }

// Value returns what c adds to a total, or 0 if c is not a card.
func (c Card) Value() int {
	if c == Joker {
		return 13
	}
	return min(slices.Index(ranks, c.Rank())+1, 11)
}

// A Round is the two cards dealt from one fresh deck.
type Round struct {
	Actor, Opponent Card
}

// Possible reports whether one deck could have dealt r.
func (r Round) Possible() bool {
	sameCard := r.Actor == r.Opponent && r.Actor.Suit() != ""
	return r.Actor.Value() > 0 && r.Opponent.Value() > 0 && !sameCard
}

// Deal draws a round. below(n) must give a fair number from 0 to n-1.
func Deal(below func(n int) int) Round {
	first := below(DeckSize)
	second := below(DeckSize - 1)
	if second >= first {
		second++ // the first card has left the deck
	}
	return Round{deck[first], deck[second]}
}
