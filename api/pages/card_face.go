package pages

import (
	"larpledger/rules/sop"
)

// A cardFace is a playing card laid out on 100 by 140 units.
type cardFace struct {
	Rank   string
	Suit   string // of an icon; "" for a joker or a bare rank
	Red    bool
	Joker  bool
	Emblem string // of a court card or a joker
	Spots  []spot
}

// An inverted spot is placed on the card turned upside down.
type spot struct {
	X, Y, Size int
	Inverted   bool
}

var (
	emblems = map[string]string{"J": "crest", "Q": "tiara", "K": "crown", string(sop.Joker): "jester"}

	// spotRows gives, for each number, the heights of its pairs of spots and of its single ones.
	spotRows = map[string]struct{ pairs, singles []int }{
		"2":  {nil, []int{32, 108}},
		"3":  {nil, []int{32, 70, 108}},
		"4":  {[]int{32, 108}, nil},
		"5":  {[]int{32, 108}, []int{70}},
		"6":  {[]int{32, 70, 108}, nil},
		"7":  {[]int{32, 70, 108}, []int{51}},
		"8":  {[]int{32, 70, 108}, []int{51, 89}},
		"9":  {[]int{30, 57, 83, 110}, []int{70}},
		"10": {[]int{30, 57, 83, 110}, []int{43, 97}},
	}
)

func faceOf(card sop.Card) cardFace {
	rank, suit := card.Rank(), card.Suit()
	face := cardFace{
		Rank: rank, Suit: suit, Emblem: emblems[rank],
		Red: suit == "H" || suit == "D", Joker: card == sop.Joker,
	}
	if suit == "" {
		return face
	}
	add := func(x, y, size int) {
		face.Spots = append(face.Spots, spot{x - size/2, min(y, 140-y) - size/2, size, y > 70})
	}
	if rank == "A" {
		add(50, 70, 48)
	}
	for _, y := range spotRows[rank].pairs {
		add(34, y, 16)
		add(66, y, 16)
	}
	for _, y := range spotRows[rank].singles {
		add(50, y, 16)
	}
	return face
}
